// Sends the body of a `Request` or `Response` down a connection, no faster than the peer reads.

import { Buffer } from '../buffer/globals.js';
import { checkChunk } from './body.js';
import { Inflow } from './inflow.js';

/** @import { Link } from '../http/link.js' */
/** @import { Bytes, Source } from './body.js' */
/** @import { ReadableStream } from '../web_streams/globals.js' */
/** @typedef {Source | ReadableStream} Body */

/**
 * Whether the body is in memory, and can go out with the head.
 * @param {Body} body
 * @returns {body is string | Bytes}
 */
export function isAtHand(body) {
  return typeof body === 'string' || body instanceof Uint8Array;
}

/**
 * In bytes, or -1 for a stream.
 * @param {any} body
 * @returns {number}
 */
export function sizeOf(body) {
  if (typeof body === 'string') return Buffer.byteLength(body);
  return body instanceof Uint8Array ? body.length : (body.size ?? -1);
}

/**
 * @param {any} body One that is not at hand.
 * @returns {ReadableStream}
 */
export function asStream(body) {
  if (body instanceof Inflow) return body.toStream();
  return typeof body.getReader === 'function' ? body : body.stream();
}

/** @type {(link: Link) => Promise<void>} */
function flushed(link) {
  return new Promise((resolve, reject) =>
    link.whenSent((error) => (error ? reject(error) : resolve())),
  );
}

export class BodySender {
  #link;
  #reader;
  #isCancelled = false;

  /**
   * @param {Link} link
   * @param {Body} body
   */
  constructor(link, body) {
    this.#link = link;
    this.#reader = asStream(body).getReader();
  }

  /** @param {unknown} reason */
  cancel(reason) {
    this.#isCancelled = true;
    this.#reader.cancel(reason).catch(() => {});
  }

  /**
   * Rejects if the body or the connection fails, and does nothing more once it is cancelled.
   * @param {boolean} isChunked
   * @param {number} length What the head has promised, or -1.
   */
  async send(isChunked, length) {
    const link = this.#link;
    let total = 0;
    try {
      for (let step = await this.#reader.read(); !step.done; step = await this.#reader.read()) {
        const chunk =
          typeof step.value === 'string' ? Buffer.from(step.value) : checkChunk(step.value);
        total += chunk.length;
        if (this.#isCancelled || (length >= 0 && total > length)) break;
        if (chunk.length === 0) continue;
        const before = isChunked ? `${chunk.length.toString(16)}\r\n` : '';
        if (!link.send(before, chunk, isChunked ? '\r\n' : undefined)) await flushed(link);
      }
      if (this.#isCancelled) return;
      if (length >= 0 && total !== length)
        throw new TypeError('The body does not match its Content-Length header');
      if (isChunked && !link.send('0\r\n\r\n', null, undefined)) await flushed(link);
    } catch (error) {
      if (this.#isCancelled) return;
      this.cancel(error);
      throw error;
    }
  }
}

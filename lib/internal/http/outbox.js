// The way of an outgoing message to its socket. It is apart from the message because frameworks
// change the prototypes of messages, which makes every access to them slow.

import { Buffer } from '../buffer/globals.js';
import { nextTick } from '../loop/ticks.js';
import { getDefaultHighWaterMark } from '../stream/side_state.js';
import { bitFor } from './head_builder.js';
import { LARGEST_JOINED_BODY } from './link.js';

/** @import { Link, Socket } from './link.js' */
/** @typedef {string | Uint8Array} Chunk */
/** @typedef {(error?: Error | null) => void} Callback */

/**
 * @typedef {object} Carrier The connection that a message belongs to.
 * @property {(outbox: Outbox) => void} onSent The whole message has been written.
 * @property {(change: number) => void} onQueued The bytes that wait for the socket have changed.
 */

const NOT_ASCII = /[^\0-\x7f]/;

/** @param {string | null | undefined} encoding */
export const isUtf8 = (encoding) => !encoding || encoding === 'utf8' || encoding === 'utf-8';

/** @param {Socket} socket */
const uncork = (socket) => socket.uncork();

/** @param {Outbox} outbox */
const finish = (outbox) => outbox.finish();

export class Outbox {
  /** @type {any[] | null} */
  fields = null;
  /** @type {Set<string> | null} Headers whose values go on one line. */
  uniqueKeys = null;
  /** The automatic headers that the program has removed, by `bitFor`. */
  suppressed = 0;
  isLenient = false;
  rejectsNeedlessBody = false;
  keepAliveTimeout = 0;
  /** How many requests the connection may serve, and whether this is the last of them. */
  quota = 0;
  usesUpQuota = false;
  /** Whether the connection ends after this message. */
  isLast = false;
  contentLength = -1;
  bodyBytes = 0;
  trailers = '';

  /** @type {Socket} */
  socket = null;
  /** @type {(Link & Carrier) | null} */
  carrier = null;
  /** @type {any} The request that the message answers. */
  request = null;
  /** @type {{ data: Chunk, encoding?: string, callback?: Callback }[] | null} */
  queue = null;
  queuedSize = 0;
  corks = 0;
  needsDrain = false;
  isSent = false;
  /** @type {Callback[] | null} */
  endCallbacks = null;
  /** @type {Error | null} Why the message could not be sent. */
  failure = null;
  /** @type {Error | null} */
  errored = null;

  /**
   * @param {any} message
   * @param {number | undefined} highWaterMark
   */
  constructor(message, highWaterMark) {
    this.message = message;
    this.highWaterMark = highWaterMark ?? getDefaultHighWaterMark(false);
  }

  /** @param {string} key */
  suppress(key) {
    this.suppressed |= bitFor(key);
  }

  get hasTurn() {
    const { socket } = this;
    return Boolean(socket) && socket._httpMessage === this.message && socket.writable;
  }

  /** The head if it has still to be sent, which the caller must then do. */
  #takeHead() {
    const { message } = this;
    if (message._headerSent || !message._header) return '';
    message._headerSent = true;
    return message._header;
  }

  flushHead() {
    const head = this.#takeHead();
    if (head !== '') this.put(head, 'latin1');
  }

  /**
   * Writes to the socket, or queues until the message has one.
   * @param {Chunk} data
   * @param {string} [encoding]
   * @param {Callback} [callback]
   * @returns {boolean} Whether there is room for more.
   */
  put(data, encoding, callback) {
    if (this.socket?.destroyed) return false;
    if (this.hasTurn) {
      if (this.queue !== null) this.#writeQueue();
      return this.socket.write(data, encoding, callback);
    }
    this.queue ??= [];
    this.queue.push({ data, encoding, callback });
    this.queuedSize += data.length;
    this.carrier?.onQueued(data.length);
    return this.queuedSize < this.highWaterMark;
  }

  #writeQueue() {
    const { socket, queue, queuedSize } = this;
    this.queue = null;
    this.queuedSize = 0;
    socket.cork();
    for (const { data, encoding, callback } of queue ?? []) socket.write(data, encoding, callback);
    socket.uncork();
    this.carrier?.onQueued(-queuedSize);
  }

  /** @param {Socket} socket */
  setSocket(socket) {
    for (let count = 0; count < this.corks; count++) {
      socket?.cork();
      this.socket?.uncork();
    }
    this.socket = socket;
  }

  /** Sends what was written before the message had its socket. */
  takeTurn() {
    if (this.queue === null || !this.socket.writable) return;
    this.#writeQueue();
    if (this.message.finished) this.message.emit('prefinish');
    else if (!this.socket.writableNeedDrain) this.announceDrain();
  }

  announceDrain() {
    if (!this.needsDrain || this.message.finished || this.queuedSize > 0) return;
    this.needsDrain = false;
    this.message.emit('drain');
  }

  /** @type {(before: string, data: Chunk, encoding: string | undefined, after: string, callback?: Callback) => boolean} */
  #putFramed(before, data, encoding, after, callback) {
    if (typeof data === 'string' && isUtf8(encoding) && data.length <= LARGEST_JOINED_BODY) {
      if (!NOT_ASCII.test(before) && !NOT_ASCII.test(after))
        return this.put(before + data + after, 'utf8', callback);
    }
    if (before !== '') this.put(before, 'latin1');
    if (after === '') return this.put(data, encoding, callback);
    this.put(data, encoding);
    return this.put(after, 'latin1', callback);
  }

  /** @type {(data: Chunk, encoding: string | undefined, size: number, callback?: Callback) => boolean} */
  write(data, encoding, size, callback) {
    const { socket } = this;
    if (socket && !socket.writableCorked && typeof socket.cork === 'function') {
      // The writes of one tick share a packet.
      socket.cork();
      nextTick(uncork, socket);
    }
    const isChunk = this.message.chunkedEncoding && size > 0;
    const before = isChunk ? `${this.#takeHead()}${size.toString(16)}\r\n` : this.#takeHead();
    const hasRoom = this.#putFramed(before, data, encoding, isChunk ? '\r\n' : '', callback);
    if (!hasRoom) this.needsDrain = true;
    return hasRoom;
  }

  /** @type {(data: Chunk, encoding: string | undefined, size: number) => void} */
  end(data, encoding, size) {
    const { message, socket, carrier } = this;
    let before = this.#takeHead();
    let after = '';
    if (message.chunkedEncoding && message._hasBody) {
      if (size > 0) before += `${size.toString(16)}\r\n`;
      after = `${size > 0 ? '\r\n' : ''}0\r\n${this.trailers}\r\n`;
    }

    const isNext = this.queue === null && carrier !== null && socket === carrier.socket;
    if (isNext && size <= LARGEST_JOINED_BODY && carrier.canSendDirectly) {
      const body =
        typeof data === 'string' && !isUtf8(encoding) ? Buffer.from(data, encoding) : data;
      if (carrier.send(before, body, after)) nextTick(finish, this);
      else if (!socket.destroyed) carrier.whenSent((error) => this.finish(error));
      return;
    }

    socket?.cork?.();
    this.#putFramed(before, data, encoding, after, (error) => this.finish(error));
    this.corks = 0;
    socket?.uncork?.();
    for (let corks = socket?.writableCorked ?? 0; corks > 0; corks--) socket.uncork();
  }

  /** @param {Error | null} [error] */
  finish(error) {
    if (error) return this.settle(error);
    this.isSent = true;
    if (this.carrier === null) this.announceFinish();
    else this.carrier.onSent(this);
  }

  announceFinish() {
    this.settle(null);
    this.message.emit('finish');
  }

  /** @param {Error | null} error Tells those who called `end` how it went. */
  settle(error) {
    const callbacks = this.endCallbacks;
    this.failure ??= error;
    if (callbacks === null) return;
    this.endCallbacks = null;
    for (const callback of callbacks) callback.call(this.message, this.failure);
  }
}

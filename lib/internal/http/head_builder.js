// Writes the head of a node:http message, and decides from its headers how the body is framed and
// whether the connection goes on.

import { codedError, invalidArgValue } from '../errors.js';
import { dateLine } from './date_line.js';
import { checkedKey, checkValue, STRIDE } from './outgoing_headers.js';

/** @import { Outbox } from './outbox.js' */

// The headers that matter here, as bits.
const CONNECTION = 1 << 0;
const CONTENT_LENGTH = 1 << 1;
const TRANSFER_ENCODING = 1 << 2;
const DATE = 1 << 3;
const KEEP_ALIVE = 1 << 4;
const TRAILER = 1 << 5;
const EXPECT = 1 << 6;

const SAYS_CLOSE = /(?:^|\W)close(?:$|\W)/i;
export const SAYS_CHUNKED = /(?:^|\W)chunked(?:$|\W)/i;

/** @param {string} key */
export function bitFor(key) {
  switch (key) {
    case 'connection':
      return CONNECTION;
    case 'content-length':
      return CONTENT_LENGTH;
    case 'transfer-encoding':
      return TRANSFER_ENCODING;
    case 'date':
      return DATE;
    case 'keep-alive':
      return KEEP_ALIVE;
    case 'trailer':
      return TRAILER;
    case 'expect':
      return EXPECT;
    default:
      return 0;
  }
}

/**
 * Calls `visit` for each header of an object, a list of pairs, or a list of names and values.
 * @param {any} headers
 * @param {(name: any, value: any) => void} visit
 */
export function forEachHeader(headers, visit) {
  if (!Array.isArray(headers)) {
    for (const name of Object.keys(headers)) visit(name, headers[name]);
  } else if (Array.isArray(headers[0])) {
    for (const [name, value] of headers) visit(name, value);
  } else {
    if (headers.length % 2 !== 0) throw invalidArgValue('headers', headers);
    for (let index = 0; index < headers.length; index += 2)
      visit(headers[index], headers[index + 1]);
  }
}

/** @type {[timeout: number, max: number, lines: string]} */
let lastKeepAlive = [0, 0, 'Connection: keep-alive\r\n'];

/** @type {(timeout: number, max: number) => string} */
function keepAliveLines(timeout, max) {
  if (lastKeepAlive[0] !== timeout || lastKeepAlive[1] !== max) {
    const parts = ['Connection: keep-alive\r\n'];
    const limit = max > 0 ? `, max=${max}` : '';
    if (timeout) parts.push(`Keep-Alive: timeout=${Math.floor(timeout / 1000)}${limit}\r\n`);
    lastKeepAlive = [timeout, max, parts.join('')];
  }
  return lastKeepAlive[2];
}

class HeadBuilder {
  present = 0;

  /**
   * @param {Outbox} outbox
   * @param {string} firstLine
   */
  constructor(outbox, firstLine) {
    this.outbox = outbox;
    this.message = outbox.message;
    this.text = firstLine;
  }

  /** @type {(key: string, name: string, value: any, isChecked: boolean) => void} */
  add(key, name, value, isChecked) {
    if (!Array.isArray(value)) {
      // An object may turn into another text than the one that was checked.
      this.addLine(key, name, value, isChecked && typeof value !== 'object');
    } else if ((key === 'cookie' && value.length > 1) || this.outbox.uniqueKeys?.has(key)) {
      this.addLine(key, name, value.join('; '), false);
    } else {
      for (const each of value) this.addLine(key, name, each, false);
    }
  }

  /** @type {(key: string, name: string, value: any, isChecked: boolean) => void} */
  addLine(key, name, given, isChecked) {
    const value = typeof given === 'object' ? `${given}` : given;
    if (!isChecked) checkValue(name, value, this.outbox.isLenient);
    this.text += `${name}: ${value}\r\n`;

    const bit = bitFor(key);
    this.present |= bit;
    if (bit === CONTENT_LENGTH) this.outbox.contentLength = Number(value);
    else if (bit === TRANSFER_ENCODING && SAYS_CHUNKED.test(value))
      this.message.chunkedEncoding = true;
    else if (bit === CONNECTION && SAYS_CLOSE.test(value)) this.outbox.isLast = true;
    else if (bit === CONNECTION) this.message.shouldKeepAlive = true;
  }

  addConnection() {
    const { outbox, message, present } = this;
    if (present & CONNECTION) return;
    if (outbox.suppressed & CONNECTION) {
      outbox.isLast ||= !message.shouldKeepAlive;
      return;
    }
    const canDelimit =
      present & CONTENT_LENGTH || message.useChunkedEncodingByDefault || message.agent;
    if (!message.shouldKeepAlive || !canDelimit) {
      outbox.isLast = true;
      this.text += 'Connection: close\r\n';
    } else if (outbox.usesUpQuota) {
      this.text += 'Connection: close\r\n';
    } else {
      this.text += keepAliveLines(present & KEEP_ALIVE ? 0 : outbox.keepAliveTimeout, outbox.quota);
    }
  }

  addFraming() {
    const { outbox, message, present } = this;
    if (present & (CONTENT_LENGTH | TRANSFER_ENCODING)) return;
    const knowsLength = outbox.contentLength >= 0 && !(outbox.suppressed & CONTENT_LENGTH);
    if (!message._hasBody) {
      message.chunkedEncoding = false;
    } else if (!message.useChunkedEncodingByDefault) {
      outbox.isLast = true;
    } else if (knowsLength && !(present & TRAILER)) {
      this.text += `Content-Length: ${outbox.contentLength}\r\n`;
    } else if (outbox.suppressed & TRANSFER_ENCODING) {
      outbox.isLast = true;
    } else {
      this.text += 'Transfer-Encoding: chunked\r\n';
      message.chunkedEncoding = true;
    }
  }

  finish() {
    const { message, present } = this;
    if (message.sendDate && !(present & DATE)) this.text += dateLine();
    if (message.chunkedEncoding && (message.statusCode === 204 || message.statusCode === 304)) {
      // Peers disagree on whether a last chunk follows, so nothing else may.
      message.chunkedEncoding = message.shouldKeepAlive = false;
    }
    this.addConnection();
    this.addFraming();
    if (present & TRAILER && !message.chunkedEncoding) {
      throw codedError(
        Error,
        'ERR_HTTP_TRAILER_INVALID',
        'Trailers are invalid with this transfer encoding',
      );
    }
    message._header = `${this.text}\r\n`;
    if (present & EXPECT) this.outbox.flushHead();
  }
}

/**
 * Fixes the message's head, from `headers` or else from those that were set one by one.
 * @param {Outbox} outbox
 * @param {string} firstLine
 * @param {unknown} [headers]
 */
export function buildHead(outbox, firstLine, headers) {
  const builder = new HeadBuilder(outbox, firstLine);
  const { fields } = outbox;
  if (headers) {
    forEachHeader(headers, (name, value) => builder.add(checkedKey(name), name, value, false));
  } else if (fields !== null) {
    for (let index = 0; index < fields.length; index += STRIDE) {
      builder.add(fields[index], fields[index + 1], fields[index + 2], true);
    }
  }
  builder.finish();
}

import { Buffer } from '../buffer/globals.js';
import { codedError, invalidArgType, methodNotImplemented } from '../errors.js';
import { nextTick } from '../loop/ticks.js';
import {
  alreadyFinished,
  cannotPipe,
  nullValues,
  streamDestroyed,
  writeAfterEnd,
} from '../stream/errors.js';
import { Stream } from '../stream/legacy.js';
import { defineMembers, inherit } from '../stream/side_state.js';
import defer * as types from '../util/types.js';
import { invalidCharacter, lengthMismatch } from './errors.js';
import { buildHead } from './head_builder.js';
import { Outbox } from './outbox.js';
import { checkedKey, headerMethods, kOutbox } from './outgoing_headers.js';
import { hasInvalidCharacter } from './syntax.js';

/** @import { Callback, Chunk } from './outbox.js' */

/** @type {any} */
export const OutgoingMessage = /** @this {any} */ function OutgoingMessage(
  /** @type {{ highWaterMark?: number, rejectNonStandardBodyWrites?: boolean }} */ options,
) {
  Stream.call(this);
  const outbox = new Outbox(this, options?.highWaterMark);
  outbox.rejectsNeedlessBody = options?.rejectNonStandardBodyWrites === true;
  this[kOutbox] = outbox;
  this.writable = true;
  this.destroyed = false;
  this.finished = false;
  this.chunkedEncoding = false;
  this.shouldKeepAlive = true;
  this.useChunkedEncodingByDefault = true;
  this.sendDate = false;
  this.strictContentLength = false;
  this._hasBody = true;
  this._header = null;
  this._headerSent = false;
  this._closed = false;
};
inherit(OutgoingMessage, Stream);

/** @param {unknown} names The `uniqueHeaders` option. */
export function toUniqueKeys(names) {
  return Array.isArray(names) ? new Set(names.map((name) => name.toLowerCase())) : null;
}

/** @param {Outbox} outbox */
const failureOf = ({ failure, errored, socket }) =>
  failure ?? errored ?? socket?.errored ?? streamDestroyed('end');

/** @param {any} message */
export function announceClose(message) {
  if (message._closed) return;
  message.destroyed = message._closed = true;
  const outbox = message[kOutbox];
  if (outbox?.endCallbacks) outbox.settle(failureOf(outbox));
  message.emit('close');
}

/** @type {(chunk: unknown, encoding: any) => number} */
function sizeOf(chunk, encoding) {
  if (typeof chunk === 'string') return Buffer.byteLength(chunk, encoding);
  if (chunk instanceof Uint8Array || types.isUint8Array(chunk))
    return /** @type {Uint8Array} */ (chunk).length;
  throw chunk === null
    ? nullValues()
    : invalidArgType('chunk', ['string', 'Buffer', 'Uint8Array'], chunk);
}

/** @type {(message: any, callback: Callback | undefined) => void} */
function refuseWrite(message, callback) {
  const error = message.finished ? writeAfterEnd() : streamDestroyed('write');
  const isQuiet = message.destroyed;
  nextTick(() => {
    callback?.(error);
    if (!isQuiet && !message._closed) message.emit('error', error);
  });
}

/** @type {(message: any, size: number, isEnd: boolean) => void} */
function countBody(message, size, isEnd) {
  /** @type {Outbox} */
  const outbox = message[kOutbox];
  const total = outbox.bodyBytes + size;
  const expected = message._header
    ? outbox.contentLength
    : Number(message.getHeader('content-length') ?? -1);
  const isBound = expected >= 0 && message._hasBody && !message.chunkedEncoding;
  if (
    isBound &&
    (isEnd ? total !== expected : total > expected) &&
    !message.hasHeader('transfer-encoding')
  ) {
    throw lengthMismatch(total, expected);
  }
  outbox.bodyBytes = total;
}

/** @type {(outbox: Outbox, callback: Callback) => void} */
function awaitEnd(outbox, callback) {
  if (outbox.isSent) callback(alreadyFinished('end'));
  else if (outbox.failure !== null || outbox.message._closed) nextTick(callback, failureOf(outbox));
  else outbox.endCallbacks = [...(outbox.endCallbacks ?? []), callback];
}

/** @param {Outbox} outbox */
function checkNeedlessBody(outbox) {
  if (!outbox.rejectsNeedlessBody) return;
  const message = 'Adding content for this request method or response status is not allowed.';
  throw codedError(Error, 'ERR_HTTP_BODY_NOT_ALLOWED', message);
}

defineMembers(OutgoingMessage.prototype, headerMethods);
defineMembers(OutgoingMessage.prototype, {
  /** @type {(chunk: Chunk, encoding?: any, callback?: Callback) => boolean} */
  write(chunk, encoding, callback) {
    if (typeof encoding === 'function') [encoding, callback] = [undefined, encoding];
    if (typeof callback !== 'function') callback = undefined;
    const size = sizeOf(chunk, encoding);
    if (this.finished || this.destroyed) {
      refuseWrite(this, callback);
      return false;
    }
    if (this.strictContentLength) countBody(this, size, false);
    if (!this._header) this._implicitHeader();
    if (this._hasBody) return this[kOutbox].write(chunk, encoding, size, callback);
    checkNeedlessBody(this[kOutbox]);
    if (callback) nextTick(callback);
    return true;
  },

  /** @type {(chunk?: any, encoding?: any, callback?: Callback) => unknown} */
  end(chunk, encoding, callback) {
    if (typeof chunk === 'function') [chunk, encoding, callback] = [undefined, undefined, chunk];
    else if (typeof encoding === 'function') [encoding, callback] = [undefined, encoding];
    if (typeof callback !== 'function') callback = undefined;
    /** @type {Outbox} */
    const outbox = this[kOutbox];
    if (this.finished) {
      if (chunk) refuseWrite(this, callback);
      else if (callback) awaitEnd(outbox, callback);
      return this;
    }

    const size = chunk ? sizeOf(chunk, encoding) : 0;
    if (this.strictContentLength) countBody(this, size, true);
    if (!this._header) {
      outbox.contentLength = size;
      this._implicitHeader();
    }
    if (callback) awaitEnd(outbox, callback);
    if (chunk && !this._hasBody) checkNeedlessBody(outbox);
    if (chunk && this._hasBody && !this.destroyed) outbox.end(chunk, encoding, size);
    else outbox.end('', undefined, 0);
    this.finished = true;
    if (outbox.queue === null && outbox.socket) this.emit('prefinish');
    return this;
  },

  /** @param {any} headers */
  addTrailers(headers) {
    /** @type {Outbox} */
    const outbox = this[kOutbox];
    let text = '';
    for (const [name, value] of Array.isArray(headers) ? headers : Object.entries(headers)) {
      const key = checkedKey(name, 'Trailer name');
      const isUnique = outbox.uniqueKeys?.has(key);
      const values = [value].flat();
      for (const line of isUnique ? [values.join('; ')] : values.map(String)) {
        if (hasInvalidCharacter(line)) throw invalidCharacter('trailer content', name);
        text += `${name}: ${line}\r\n`;
      }
    }
    outbox.trailers = text;
  },

  flushHeaders() {
    if (!this._header) this._implicitHeader();
    this[kOutbox].flushHead();
  },

  cork() {
    this[kOutbox].corks++;
    this.socket?.cork();
  },

  uncork() {
    if (this[kOutbox].corks === 0) return;
    this[kOutbox].corks--;
    this.socket?.uncork();
  },

  /** @type {(milliseconds: number, callback?: () => void) => unknown} */
  setTimeout(milliseconds, callback) {
    if (callback) this.on('timeout', callback);
    if (this.socket) this.socket.setTimeout(milliseconds);
    else this.once('socket', (/** @type {any} */ socket) => socket.setTimeout(milliseconds));
    return this;
  },

  /** @param {Error} [error] */
  destroy(error) {
    if (this.destroyed) return this;
    this.destroyed = true;
    this[kOutbox].errored = error;
    if (this.socket) {
      this.socket.destroy(error);
    } else {
      this.once('socket', (/** @type {any} */ socket) => socket.destroy(error));
      nextTick(announceClose, this);
    }
    return this;
  },

  pipe() {
    this.emit('error', cannotPipe());
  },

  _implicitHeader() {
    throw methodNotImplemented('_implicitHeader()');
  },

  // Packages that stand in for a response or rewrite a head call the next two.

  /** @type {(firstLine: string, headers?: unknown) => void} */
  _storeHeader(firstLine, headers) {
    buildHead(this[kOutbox], firstLine, headers);
  },

  /** @type {(data: Chunk, encoding?: string, callback?: Callback) => boolean} */
  _send(data, encoding, callback) {
    this[kOutbox].flushHead();
    return this[kOutbox].put(data, encoding, callback);
  },

  /** @param {Error} error */
  [Symbol.for('nodejs.rejection')](error) {
    this.destroy(error);
  },

  get socket() {
    return this[kOutbox]?.socket;
  },

  set socket(socket) {
    this[kOutbox] ??= new Outbox(this, undefined);
    this[kOutbox].setSocket(socket);
  },

  get connection() {
    return this.socket;
  },

  set connection(socket) {
    this.socket = socket;
  },

  get headersSent() {
    return Boolean(this._header);
  },

  get closed() {
    return this._closed;
  },

  get errored() {
    return this[kOutbox]?.errored;
  },

  /** What waits for a socket. Proxy agents rewrite the head in here. */
  get outputData() {
    return this[kOutbox]?.queue ?? [];
  },

  get outputSize() {
    return this[kOutbox]?.queuedSize;
  },

  get writableEnded() {
    return this.finished;
  },

  get writableFinished() {
    return Boolean(this[kOutbox]?.isSent);
  },

  get writableLength() {
    return this.outputSize + (this.socket?.writableLength ?? 0);
  },

  get writableHighWaterMark() {
    return this.socket ? this.socket.writableHighWaterMark : this[kOutbox]?.highWaterMark;
  },

  get writableCorked() {
    return this[kOutbox]?.corks;
  },

  get writableNeedDrain() {
    return !this.destroyed && !this.finished && this[kOutbox]?.needsDrain;
  },

  get writableObjectMode() {
    return false;
  },
});

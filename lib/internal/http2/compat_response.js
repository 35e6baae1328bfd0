import { codedError } from '../errors.js';
import defer * as http1 from '../http/server_response.js';
import { nextTick } from '../loop/ticks.js';
import { validateFunction, validateObject } from '../validators.js';
import {
  kHead,
  kStream,
  mergeFields,
  ResponseHead,
  warnOfStatusMessage,
} from './compat_headers.js';
import { kRequest } from './compat_request.js';
import { http2Error } from './errors.js';
import { copyHeaders } from './fields.js';
import { forbidsBody } from './response_head.js';
import { kCore } from './shared.js';
import defer * as proxies from './socket_proxy.js';

const kResponse = Symbol('response');
const kIsEnding = Symbol('isEnding');
const kIsClosed = Symbol('isClosed');

/** @type {ThisType<any> & Record<string, () => void>} */
const onStream = {
  drain() {
    this[kResponse].emit('drain');
  },

  timeout() {
    this[kResponse].emit('timeout');
  },

  wantTrailers() {
    this.sendTrailers(this[kResponse][kHead].trailers);
  },

  close() {
    // The response to a HEAD request is over when its handler says so.
    const response = this[kResponse];
    if (!this.headRequest || response[kIsEnding] || !this.headersSent) announceClose(response);
  },
};

/** @param {Http2ServerResponse} response */
function announceClose(response) {
  if (response[kIsClosed]) return;
  response[kIsClosed] = true;
  response.emit('finish');
  response.emit('close');
}

/** @param {Http2ServerResponse} response */
function sendHead(response) {
  const { status, headers, sendsDate } = response[kHead];
  headers[':status'] = status;
  response[kStream].respond(headers, { sendDate: sendsDate, waitForTrailers: true });
}

export class Http2ServerResponse extends ResponseHead {
  [kIsEnding] = false;
  [kIsClosed] = false;
  writable = true;

  /** @param {any} stream */
  constructor(stream) {
    super(stream);
    this.req = stream[kRequest];
    stream[kResponse] = this;
    stream.on('drain', onStream.drain).on('close', onStream.close);
    stream.on('wantTrailers', onStream.wantTrailers).on('timeout', onStream.timeout);
  }

  get stream() {
    return this[kStream];
  }

  get socket() {
    return this[kIsClosed] ? undefined : proxies.socketOfStream(this[kStream]);
  }

  get connection() {
    return this.socket;
  }

  get finished() {
    return this[kIsEnding];
  }

  get writableEnded() {
    return this[kIsEnding];
  }

  get writableFinished() {
    return this[kStream].writableFinished;
  }

  get writableCorked() {
    return this[kStream].writableCorked;
  }

  get writableHighWaterMark() {
    return this[kStream].writableHighWaterMark;
  }

  get writableObjectMode() {
    return this[kStream].writableObjectMode;
  }

  get writableLength() {
    return this[kStream].writableLength;
  }

  get writableNeedDrain() {
    return this[kStream].writableNeedDrain;
  }

  /** @type {(statusCode: number, statusMessage?: unknown, headers?: unknown) => this} */
  writeHead(statusCode, statusMessage, headers) {
    const stream = this[kStream];
    if (this[kIsClosed] || stream.closed) return this;
    if (stream.headersSent) throw http2Error('HEADERS_SENT');
    if (typeof statusMessage === 'string') warnOfStatusMessage();
    const given = headers ?? statusMessage;
    if (typeof given === 'object' && given !== null) mergeFields(this[kHead].headers, given);
    this.statusCode = statusCode;
    sendHead(this);
    return this;
  }

  _implicitHeader() {
    this.writeHead(this.statusCode);
  }

  flushHeaders() {
    if (!this.headersSent) this.writeHead(this.statusCode);
  }

  /** @type {(chunk: unknown, encoding?: any, callback?: any) => boolean} */
  write(chunk, encoding, callback) {
    if (typeof encoding === 'function') return this.write(chunk, undefined, encoding);
    if (this[kIsEnding] || this[kIsClosed]) {
      const error = this[kIsEnding]
        ? codedError(Error, 'ERR_STREAM_WRITE_AFTER_END', 'write after end')
        : http2Error('INVALID_STREAM');
      if (typeof callback === 'function') nextTick(callback, error);
      this.destroy(error);
      return false;
    }
    this.flushHeaders();
    if (!this.#isBodiless()) return this[kStream].write(chunk, encoding, callback);
    if (typeof callback === 'function') nextTick(callback);
    return true;
  }

  #isBodiless() {
    return this[kStream].headRequest || forbidsBody(this[kHead].status);
  }

  /** @type {(chunk?: any, encoding?: any, callback?: any) => this} */
  end(chunk, encoding, callback) {
    if (typeof chunk === 'function') return this.end(undefined, undefined, chunk);
    if (typeof encoding === 'function') return this.end(chunk, undefined, encoding);
    if (this[kIsEnding] || this[kIsClosed]) {
      this[kIsEnding] = true;
      if (typeof callback === 'function') nextTick(callback);
      return this;
    }
    const stream = this[kStream];
    this[kIsEnding] = true;
    if (typeof callback === 'function') this.once('finish', callback);
    this.flushHeaders();
    // Without trailers, the last DATA frame can end the stream.
    if (this[kHead].trailers === undefined) stream[kCore].awaitsTrailers = false;
    if (stream.destroyed) nextTick(announceClose, this);
    else stream.end(this.#isBodiless() || stream.writableEnded ? undefined : chunk, encoding);
    return this;
  }

  /** @param {unknown} [error] */
  destroy(error) {
    this[kStream].destroy(error);
    return this;
  }

  cork() {
    this[kStream].cork();
  }

  uncork() {
    this[kStream].uncork();
  }

  /** @type {(msecs: unknown, callback?: unknown) => this} */
  setTimeout(msecs, callback) {
    this[kStream].setTimeout(msecs, callback);
    return this;
  }

  /** @type {(headers: unknown, callback: unknown) => void} */
  createPushResponse(headers, callback) {
    validateFunction(callback, 'callback');
    if (this[kIsClosed]) return nextTick(callback, http2Error('INVALID_STREAM'));
    this[kStream].pushStream(
      headers,
      (/** @type {unknown} */ error, /** @type {object} */ stream) => {
        if (error) callback(error);
        else callback(null, new Http2ServerResponse(stream));
      },
    );
  }

  /** @type {(statusCode: any, headers?: unknown) => boolean} */
  writeInformation(statusCode, headers) {
    if (
      !Number.isInteger(statusCode) ||
      statusCode < 100 ||
      statusCode > 199 ||
      statusCode === 101
    ) {
      throw http2Error('STATUS_INVALID', statusCode);
    }
    if (this.headersSent || this[kStream].closed) return false;
    this[kStream].additionalHeaders({
      ...copyHeaders(headers ?? undefined),
      ':status': statusCode,
    });
    return true;
  }

  writeContinue() {
    return this.writeInformation(100);
  }

  /** @param {unknown} hints */
  writeEarlyHints(hints) {
    validateObject(hints, 'hints');
    const link = http1.toLinkHeader(hints.link);
    const headers = {};
    mergeFields(headers, { ...hints, link });
    return link !== '' && this.writeInformation(103, headers);
  }
}

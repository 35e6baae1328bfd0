import { invalidArgValue } from '../errors.js';
import { Readable } from '../stream/readable.js';
import { validateString } from '../validators.js';
import defer * as proxies from './socket_proxy.js';

/** On a stream: its request. */
export const kRequest = Symbol('request');

const kStream = Symbol('stream');
const kHeaders = Symbol('headers');
const kRawHeaders = Symbol('rawHeaders');
const kTrailers = Symbol('trailers');
const kAborted = Symbol('aborted');
const kIsReading = Symbol('isReading');

const STREAM_OPTIONS = { autoDestroy: false };

/** @type {ThisType<any> & Record<string, (...args: any[]) => void>} */
const onStream = {
  data(chunk) {
    if (!this[kRequest].push(chunk)) this.pause();
  },

  end() {
    this[kRequest].push(null);
  },

  trailers(headers, _flags, list) {
    const trailers = trailersOf(this[kRequest]);
    Object.assign(trailers.headers, headers);
    trailers.list.push(...list);
  },

  aborted() {
    this[kRequest][kAborted] = true;
    this[kRequest].emit('aborted');
  },

  timeout() {
    this[kRequest].emit('timeout');
  },

  // A request that fails is 'aborted', and a program need not listen for more.
  error() {},

  close() {
    const request = this[kRequest];
    request.push(null);
    if (!request[kIsReading] && request.readableFlowing === null) request.resume();
    request.emit('close');
  },
};

/** @param {any} request */
function trailersOf(request) {
  request[kTrailers] ??= { headers: {}, list: [] };
  return request[kTrailers];
}

export class Http2ServerRequest extends Readable {
  /** @type {any} */
  [kStream];
  /** @type {Record<string, any>} */
  [kHeaders];
  /** @type {string[] | undefined} */
  [kRawHeaders];
  [kAborted] = false;
  [kIsReading] = false;

  /**
   * @param {any} stream
   * @param {Record<string, any>} headers
   * @param {object} [options]
   * @param {string[]} [rawHeaders]
   */
  constructor(stream, headers, options, rawHeaders) {
    super(options ? { ...STREAM_OPTIONS, ...options } : STREAM_OPTIONS);
    this[kStream] = stream;
    this[kHeaders] = headers;
    this[kRawHeaders] = rawHeaders;

    stream[kRequest] = this;
    if (!stream.endAfterHeaders) stream.on('trailers', onStream.trailers);
    stream.on('end', onStream.end).on('error', onStream.error).on('aborted', onStream.aborted);
    stream.on('close', onStream.close).on('timeout', onStream.timeout);
  }

  get stream() {
    return this[kStream];
  }

  get aborted() {
    return this[kAborted];
  }

  get complete() {
    return this[kAborted] || this.readableEnded || this[kStream].destroyed;
  }

  get headers() {
    return this[kHeaders];
  }

  get rawHeaders() {
    return this[kRawHeaders];
  }

  get trailers() {
    return trailersOf(this).headers;
  }

  get rawTrailers() {
    return trailersOf(this).list;
  }

  get httpVersionMajor() {
    return 2;
  }

  get httpVersionMinor() {
    return 0;
  }

  get httpVersion() {
    return '2.0';
  }

  get socket() {
    return proxies.socketOfStream(this[kStream]);
  }

  get connection() {
    return this.socket;
  }

  get method() {
    return this[kHeaders][':method'];
  }

  set method(method) {
    validateString(method, 'method');
    if (method.trim() === '') throw invalidArgValue('method', method);
    this[kHeaders][':method'] = method;
  }

  get authority() {
    return this[kHeaders][':authority'] ?? this[kHeaders].host;
  }

  get scheme() {
    return this[kHeaders][':scheme'];
  }

  get url() {
    return this[kHeaders][':path'];
  }

  set url(url) {
    this[kHeaders][':path'] = url;
  }

  /** @type {(msecs: unknown, callback?: unknown) => this} */
  setTimeout(msecs, callback) {
    this[kStream].setTimeout(msecs, callback);
    return this;
  }

  _read() {
    if (this[kIsReading]) return void this[kStream].resume();
    this[kIsReading] = true;
    this[kStream].on('data', onStream.data);
  }
}

// The half of Http2ServerResponse that collects its status, headers and trailers.

import streams from '../../stream.js';
import { invalidArgValue } from '../errors.js';
import { invalidToken } from '../http/errors.js';
import { headerKey } from '../http/syntax.js';
import { validateString } from '../validators.js';
import { http2Error } from './errors.js';
import { emptyHeaders, REQUEST_PSEUDO } from './fields.js';
import { warnOnce } from './shared.js';

/** @import { Headers } from './fields.js' */

const Stream = /** @type {any} */ (streams);

export const kStream = Symbol('stream');
export const kHead = Symbol('head');

/** @param {unknown} name */
function keyOf(name) {
  validateString(name, 'name');
  return headerKey(name) ?? name.trim().toLowerCase();
}

/**
 * The key under which to keep a field, or nothing for one that is to be dropped.
 * @param {unknown} name
 * @param {unknown} value
 */
function checkedKey(name, value) {
  const key = keyOf(name);
  if (REQUEST_PSEUDO.has(key)) throw http2Error('PSEUDOHEADER_NOT_ALLOWED');
  if (headerKey(key) === undefined) throw invalidToken('Header name', key);
  if (value === undefined || value === null)
    throw http2Error('INVALID_HEADER_VALUE', `"${value}" for header "${key}"`);
  if (key !== 'connection') return key;
  const message =
    'The provided connection header is not valid, the value will be dropped from the header and will never be in use.';
  warnOnce(message, 'UnsupportedWarning');
}

export function warnOfStatusMessage() {
  warnOnce('Status message is not supported by HTTP/2 (RFC7540 8.1.2.4)', 'UnsupportedWarning');
}

export class ResponseHead extends Stream {
  /** @type {any} */
  [kStream];
  /** @type {{ status: number, sendsDate: boolean, headers: Headers, trailers?: Headers }} */
  [kHead] = { status: 200, sendsDate: true, headers: emptyHeaders(), trailers: undefined };

  /** @param {any} stream */
  constructor(stream) {
    super();
    this[kStream] = stream;
  }

  get headersSent() {
    return this[kStream].headersSent;
  }

  get _header() {
    return this.headersSent;
  }

  get sendDate() {
    return this[kHead].sendsDate;
  }

  set sendDate(value) {
    this[kHead].sendsDate = Boolean(value);
  }

  get statusCode() {
    return this[kHead].status;
  }

  set statusCode(given) {
    const status = given | 0;
    if (status >= 100 && status < 200) throw http2Error('INFO_STATUS_NOT_ALLOWED');
    if (status < 100 || status > 599) throw http2Error('STATUS_INVALID', status);
    this[kHead].status = status;
  }

  get statusMessage() {
    warnOfStatusMessage();
    return '';
  }

  set statusMessage(_message) {
    warnOfStatusMessage();
  }

  /** @param {unknown} name */
  getHeader(name) {
    return this[kHead].headers[keyOf(name)];
  }

  getHeaderNames() {
    return Object.keys(this[kHead].headers);
  }

  getHeaders() {
    return Object.assign(emptyHeaders(), this[kHead].headers);
  }

  /** @param {unknown} name */
  hasHeader(name) {
    return keyOf(name) in this[kHead].headers;
  }

  /** @param {unknown} name */
  removeHeader(name) {
    const key = keyOf(name);
    if (this.headersSent) throw http2Error('HEADERS_SENT');
    if (key === 'date') this[kHead].sendsDate = false;
    delete this[kHead].headers[key];
  }

  /** @type {(name: unknown, value: unknown) => this} */
  setHeader(name, value) {
    validateString(name, 'name');
    if (this.headersSent) throw http2Error('HEADERS_SENT');
    putField(this[kHead].headers, name, value);
    return this;
  }

  /** @type {(name: unknown, value: unknown) => this} */
  appendHeader(name, value) {
    validateString(name, 'name');
    if (this.headersSent) throw http2Error('HEADERS_SENT');
    appendField(this[kHead].headers, name, value);
    return this;
  }

  /** @type {(name: unknown, value: unknown) => void} */
  setTrailer(name, value) {
    this[kHead].trailers ??= emptyHeaders();
    putField(this[kHead].trailers, name, value);
  }

  /** @param {Headers} headers */
  addTrailers(headers) {
    for (const name of Object.keys(headers)) this.setTrailer(name, headers[name]);
  }
}

/** @type {(headers: Headers, name: unknown, value: unknown) => void} */
function putField(headers, name, value) {
  const key = checkedKey(name, value);
  if (key !== undefined) headers[key] = value;
}

/** @type {(headers: Headers, name: unknown, value: unknown) => void} */
function appendField(headers, name, value) {
  const key = checkedKey(name, value);
  if (key !== undefined) headers[key] = key in headers ? [headers[key], value].flat() : value;
}

/**
 * Adds the argument of `writeHead`: an object, a list of pairs, or names and values in turn.
 * @param {Headers} headers
 * @param {any} given
 */
export function mergeFields(headers, given) {
  if (!Array.isArray(given)) {
    for (const name of Object.keys(given)) putField(headers, name, given[name]);
    return;
  }
  const list = Array.isArray(given[0]) ? given.flat() : given;
  if (list.length % 2 !== 0) throw invalidArgValue('headers', given);
  for (let index = 0; index < list.length; index += 2) delete headers[keyOf(list[index])];
  for (let index = 0; index < list.length; index += 2)
    appendField(headers, list[index], list[index + 1]);
}

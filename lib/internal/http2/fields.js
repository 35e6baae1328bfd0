// Header fields: from objects and lists into the text that C++ takes, and back into objects.

import { Buffer } from '../buffer/globals.js';
import { invalidArgType, invalidArgValue } from '../errors.js';
import { invalidToken } from '../http/errors.js';
import { headerKey } from '../http/syntax.js';
import { http2Error } from './errors.js';

/** @typedef {Record<string | symbol, any>} Headers */

export const sensitiveHeaders = Symbol.for('nodejs.http2.sensitiveHeaders');

export const REQUEST_PSEUDO = new Set([
  ':method',
  ':authority',
  ':scheme',
  ':path',
  ':protocol',
  ':status',
]);
export const RESPONSE_PSEUDO = new Set([':status']);
/** @type {Set<string>} */
export const NO_PSEUDO = new Set();

const SINGLE_VALUED = new Set([
  ...REQUEST_PSEUDO,
  ...`access-control-allow-credentials access-control-max-age access-control-request-method age
  authorization content-encoding content-language content-length content-location content-md5
  content-range content-type date dnt etag expires from host if-match if-modified-since
  if-none-match if-range if-unmodified-since last-modified location max-forwards
  proxy-authorization range referer retry-after tk upgrade-insecure-requests user-agent
  x-content-type-options`.split(/\s+/),
]);

const HOP_BY_HOP = new Set([
  'connection',
  'http2-settings',
  'keep-alive',
  'proxy-connection',
  'te',
  'transfer-encoding',
  'upgrade',
]);

const UNUSUAL = /[\x00\r\n\u0100-\uffff]/;

/** Builds the text of one block. */
class Packer {
  pseudo = '';
  regular = '';
  /** The names that must not come again. @type {string[]} */
  taken = [];

  /**
   * @param {Set<string>} allowedPseudo
   * @param {boolean} isStrict Whether to refuse a second value for a field that has only one.
   * @param {unknown} sensitive
   */
  constructor(allowedPseudo, isStrict, sensitive) {
    if (sensitive !== undefined && !Array.isArray(sensitive)) {
      throw invalidArgValue('headers[http2.neverIndex]', sensitive);
    }
    this.allowedPseudo = allowedPseudo;
    this.isStrict = isStrict;
    this.sensitive = sensitive?.map((name) => String(name).toLowerCase());
  }

  /** @type {(name: string, value: unknown) => void} */
  add(name, value) {
    if (value === undefined || name === '') return;
    if (Array.isArray(value)) {
      for (const each of value) this.#addOne(name, String(each));
    } else {
      this.#addOne(name, typeof value === 'string' ? value : String(value));
    }
  }

  /** @type {(name: string, value: string) => void} */
  #addOne(name, value) {
    const isPseudo = name.charCodeAt(0) === 0x3a;
    const key = isPseudo ? this.#pseudoKey(name) : headerKey(name);
    if (key === undefined) throw invalidToken('Header name', name);
    if (HOP_BY_HOP.has(key) && !(key === 'te' && value === 'trailers')) {
      throw http2Error('INVALID_CONNECTION_HEADERS', key);
    }
    if (isPseudo || (this.isStrict && SINGLE_VALUED.has(key))) {
      if (this.taken.includes(key)) throw http2Error('HEADER_SINGLE_VALUE', key);
      this.taken.push(key);
    }
    // A character goes out as its low byte. A value that would then hold a NUL or a line break
    // is left out, as the peer would leave it out.
    if (UNUSUAL.test(value) && UNUSUAL.test(Buffer.from(value, 'latin1').toString('latin1')))
      return;
    const field = `${this.sensitive?.includes(key) ? '\x01' : ''}${key}\0${value}\0`;
    if (isPseudo) this.pseudo += field;
    else this.regular += field;
  }

  /** @param {string} name */
  #pseudoKey(name) {
    if (this.allowedPseudo.has(name)) return name;
    const key = name.toLowerCase();
    if (this.allowedPseudo.has(key)) return key;
    throw http2Error('INVALID_PSEUDOHEADER', key);
  }
}

/**
 * @param {Headers | any[]} headers An object, or a list of names and values in turn.
 * @param {Set<string>} allowedPseudo
 * @param {boolean} isStrict
 */
export function packFields(headers, allowedPseudo, isStrict) {
  const packer = new Packer(
    allowedPseudo,
    isStrict,
    /** @type {Headers} */ (headers)[sensitiveHeaders],
  );
  if (Array.isArray(headers)) {
    for (let index = 0; index < headers.length; index += 2)
      packer.add(String(headers[index]), headers[index + 1]);
  } else {
    for (const name in headers) packer.add(name, headers[name]);
  }
  return packer.pseudo + packer.regular;
}

/**
 * Objects made by this have no prototype, yet stay in V8's fast mode as literals without one do not.
 * @returns {Headers}
 */
export function emptyHeaders() {
  return Object.setPrototypeOf({}, null);
}

/**
 * A copy of what a user gave as headers, to which defaults can be added.
 * @param {unknown} headers
 * @param {boolean} [allowsList]
 * @returns {Headers}
 */
export function copyHeaders(headers, allowsList = false) {
  if (headers === undefined) return emptyHeaders();
  if (allowsList && Array.isArray(headers)) return Object.assign([], headers);
  if (typeof headers !== 'object' || headers === null || Array.isArray(headers)) {
    throw invalidArgType('headers', allowsList ? ['Object', 'Array'] : 'Object', headers);
  }
  return Object.assign(emptyHeaders(), headers);
}

/** @type {(headers: Headers, name: string) => any} */
export function fieldOf(headers, name) {
  if (!Array.isArray(headers)) return headers[name];
  for (let index = 0; index < headers.length; index += 2) {
    if (String(headers[index]).toLowerCase() === name) return headers[index + 1];
  }
}

/** @type {(headers: Headers, name: string, value: unknown) => void} */
export function addField(headers, name, value) {
  if (Array.isArray(headers)) headers.push(name, value);
  else headers[name] = value;
}

/**
 * What was sent, as an object even if it was given as a list.
 * @param {Headers | undefined} headers
 */
export function sentAsObject(headers) {
  if (!Array.isArray(headers)) return headers;
  const object = emptyHeaders();
  for (let index = 0; index < headers.length; index += 2) {
    const [name, value] = [headers[index], headers[index + 1]];
    object[name] = name in object ? [object[name], value].flat() : value;
  }
  if (sensitiveHeaders in headers) object[sensitiveHeaders] = headers[sensitiveHeaders];
  return object;
}

/**
 * @param {string[]} list Names and values in turn.
 * @param {string[] | undefined} sensitiveNames
 */
export function unpackFields(list, sensitiveNames) {
  const headers = emptyHeaders();
  for (let index = 0; index < list.length; index += 2) {
    const name = list[index];
    const value = list[index + 1];
    const earlier = headers[name];
    if (name === 'set-cookie') {
      if (earlier === undefined) headers[name] = [value];
      else earlier.push(value);
    } else if (earlier === undefined) {
      headers[name] = name === ':status' ? Number(value) : value;
    } else if (!SINGLE_VALUED.has(name)) {
      headers[name] = `${earlier}${name === 'cookie' ? '; ' : ', '}${value}`;
    }
  }
  headers[sensitiveHeaders] = sensitiveNames ?? [];
  return headers;
}

import defer * as buffers from './internal/buffer/globals.js';
import { codedError } from './internal/errors.js';

/** @typedef {(text: string) => string} Coder */

const DEFAULT_MAX_KEYS = 1000;
const NEEDS_ESCAPE = /[^\w!'()*.~-]/;
const PERCENT_BYTE = /%[\da-f]{2}/i;

/** @param {unknown} value */
function escape(value) {
  const text = typeof value === 'string' ? value : typeof value === 'object' ? String(value) : `${value}`;
  if (!NEEDS_ESCAPE.test(text)) return text;
  if (!text.isWellFormed()) throw codedError(URIError, 'ERR_INVALID_URI', 'URI malformed');
  return encodeURIComponent(text);
}

/** @type {(text: string, decodesSpaces?: boolean) => Uint8Array} */
function unescapeBuffer(text, decodesSpaces) {
  const spaced = decodesSpaces ? text.replaceAll('+', ' ') : text;
  const pieces = spaced.split(/((?:%[\da-f]{2})+)/i);
  const { Buffer } = buffers;
  return Buffer.concat(pieces.map((piece, index) => (index % 2 === 0 ? Buffer.from(piece) : Buffer.from(piece.replaceAll('%', ''), 'hex'))));
}

/** @type {(text: string, decodesSpaces?: boolean) => string} */
function unescape(text, decodesSpaces) {
  try {
    return decodeURIComponent(text);
  } catch {
    return querystring.unescapeBuffer(text, decodesSpaces).toString();
  }
}

/** @type {(value: unknown, encode: Coder) => string} */
function encodeValue(value, encode) {
  if (typeof value === 'string') return encode(value);
  const isShown = typeof value === 'bigint' || typeof value === 'boolean' || Number.isFinite(value);
  const text = isShown ? `${value}` : '';
  // Only the exponent of a large number has a character to escape.
  return encode === escape && !(typeof value === 'number' && Math.abs(value) >= 1e21) ? text : encode(text);
}

/** @type {(object: any, separator?: string, equals?: string, options?: { encodeURIComponent?: Coder }) => string} */
function stringify(object, separator, equals, options) {
  if (typeof object !== 'object' || object === null) return '';
  const encode = typeof options?.encodeURIComponent === 'function' ? options.encodeURIComponent : querystring.escape;
  const between = separator || '&';
  let text = '';
  for (const key of Object.keys(object)) {
    const value = object[key];
    const start = encode(key) + (equals || '=');
    const isList = Array.isArray(value);
    for (let index = 0; index < (isList ? value.length : 1); index++) {
      const pair = start + encodeValue(isList ? value[index] : value, encode);
      text = text === '' ? pair : text + between + pair;
    }
  }
  return text;
}

/** @param {string} text */
function decodeDefault(text) {
  const spaced = text.includes('+') ? text.replaceAll('+', ' ') : text;
  return spaced.includes('%') && PERCENT_BYTE.test(spaced) ? unescape(spaced) : spaced;
}

/** @type {(decode: Coder) => Coder} */
const customDecoder = (decode) => (text) => {
  if (text === '') return text;
  const spaced = text.replaceAll('+', '%20');
  try {
    return decode(spaced);
  } catch {
    return querystring.unescape(spaced, true);
  }
};

/** @type {(text: string, search: string, from: number) => number} The end of `text` if there is none. */
function nextIndex(text, search, from) {
  const index = text.indexOf(search, from);
  return index < 0 ? text.length : index;
}

/** @type {(text: string, separator?: string, equals?: string, options?: { maxKeys?: number, decodeURIComponent?: Coder }) => Record<string, string | string[]>} */
function parse(text, separator, equals, options) {
  const result = Object.create(null);
  if (typeof text !== 'string') return result;
  const between = separator ? String(separator) : '&';
  const assign = equals ? String(equals) : '=';
  const maxKeys = typeof options?.maxKeys === 'number' ? options.maxKeys : DEFAULT_MAX_KEYS;
  const given = typeof options?.decodeURIComponent === 'function' ? options.decodeURIComponent : querystring.unescape;
  const decode = given === unescape ? decodeDefault : customDecoder(given);

  // Each of these is searched for again only once it has been passed, which keeps the time linear.
  let [split, percent, plus] = [-1, -1, -1];
  /** @type {(from: number, to: number) => string} */
  const piece = (from, to) => {
    if (percent < from) percent = nextIndex(text, '%', from);
    if (plus < from) plus = nextIndex(text, '+', from);
    const raw = text.slice(from, to);
    return percent < to || plus < to || decode !== decodeDefault ? decode(raw) : raw;
  };

  let left = maxKeys > 0 ? maxKeys : Infinity;
  for (let start = 0, end = 0; start < text.length && left-- > 0; start = end + between.length) {
    end = between === '' ? text.length : nextIndex(text, between, start);
    if (end === start) continue;
    if (split < start) split = nextIndex(text, assign, start);
    const hasValue = split + assign.length <= end;
    const key = piece(start, hasValue ? split : end);
    const value = hasValue ? piece(split + assign.length, end) : '';
    const earlier = result[key];
    if (earlier === undefined) result[key] = value;
    else if (Array.isArray(earlier)) earlier.push(value);
    else result[key] = [earlier, value];
  }
  return result;
}

const querystring = { unescapeBuffer, unescape, escape, stringify, encode: stringify, parse, decode: parse };

export default querystring;

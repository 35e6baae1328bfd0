import * as native from 'native:query_string';
import defer * as buffers from './internal/buffer/globals.js';
import { codedError } from './internal/errors.js';

/** @typedef {(text: string) => string} Coder */

const DEFAULT_MAX_KEYS = 1000;
const LONGEST_SCANNED = 64;

/** For each ASCII character, its escape, or nothing if it needs none. */
const ESCAPES = Array.from({ length: 128 }, (_, code) => {
  const escaped = encodeURIComponent(String.fromCharCode(code));
  return escaped.length > 1 ? escaped : undefined;
});

/** @param {string} text */
function escapeAny(text) {
  if (!text.isWellFormed()) throw codedError(URIError, 'ERR_INVALID_URI', 'URI malformed');
  return encodeURIComponent(text);
}

/** @param {unknown} value */
function escape(value) {
  const text =
    typeof value === 'string' ? value : typeof value === 'object' ? String(value) : `${value}`;
  // For short ASCII, the call into the engine would cost more than the work.
  if (text.length > LONGEST_SCANNED) return escapeAny(text);
  let escaped = '';
  let copied = 0;
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index);
    if (code >= ESCAPES.length) return escapeAny(text);
    if (ESCAPES[code] === undefined) continue;
    escaped += text.slice(copied, index) + ESCAPES[code];
    copied = index + 1;
  }
  return copied === 0 ? text : escaped + text.slice(copied);
}

/** @type {(text: string, decodesSpaces?: boolean) => Uint8Array} */
function unescapeBuffer(text, decodesSpaces) {
  const spaced = decodesSpaces ? text.replaceAll('+', ' ') : text;
  const pieces = spaced.split(/((?:%[\da-f]{2})+)/i);
  const { Buffer } = buffers;
  return Buffer.concat(
    pieces.map((piece, index) =>
      index % 2 === 0 ? Buffer.from(piece) : Buffer.from(piece.replaceAll('%', ''), 'hex'),
    ),
  );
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
  return encode === escape && !(typeof value === 'number' && Math.abs(value) >= 1e21)
    ? text
    : encode(text);
}

/** @type {(object: any, separator?: string, equals?: string, options?: { encodeURIComponent?: Coder }) => string} */
function stringify(object, separator, equals, options) {
  if (typeof object !== 'object' || object === null) return '';
  const encode =
    typeof options?.encodeURIComponent === 'function'
      ? options.encodeURIComponent
      : querystring.escape;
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

/** @type {(text: string, separator?: string, equals?: string, options?: { maxKeys?: number, decodeURIComponent?: Coder }) => Record<string, string | string[]>} */
function parse(text, separator, equals, options) {
  if (typeof text !== 'string') return Object.create(null);
  const maxKeys = typeof options?.maxKeys === 'number' ? options.maxKeys : DEFAULT_MAX_KEYS;
  const decode =
    typeof options?.decodeURIComponent === 'function'
      ? options.decodeURIComponent
      : querystring.unescape;
  return native.parse(
    text,
    String(separator || '&'),
    String(equals || '='),
    maxKeys > 0 ? maxKeys : Infinity,
    decode === unescape ? undefined : customDecoder(decode),
  );
}

const querystring = {
  unescapeBuffer,
  unescape,
  escape,
  stringify,
  encode: stringify,
  parse,
  decode: parse,
};

export default querystring;

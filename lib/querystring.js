import defer * as buffers from './internal/buffer/globals.js';
import { codedError } from './internal/errors.js';

/** @typedef {(text: string) => string} Coder */

const DEFAULT_MAX_KEYS = 1000;
const LONGEST_SCANNED = 64;
const [SPACE, PERCENT, PLUS] = [32, 37, 43];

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

/** @param {number} code */
function hexValue(code) {
  if (code >= 48 && code <= 57) return code - 48;
  const letter = code | 32;
  return letter >= 97 && letter <= 102 ? letter - 87 : Number.NaN;
}

/**
 * Turns "+" into a space, and escapes into what they stand for.
 * @param {string} text
 */
function decodeEscapes(text) {
  let decoded = '';
  let copied = 0;
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index);
    if (code !== PLUS && (code !== PERCENT || index + 2 >= text.length)) continue;
    const byte =
      code === PLUS
        ? SPACE
        : hexValue(text.charCodeAt(index + 1)) * 16 + hexValue(text.charCodeAt(index + 2));
    if (Number.isNaN(byte)) continue;
    if (byte >= ESCAPES.length) return unescape(text.replaceAll('+', ' '));
    decoded += text.slice(copied, index) + String.fromCharCode(byte);
    if (code === PERCENT) index += 2;
    copied = index + 1;
  }
  return decoded + text.slice(copied);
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
  const result = Object.create(null);
  if (typeof text !== 'string') return result;
  const between = String(separator || '&');
  const assign = String(equals || '=');
  const maxKeys = typeof options?.maxKeys === 'number' ? options.maxKeys : DEFAULT_MAX_KEYS;
  const given =
    typeof options?.decodeURIComponent === 'function'
      ? options.decodeURIComponent
      : querystring.unescape;
  const decode = given === unescape ? undefined : customDecoder(given);
  const [betweenCode, assignCode] = [between.charCodeAt(0), assign.charCodeAt(0)];

  let left = maxKeys > 0 ? maxKeys : Infinity;
  for (
    let start = 0, end = 0;
    start < text.length && left-- > 0;
    start = end + Math.max(1, between.length)
  ) {
    let split = assign === '' ? start : -1;
    let lastEscape = -1;
    let isKeyEscaped = false;
    for (end = start; end < text.length; end++) {
      const code = text.charCodeAt(end);
      if (code === betweenCode && (between.length === 1 || text.startsWith(between, end))) break;
      if (code === PERCENT || code === PLUS) {
        lastEscape = end;
        isKeyEscaped ||= split < 0;
      }
      if (code === assignCode && split < 0 && (assign.length === 1 || text.startsWith(assign, end)))
        split = end;
    }
    if (end === start) continue;

    const rawKey = text.slice(start, split < 0 ? end : split);
    const rawValue = split < 0 ? '' : text.slice(split + assign.length, end);
    const key = decode ? decode(rawKey) : isKeyEscaped ? decodeEscapes(rawKey) : rawKey;
    const value = decode
      ? decode(rawValue)
      : lastEscape > split
        ? decodeEscapes(rawValue)
        : rawValue;
    const earlier = result[key];
    if (earlier === undefined) result[key] = value;
    else if (Array.isArray(earlier)) earlier.push(value);
    else result[key] = [earlier, value];
  }
  return result;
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

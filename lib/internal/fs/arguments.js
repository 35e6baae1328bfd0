// Checks the arguments of file operations, and puts them in the form that C++ takes.

import defer * as buffer from '../buffer/globals.js';
import { BYTES, encodingNumber } from '../encodings.js';
import { invalidArgType, invalidArgValue, outOfRange } from '../errors.js';
import defer * as fileUrl from '../url/file.js';
import {
  validateAbortSignal,
  validateInt32,
  validateInteger,
  validateUint32,
} from '../validators.js';
import { constants } from './constants.js';

/** @typedef {Record<string, any>} Options */

const { O_RDONLY, O_WRONLY, O_RDWR, O_CREAT, O_TRUNC, O_APPEND, O_EXCL, O_SYNC } = constants;

/** @type {Options} */
export const NO_OPTIONS = Object.freeze(Object.create(null));

const typedArrayTag = Object.getOwnPropertyDescriptor(
  Object.getPrototypeOf(Uint8Array.prototype),
  Symbol.toStringTag,
)?.get;

/**
 * @param {unknown} value
 * @returns {value is Uint8Array}
 */
const isBytes = (value) => typedArrayTag?.call(value) === 'Uint8Array';

/** @param {any} value */
const isUrl = (value) =>
  Boolean(value?.href && value.protocol) && value.auth === undefined && value.path === undefined;

/**
 * @param {any} value A string, bytes or a file URL.
 * @returns {string | Uint8Array}
 */
export function toPath(value, name = 'path') {
  if (typeof value === 'string') {
    if (!value.includes('\0')) return value;
  } else if (isBytes(value)) {
    if (!value.includes(0)) return value;
  } else if (isUrl(value)) {
    return toPath(fileUrl.fileURLToPath(value), name);
  } else {
    throw invalidArgType(name, ['string', 'Buffer', 'URL'], value);
  }
  throw invalidArgValue(name, value, 'must be a string, Uint8Array, or URL without null bytes');
}

/** @param {unknown} value */
export function toPathText(value, name = 'path') {
  const path = toPath(value, name);
  return typeof path === 'string' ? path : buffer.Buffer.from(path).toString();
}

/**
 * @param {string | Uint8Array} path
 * @param {string | Uint8Array} suffix
 * @returns {string | Uint8Array}
 */
export function appendToPath(path, suffix) {
  if (typeof path === 'string' && typeof suffix === 'string') return path + suffix;
  return buffer.Buffer.concat([buffer.Buffer.from(path), buffer.Buffer.from(suffix)]);
}

/**
 * @param {unknown} value
 * @returns {value is number}
 */
export const isDescriptor = (value) => typeof value === 'number' && (value | 0) === value;

/** @param {unknown} value */
export function toDescriptor(value) {
  validateInt32(value, 'fd', 0);
  return value;
}

/** @type {Map<unknown, number>} */
const FLAGS = new Map();
for (const [spellings, flags] of /** @type {const} */ ([
  ['r', 0],
  ['rs sr', O_SYNC],
  ['w', O_CREAT | O_TRUNC],
  ['wx xw', O_CREAT | O_TRUNC | O_EXCL],
  ['a', O_CREAT | O_APPEND],
  ['ax xa', O_CREAT | O_APPEND | O_EXCL],
  ['as sa', O_CREAT | O_APPEND | O_SYNC],
])) {
  for (const spelling of spellings.split(' ')) {
    FLAGS.set(spelling, flags | (flags & O_CREAT ? O_WRONLY : O_RDONLY));
    FLAGS.set(`${spelling}+`, flags | O_RDWR);
  }
}

/** @param {unknown} value */
export function toFlags(value) {
  if (typeof value === 'number') {
    validateInt32(value, 'flags');
    return value;
  }
  const flags = FLAGS.get(value ?? 'r');
  if (flags === undefined) throw invalidArgValue('flags', value);
  return flags;
}

/**
 * @param {unknown} value A number, or its octal digits.
 * @param {number} [fallback]
 */
export function toMode(value, fallback, name = 'mode') {
  let mode = value ?? fallback ?? value;
  if (typeof mode === 'string') {
    if (!/^[0-7]+$/.test(mode)) {
      throw invalidArgValue(name, mode, 'must be a 32-bit unsigned integer or an octal string');
    }
    mode = Number.parseInt(mode, 8);
  }
  validateUint32(mode, name);
  return mode;
}

/**
 * The three bits that `access` and `copyFile` take as their mode.
 * @param {unknown} value
 */
export function toModeBits(value) {
  if (value === undefined || value === null) return 0;
  if (typeof value !== 'number') throw invalidArgType('mode', 'integer', value);
  if (!(value > -1 && value < 8)) throw outOfRange('mode', '>= 0 && <= 7', value);
  return value | 0;
}

/** @type {(value: unknown, name: string) => number} */
export function toOwnerId(value, name) {
  validateInteger(value, name, -1, 2 ** 32 - 1);
  return value;
}

/** @param {unknown} value */
export function toSize(value = 0) {
  validateInteger(value, 'len');
  return Math.max(value, 0);
}

/**
 * @param {any} value A date, or seconds since 1970; a negative number of them stands for now.
 * @returns {number}
 */
export function toSeconds(value, name = 'time') {
  if (typeof value === 'string' && !Number.isNaN(Number(value))) return Number(value);
  if (Number.isFinite(value)) return value < 0 ? Date.now() / 1000 : value;
  if (Object.prototype.toString.call(value) === '[object Date]') return value.getTime() / 1000;
  throw invalidArgType(name, ['Date', 'Time in seconds'], value);
}

/**
 * @param {unknown} name
 * @param {number} fallback
 */
export function toEncoding(name, fallback) {
  if (!name) return fallback;
  const encoding = name === 'buffer' ? BYTES : encodingNumber(name);
  if (encoding === undefined) throw invalidArgValue('encoding', name, 'is invalid encoding');
  return encoding;
}

/**
 * @param {any} value Options, or just their encoding.
 * @returns {Options}
 */
export function toOptions(value) {
  if (value === undefined || value === null || typeof value === 'function') return NO_OPTIONS;
  const options = typeof value === 'string' ? { encoding: value } : value;
  if (typeof options !== 'object') throw invalidArgType('options', ['string', 'Object'], value);
  toEncoding(options.encoding, BYTES);
  validateAbortSignal(options.signal, 'options.signal');
  return options;
}

/**
 * @param {unknown} data
 * @param {any} encoding
 * @returns {string | ArrayBufferView} A string stands for its UTF-8.
 */
export function toData(data, encoding, name = 'data') {
  if (ArrayBuffer.isView(data)) return data;
  if (typeof data !== 'string') {
    throw invalidArgType(name, ['string', 'Buffer', 'TypedArray', 'DataView'], data);
  }
  return !encoding || encoding === 'utf8' ? data : buffer.Buffer.from(data, encoding);
}

/** @type {(value: unknown, name: string, fallback?: boolean) => boolean} */
export function toBoolean(value, name, fallback = false) {
  if (value === undefined) return fallback;
  if (typeof value !== 'boolean') throw invalidArgType(name, 'boolean', value);
  return value;
}

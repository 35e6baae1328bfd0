// Bytes on their way into and out of the native operations.

import { isAnyArrayBuffer } from 'native:types';
import { Buffer, FastBuffer } from '../buffer/globals.js';
import { BYTES, encodingNumber, HEX, UTF8 } from '../encodings.js';
import { invalidArgType, invalidArgValue } from '../errors.js';

/** @import { Bytes, Callback, Data } from './types.js' */

export const BYTE_TYPES = ['ArrayBuffer', 'Buffer', 'TypedArray', 'DataView'];
export const NO_BYTES = new Uint8Array(0);

/** @type {(value: unknown) => value is Bytes} */
export const isBytes = (value) => ArrayBuffer.isView(value) || isAnyArrayBuffer(value);

/**
 * Accepts bytes, or a string in `encoding`. UTF-8 stays a string, which C++ takes as it is.
 * @param {unknown} value
 * @param {string} name
 * @param {any} [encoding]
 * @returns {Data}
 */
export function toData(value, name, encoding) {
  if (typeof value === 'string') {
    const isUtf8 = encoding === undefined || encoding === 'utf8' || encoding === 'buffer';
    return isUtf8 ? value : Buffer.from(value, encoding);
  }
  if (isBytes(value)) return value;
  throw invalidArgType(name, ['string', ...BYTE_TYPES], value);
}

/**
 * The argument of an `update` method, for which an unknown encoding means UTF-8.
 * @param {unknown} data
 * @param {any} encoding
 * @returns {Data}
 */
export function toUpdateData(data, encoding) {
  if (typeof data !== 'string') {
    if (ArrayBuffer.isView(data)) return data;
    throw invalidArgType('data', ['string', 'Buffer', 'TypedArray', 'DataView'], data);
  }
  const number = encoding === undefined ? UTF8 : (encodingNumber(encoding) ?? UTF8);
  if (number === HEX && data.length % 2 !== 0) {
    throw invalidArgValue('encoding', encoding, `is invalid for data of length ${data.length}`);
  }
  return number === UTF8 ? data : Buffer.from(data, encoding);
}

/**
 * A Buffer over the same memory, or of a string's UTF-8.
 * @param {Data} data
 */
export function viewOf(data) {
  if (typeof data === 'string') return Buffer.from(data);
  if (ArrayBuffer.isView(data))
    return new FastBuffer(data.buffer, data.byteOffset, data.byteLength);
  return new FastBuffer(data);
}

/** @param {Data} data */
export function sizeOf(data) {
  return typeof data === 'string' ? Buffer.byteLength(data) : data.byteLength;
}

/**
 * The number of an output encoding. Anything unknown asks for a Buffer.
 * @param {unknown} encoding
 */
export function outputEncoding(encoding) {
  return encoding ? (encodingNumber(`${encoding}`) ?? BYTES) : BYTES;
}

/**
 * A result as a Buffer, or as a string if an encoding is given.
 * @param {ArrayBuffer} bytes
 * @param {any} [encoding]
 * @returns {any}
 */
export function toOutput(bytes, encoding) {
  const buffer = new FastBuffer(bytes);
  return encoding && encoding !== 'buffer' ? buffer.toString(encoding) : buffer;
}

/**
 * Adapts a user's callback to a native operation whose result needs converting.
 * @template T
 * @param {Callback} callback
 * @param {(value: T) => unknown} convert
 * @returns {Callback<T>}
 */
export function converting(callback, convert) {
  return (error, value) =>
    error ? callback(error) : callback(null, convert(/** @type {T} */ (value)));
}

/** @param {bigint} number Not negative. */
export function bigintToBytes(number) {
  const hex = number.toString(16);
  return Buffer.from(hex.length % 2 === 0 ? hex : `0${hex}`, 'hex');
}

/** @param {Bytes} bytes Big-endian. */
export function bytesToBigint(bytes) {
  return BigInt(`0x0${viewOf(bytes).toString('hex')}`);
}

/**
 * @param {Uint8Array} source
 * @param {number} start
 * @param {Uint8Array} target Gets as many bytes as it holds, and they are wiped in `source`.
 */
export function moveBytes(source, start, target) {
  for (let index = 0; index < target.length; index++) {
    target[index] = source[start + index];
    source[start + index] = 0;
  }
}

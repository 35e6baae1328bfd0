// Buffer's static methods.

import * as native from 'native:buffer';
import { encodingNumber, UTF8 } from '../encodings.js';
import { invalidArgType } from '../errors.js';
import defer * as types from '../util/types.js';
import { validateArray, validateInteger, validateNumber } from '../validators.js';
import { allocate, allocateUnpooled, bytesOfText, copyOf, FastBuffer } from './allocation.js';
import { isBytes, knownEncoding, MAX_LENGTH, outOfBounds, validateBytes } from './checks.js';
import { fill } from './editing.js';
import { compareBytes } from './search.js';

const SOURCES = ['string', 'Buffer', 'ArrayBuffer', 'Array', 'Array-like Object'];

/** Up to this length a loop beats a call into C++. */
const SHORT_TEXT = 12;

const getArrayBufferLength = /** @type {() => number} */ (
  Object.getOwnPropertyDescriptor(ArrayBuffer.prototype, 'byteLength')?.get
);

/** @type {(value: object) => value is ArrayBuffer} */
function isAnyArrayBuffer(value) {
  if (!(value instanceof ArrayBuffer)) return types.isAnyArrayBuffer(value);
  try {
    return getArrayBufferLength.call(value) >= 0;
  } catch {
    return false;
  }
}

/** @type {(text: string, encoding: unknown) => FastBuffer} */
function fromText(text, encoding) {
  return bytesOfText(
    text,
    typeof encoding === 'string' && encoding ? knownEncoding(encoding) : UTF8,
  );
}

/** @type {(memory: ArrayBuffer, byteOffset: any, length: any) => FastBuffer} */
function fromArrayBuffer(memory, byteOffset, length) {
  const start = +byteOffset || 0;
  const room = memory.byteLength - start;
  if (room < 0) throw outOfBounds('offset');
  if (length === undefined) return new FastBuffer(memory, start);
  const size = Math.max(+length || 0, 0);
  if (size > room) throw outOfBounds('length');
  return new FastBuffer(memory, start, size);
}

/** @type {(value: any, encodingOrOffset: unknown, length: unknown) => FastBuffer | undefined} */
function fromObject(value, encodingOrOffset, length) {
  if (Array.isArray(value) || value instanceof Uint8Array) return copyOf(value);
  if (isAnyArrayBuffer(value)) return fromArrayBuffer(value, encodingOrOffset, length);

  const inner = value.valueOf?.();
  if (inner !== value && (typeof inner === 'string' || (typeof inner === 'object' && inner))) {
    return from(inner, encodingOrOffset, length);
  }
  if (value.length !== undefined || types.isAnyArrayBuffer(value.buffer)) {
    return typeof value.length === 'number' && value.length > 0 ? copyOf(value) : new FastBuffer(0);
  }
  if (value.type === 'Buffer' && Array.isArray(value.data)) return copyOf(value.data);
  const primitive = value[Symbol.toPrimitive]?.('string');
  return typeof primitive === 'string' ? fromText(primitive, encodingOrOffset) : undefined;
}

/** @type {(value: unknown, encodingOrOffset?: unknown, length?: unknown) => FastBuffer} */
export function from(value, encodingOrOffset, length) {
  if (typeof value === 'string') return fromText(value, encodingOrOffset);
  const buffer = typeof value === 'object' && value && fromObject(value, encodingOrOffset, length);
  if (!buffer) throw invalidArgType('first argument', SOURCES, value);
  return buffer;
}

/** @type {(size: unknown, value?: unknown, encoding?: unknown) => Uint8Array} */
export function alloc(size, value, encoding) {
  validateNumber(size, 'size', 0, MAX_LENGTH);
  if (value === undefined || value === 0 || size < 1) return new FastBuffer(size);
  const buffer = allocateUnpooled(size);
  return fill(buffer, value, 0, buffer.length, encoding);
}

/** @param {string} text */
function utf8Size(text) {
  if (text.length > SHORT_TEXT) return native.decodedSize(text, UTF8);
  for (let index = 0; index < text.length; index++) {
    if (text.charCodeAt(index) > 0x7f) return native.decodedSize(text, UTF8);
  }
  return text.length;
}

/** @type {Record<string, (...args: any[]) => unknown>} */
export const staticMethods = {
  from,
  alloc,

  copyBytesFrom(view, offset = 0, length = undefined) {
    if (!types.isTypedArray(view)) throw invalidArgType('view', ['TypedArray'], view);
    validateInteger(offset, 'offset', 0);
    if (length !== undefined) validateInteger(length, 'length', 0);
    const part = view.subarray(offset, length === undefined ? undefined : offset + length);
    return copyOf(new Uint8Array(part.buffer, part.byteOffset, part.byteLength));
  },

  of(...values) {
    return new FastBuffer(values);
  },

  allocUnsafe(size) {
    validateNumber(size, 'size', 0, MAX_LENGTH);
    return allocate(size);
  },

  allocUnsafeSlow(size) {
    validateNumber(size, 'size', 0, MAX_LENGTH);
    return allocateUnpooled(size);
  },

  isBuffer(value) {
    return value instanceof FastBuffer;
  },

  compare(first, second) {
    validateBytes(first, 'buf1');
    validateBytes(second, 'buf2');
    return compareBytes(first, second);
  },

  isEncoding(encoding) {
    return encodingNumber(encoding) !== undefined;
  },

  concat(list, length) {
    validateArray(list, 'list');
    if (list.length === 0) return new FastBuffer(0);
    if (length !== undefined) validateInteger(length, 'length', 0, MAX_LENGTH);
    let total = 0;
    for (let index = 0; index < list.length; index++) {
      if (!isBytes(list[index])) validateBytes(list[index], `list[${index}]`);
      total += list[index].byteLength;
    }

    const size = length ?? total;
    const joined = allocate(size);
    let filled = 0;
    for (let index = 0; index < list.length && filled < size; index++) {
      const part = list[index];
      const count = Math.min(part.byteLength, size - filled);
      if (count === part.byteLength) joined.set(part, filled);
      else native.copy(part, 0, count, joined, filled);
      filled += count;
    }
    if (filled < size) joined.fill(0, filled);
    return joined;
  },

  byteLength(value, encoding) {
    if (typeof value === 'string') {
      const number = encoding === undefined ? UTF8 : (encodingNumber(encoding) ?? UTF8);
      return number === UTF8 ? utf8Size(value) : native.decodedSize(value, number);
    }
    if (ArrayBuffer.isView(value) || isAnyArrayBuffer(value)) return value.byteLength;
    throw invalidArgType('string', ['string', 'Buffer', 'ArrayBuffer'], value);
  },
};

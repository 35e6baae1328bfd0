// Buffer's methods that slice, copy, fill and reorder.

import * as native from 'native:buffer';
import { codedError, invalidArgType, invalidArgValue, outOfRange } from '../errors.js';
import { validateInteger, validateString } from '../validators.js';
import { bytesOfText, FastBuffer } from './allocation.js';
import { knownEncoding, MAX_LENGTH, outOfBounds } from './checks.js';

/** Up to this many bytes a loop beats a call into C++. */
const FEW_BYTES = 32;

/** V8 keeps a longer array as a hash table, which would fill the heap. */
const LONGEST_ARRAY = 2 ** 27;

const { fill: fillWithByte, set } = Uint8Array.prototype;

/** @type {(index: any, length: number) => number} */
function relativeIndex(index, length) {
  const whole = Math.trunc(index) || 0;
  return whole < 0 ? Math.max(whole + length, 0) : Math.min(whole, length);
}

/** @type {(bytes: Uint8Array, start: unknown, end: unknown) => Uint8Array} */
function view(bytes, start, end) {
  const { length } = bytes;
  const from = relativeIndex(start, length);
  const to = end === undefined ? length : relativeIndex(end, length);
  const memory = /** @type {ArrayBuffer} */ (bytes.buffer);
  return new FastBuffer(memory, bytes.byteOffset + from, Math.max(to - from, 0));
}

/** @type {(value: any, name: string) => number} */
function copyPosition(value, name) {
  const number = Math.floor(+value);
  const position = Number.isSafeInteger(number) ? number : 0;
  if (position < 0) throw outOfRange(name, '>= 0', position);
  return position;
}

/** @type {(source: Uint8Array, start: number, count: number, target: Uint8Array, at: number) => void} */
function copyBytes(source, start, count, target, at) {
  if (count === source.length) {
    set.call(target, source, at);
  } else if (count > FEW_BYTES) {
    native.copy(source, start, start + count, target, at);
  } else if (source.byteOffset + start < target.byteOffset + at) {
    // The two may share memory, and then the direction matters.
    for (let index = count - 1; index >= 0; index--) target[at + index] = source[start + index];
  } else {
    for (let index = 0; index < count; index++) target[at + index] = source[start + index];
  }
}

/** @param {ArrayBufferView} bytes */
function asBytes(bytes) {
  if (bytes instanceof Uint8Array) return bytes;
  return new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.byteLength);
}

/** @type {(bytes: Uint8Array, value: any, start?: any, end?: any, encoding?: any) => Uint8Array} */
export function fill(bytes, value, start, end, encoding) {
  let pattern = value;
  if (typeof value === 'string') {
    if (start === undefined || typeof start === 'string') [start, encoding] = [undefined, start];
    else if (typeof end === 'string') [end, encoding] = [undefined, end];
    if (encoding !== undefined && encoding !== null) validateString(encoding, 'encoding');
    const number = knownEncoding(encoding || undefined);
    pattern = value === '' ? 0 : bytesOfText(value, number);
  }
  if (start === undefined) end = undefined;
  else validateInteger(start, 'offset', 0, MAX_LENGTH);
  if (end === undefined) end = bytes.length;
  else validateInteger(end, 'end', 0, bytes.length);
  start ??= 0;
  if (start >= end) return bytes;
  if (end > bytes.byteLength) throw outOfBounds();

  if (!ArrayBuffer.isView(pattern)) return fillWithByte.call(bytes, pattern, start, end);
  if (pattern.byteLength === 0) throw invalidArgValue('value', value);
  native.fill(bytes, start, end, pattern);
  return bytes;
}

/** @type {(bytes: Uint8Array, bits: number, swap: (bytes: Uint8Array) => void) => Uint8Array} */
function swapWords(bytes, bits, swap) {
  if (bytes.length % (bits / 8) !== 0) {
    const message = `Buffer size must be a multiple of ${bits}-bits`;
    throw codedError(RangeError, 'ERR_INVALID_BUFFER_SIZE', message);
  }
  swap(bytes);
  return bytes;
}

/** @type {Record<string, (this: Uint8Array, ...args: any[]) => unknown>} */
export const editingMethods = {
  subarray(start, end) {
    return view(this, start, end);
  },

  slice(start, end) {
    return this.subarray(start, end);
  },

  copy(target, targetStart, sourceStart, sourceEnd) {
    if (!ArrayBuffer.isView(this)) throw invalidArgType('source', ['Buffer', 'Uint8Array'], this);
    if (!ArrayBuffer.isView(target)) {
      throw invalidArgType('target', ['Buffer', 'Uint8Array'], target);
    }
    const source = asBytes(this);
    const at = targetStart === undefined ? 0 : copyPosition(targetStart, 'targetStart');
    const start = sourceStart === undefined ? 0 : copyPosition(sourceStart, 'sourceStart');
    if (start > source.length)
      throw outOfRange('sourceStart', `>= 0 && <= ${source.length}`, start);
    const end = sourceEnd === undefined ? source.length : copyPosition(sourceEnd, 'sourceEnd');
    const count = Math.min(Math.min(end, source.length) - start, target.byteLength - at);
    if (count <= 0) return 0;
    copyBytes(source, start, count, asBytes(target), at);
    return count;
  },

  fill(value, offset, end, encoding) {
    return fill(this, value, offset, end, encoding);
  },

  swap16() {
    return swapWords(this, 16, native.swap16);
  },

  swap32() {
    return swapWords(this, 32, native.swap32);
  },

  swap64() {
    return swapWords(this, 64, native.swap64);
  },

  toJSON() {
    const { length } = this;
    if (length > LONGEST_ARRAY) throw outOfRange('buffer.length', `<= ${LONGEST_ARRAY}`, length);
    const data = new Array(length);
    for (let index = 0; index < data.length; index++) data[index] = this[index];
    return { type: 'Buffer', data };
  },
};

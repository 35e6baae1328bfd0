// Buffer's methods that search and compare.

import * as native from 'native:buffer';
import { encodingNumber, UTF8, UTF16LE } from '../encodings.js';
import { invalidArgType } from '../errors.js';
import { validateBuffer, validateInteger } from '../validators.js';
import { bytesOfText } from './allocation.js';
import { isBytes, knownEncoding, MAX_LENGTH, validateBytes } from './checks.js';

/** Up to this many bytes a loop beats a call into C++. */
const FEW_BYTES = 32;

const oneByte = new Uint8Array(1);

/**
 * @param {Uint8Array} first
 * @param {Uint8Array} second
 */
export function compareBytes(first, second) {
  const shared = Math.min(first.length, second.length);
  if (shared > FEW_BYTES) return native.compare(first, second);
  for (let index = 0; index < shared; index++) {
    if (first[index] !== second[index]) return first[index] < second[index] ? -1 : 1;
  }
  return Math.sign(first.length - second.length);
}

/** @type {(bytes: Uint8Array, start: number, end: number, byte: number) => number} */
function findByte(bytes, start, end, byte) {
  if (end - start > FEW_BYTES) return native.findByte(bytes, start, end, byte);
  for (let index = start; index < end; index++) {
    if (bytes[index] === byte) return index;
  }
  return -1;
}

/**
 * What to look for, as a byte, as bytes, or as a string that stands for its UTF-8.
 * @param {unknown} value
 * @param {unknown} encoding
 */
function toNeedle(value, encoding) {
  if (typeof value === 'number') return value & 0xff;
  if (typeof value === 'string') {
    const number = knownEncoding(encoding);
    if (number !== UTF8) return bytesOfText(value, number);
    return value.length === 1 && value.charCodeAt(0) < 0x80 ? value.charCodeAt(0) : value;
  }
  if (isBytes(value)) return value;
  throw invalidArgType('value', ['number', 'string', 'Buffer', 'Uint8Array'], value);
}

/**
 * @param {Uint8Array} bytes
 * @param {unknown} value
 * @param {any} from
 * @param {any} end
 * @param {unknown} encoding
 * @param {boolean} isForward
 */
function search(bytes, value, from, end, encoding, isForward) {
  validateBuffer(bytes, 'buffer');
  if (typeof from === 'string') [from, end, encoding] = [undefined, undefined, from];
  else if (typeof end === 'string') [end, encoding] = [undefined, end];

  const size = bytes.byteLength;
  let start = Math.trunc(+from);
  if (Number.isNaN(start)) start = isForward ? 0 : size;
  if (start < 0) start += size;
  const limit = typeof end === 'number' ? Math.min(Math.max(Math.trunc(end) || 0, 0), size) : size;

  let needle = toNeedle(value, encoding);
  if (typeof needle === 'number') {
    if (isForward) return findByte(bytes, Math.max(start, 0), limit, needle);
    oneByte[0] = needle;
    needle = oneByte;
  } else if (needle.length === 0) {
    return Math.min(Math.max(start, 0), limit);
  }

  let unit = 1;
  if (encoding !== undefined && needle !== oneByte && encodingNumber(encoding) === UTF16LE) {
    unit = 2;
    start -= start % 2;
    needle = /** @type {Uint8Array} */ (needle).subarray(0, needle.length - (needle.length % 2));
  }
  if (isForward) {
    return start >= limit ? -1 : native.findFirst(bytes, Math.max(start, 0), limit, needle, unit);
  }
  if (start < 0) return -1;
  const needleSize = typeof needle === 'string' ? native.decodedSize(needle, UTF8) : needle.length;
  return native.findLast(bytes, Math.min(start + needleSize, limit), needle, unit);
}

/** @type {Record<string, (this: Uint8Array, ...args: any[]) => unknown>} */
export const searchMethods = {
  indexOf(value, start, end, encoding) {
    return search(this, value, start, end, encoding, true);
  },

  lastIndexOf(value, start, end, encoding) {
    return search(this, value, start, end, encoding, false);
  },

  includes(value, start, end, encoding) {
    return search(this, value, start, end, encoding, true) !== -1;
  },

  equals(other) {
    validateBytes(other, 'otherBuffer');
    return this.length === other.length && compareBytes(this, other) === 0;
  },

  compare(target, ...range) {
    validateBytes(target, 'target');
    if (range.length === 0) return compareBytes(this, target);
    const [targetStart = 0, targetEnd = target.length, start = 0, end = this.length] = range;
    validateInteger(targetStart, 'targetStart', 0, MAX_LENGTH);
    validateInteger(targetEnd, 'targetEnd', 0, target.length);
    validateInteger(start, 'sourceStart', 0, MAX_LENGTH);
    validateInteger(end, 'sourceEnd', 0, this.length);
    return compareBytes(this.subarray(start, end), target.subarray(targetStart, targetEnd));
  },
};

// Where the memory of buffers comes from. Small ones share slabs, because an ArrayBuffer of its own
// costs each far more than its bytes do.

import * as native from 'native:buffer';
import { UTF8 } from '../encodings.js';
import { isFlagOn } from '../flags.js';

/** Buffer without the checks of its constructor: it takes what Uint8Array's takes. */
export class FastBuffer extends Uint8Array {}

/** What holds `poolSize`. Buffer takes its place, since programs set `Buffer.poolSize`. */
let settings = { poolSize: 64 * 1024 };

/** V8 keeps a typed array of up to this many bytes inside its own heap, which is cheapest. */
const LONGEST_IN_HEAP = 64;

/** Up to this length a loop beats a call into C++. */
const SHORT_TEXT = 24;

/** The most bytes that one unit of a string becomes, by encoding. */
const MOST_BYTES_PER_UNIT = [3, 1, 1, 2, 1, 1, 1];

let slab = new ArrayBuffer(0);
let slabBytes = new Uint8Array(slab);
let slabSize = 0;
let slabUsed = 0;

/** @param {object} owner */
export function exposePoolSize(owner) {
  settings = Object.assign(owner, settings);
}

/** @param {number} size */
function allocateMemory(size) {
  return isFlagOn('--zero-fill-buffers') ? new ArrayBuffer(size) : native.allocate(size);
}

function startSlab() {
  slabSize = settings.poolSize >>> 0;
  slab = allocateMemory(slabSize);
  native.forbidDetaching(slab);
  slabBytes = new Uint8Array(slab);
  slabUsed = 0;
}

/**
 * Hands out the slab's next bytes, and keeps what follows aligned.
 * @param {number} size
 */
function takeFromSlab(size) {
  const buffer = new FastBuffer(slab, slabUsed, size);
  slabUsed = (slabUsed + size + 7) & ~7;
  return buffer;
}

/**
 * A buffer with memory of its own, which is not cleared.
 * @param {number} size
 */
export function allocateUnpooled(size) {
  if (size <= LONGEST_IN_HEAP) return new FastBuffer(size);
  return new FastBuffer(allocateMemory(Math.trunc(size)));
}

/**
 * A buffer that is not cleared, and that may share its ArrayBuffer with others.
 * @param {number} size
 */
export function allocate(size) {
  if (size < 1 || size >= settings.poolSize >>> 1) return allocateUnpooled(size);
  if (size > slabSize - slabUsed) startSlab();
  return takeFromSlab(size | 0);
}

/**
 * Writes text as bytes, and returns how many.
 * @param {Uint8Array} bytes
 * @param {string} text
 * @param {number} start
 * @param {number} end
 * @param {number} encoding
 */
export function writeText(bytes, text, start, end, encoding) {
  const { length } = text;
  if (length <= SHORT_TEXT && encoding === UTF8 && length <= end - start) {
    let index = 0;
    for (; index < length; index++) {
      const code = text.charCodeAt(index);
      if (code > 0x7f) break;
      bytes[start + index] = code;
    }
    if (index === length) return length;
  }
  return native.writeText(bytes, text, start, end, encoding);
}

/**
 * @param {string} text
 * @param {number} encoding
 */
export function bytesOfText(text, encoding) {
  if (text.length === 0) return new FastBuffer(0);
  const pooledBelow = settings.poolSize >>> 1;
  let room = text.length * MOST_BYTES_PER_UNIT[encoding];
  if (room >= pooledBelow && text.length < pooledBelow) room = native.decodedSize(text, encoding);
  if (room >= pooledBelow) return new FastBuffer(native.decode(text, encoding));
  if (room > slabSize - slabUsed) startSlab();
  return takeFromSlab(writeText(slabBytes, text, slabUsed, slabUsed + room, encoding));
}

/** @param {ArrayLike<number>} values */
export function copyOf(values) {
  const buffer = allocate(values.length);
  buffer.set(values);
  return buffer;
}

// Random bytes, drawn from OpenSSL a page at a time: each call into it costs as much as 3 KB.

import { initialize } from 'native:hash';
import * as native from 'native:random';
import { moveBytes } from './bytes.js';
import { secretMaterial } from './key_material.js';

initialize();

const LARGEST_DRAW = 128;
const store = new Uint8Array(8192);
let used = store.length;

/**
 * Returns the offset in the store of `size` bytes that nothing else gets.
 * @param {number} size
 */
function draw(size) {
  if (used + size > store.length) {
    native.fillSync(store);
    used = 0;
  }
  used += size;
  return used - size;
}

/** @param {Uint8Array} bytes */
export function fillRandom(bytes) {
  if (bytes.length > LARGEST_DRAW) native.fillSync(bytes);
  else moveBytes(store, draw(bytes.length), bytes);
}

const storeView = new DataView(store.buffer);

/** A whole number below 2^48. */
export function random48Bits() {
  const at = draw(6);
  const number = storeView.getUint16(at) * 2 ** 32 + storeView.getUint32(at + 2);
  storeView.setUint16(at, 0);
  storeView.setUint32(at + 2, 0);
  return number;
}

const DIGITS = Uint8Array.from('0123456789abcdef', (digit) => digit.charCodeAt(0));
const DASH = 0x2d;
const uuid = new Uint8Array(16);

/** @type {(index: number) => number} */
const high = (index) => DIGITS[uuid[index] >> 4];
/** @type {(index: number) => number} */
const low = (index) => DIGITS[uuid[index] & 15];

/**
 * A UUID of RFC 9562: version 4 is all random, and version 7 starts with the time.
 * @param {4 | 7} version
 * @param {boolean} [isFresh] Whether to bypass the bytes that were drawn in advance.
 */
export function makeUuid(version, isFresh = false) {
  if (isFresh) native.fillSync(uuid);
  else fillRandom(uuid);
  if (version === 7) {
    for (let index = 5, time = Date.now(); index >= 0; index--, time = Math.floor(time / 256)) {
      uuid[index] = time % 256;
    }
  }
  uuid[6] = (uuid[6] & 0x0f) | (version << 4);
  uuid[8] = (uuid[8] & 0x3f) | 0x80;
  // One call makes a flat string; joining pieces would make a tree that its first use must flatten.
  // biome-ignore format: the rows follow the groups of a UUID.
  return String.fromCharCode(
    high(0), low(0), high(1), low(1), high(2), low(2), high(3), low(3), DASH,
    high(4), low(4), high(5), low(5), DASH,
    high(6), low(6), high(7), low(7), DASH,
    high(8), low(8), high(9), low(9), DASH,
    high(10), low(10), high(11), low(11), high(12), low(12),
    high(13), low(13), high(14), low(14), high(15), low(15),
  );
}

/** @param {number} size */
export function randomSecret(size) {
  const material = secretMaterial(new Uint8Array(size));
  fillRandom(material.bytes);
  return material;
}

// Random bytes, integers, UUIDs and primes.

import * as native from 'native:random';
import { FastBuffer } from '../buffer/globals.js';
import { codedError, invalidArgType, outOfRange } from '../errors.js';
import { nextTick } from '../loop/ticks.js';
import {
  validateBoolean,
  validateFunction,
  validateInt32,
  validateNumber,
  validateObject,
} from '../validators.js';
import { BYTE_TYPES, bigintToBytes, bytesToBigint, converting, isBytes } from './bytes.js';
import { fillRandom, makeUuid, random48Bits } from './entropy.js';

const MAX_SIZE = 2 ** 31 - 1;
/** In bytes. OpenSSL has no larger numbers. */
const BIGNUM_LIMIT = 2 ** 26;
const MAX_INT_RANGE = 2 ** 48 - 1;

/**
 * @param {unknown} count
 * @param {string} name
 * @param {number} elementSize
 * @param {number} limit
 */
function toByteCount(count, name, elementSize, limit) {
  validateNumber(count, name);
  const bytes = count * elementSize;
  if (!(bytes >= 0 && bytes <= limit)) throw outOfRange(name, `>= 0 && <= ${limit}`, bytes);
  return bytes >>> 0;
}

/** @type {(size: unknown, callback?: unknown) => any} */
export function randomBytes(size, callback) {
  const count = toByteCount(size, 'size', 1, MAX_SIZE);
  if (callback !== undefined) validateFunction(callback, 'callback');
  const bytes = new FastBuffer(count);
  if (callback !== undefined) return randomFill(bytes, callback);
  fillRandom(bytes);
  return bytes;
}

/**
 * The part of a buffer that `offset` and `size` name, both counted in its elements.
 * @param {any} buffer
 * @param {unknown} offset
 * @param {unknown} size
 */
function partOf(buffer, offset, size) {
  const elementSize = buffer.BYTES_PER_ELEMENT || 1;
  const total = buffer.byteLength;
  const start = toByteCount(offset, 'offset', elementSize, Math.min(total, MAX_SIZE));
  const count =
    size === undefined ? total - start : toByteCount(size, 'size', elementSize, MAX_SIZE);
  if (start + count > total) throw outOfRange('size + offset', `<= ${total}`, start + count);
  if (count === total && buffer instanceof Uint8Array) return buffer;
  if (!ArrayBuffer.isView(buffer)) return new Uint8Array(buffer, start, count);
  return new Uint8Array(buffer.buffer, buffer.byteOffset + start, count);
}

/** @param {unknown} buf */
function validateFillable(buf) {
  if (!isBytes(buf)) throw invalidArgType('buf', ['ArrayBuffer', 'ArrayBufferView'], buf);
}

/** @type {<T>(buf: T, offset?: unknown, size?: unknown) => T} */
export function randomFillSync(buf, offset = 0, size = undefined) {
  validateFillable(buf);
  fillRandom(partOf(buf, offset, size));
  return buf;
}

/** @type {(buf: unknown, offset: unknown, size?: unknown, callback?: unknown) => void} */
export function randomFill(buf, offset, size, callback) {
  validateFillable(buf);
  if (typeof offset === 'function') return randomFill(buf, 0, undefined, offset);
  if (typeof size === 'function') return randomFill(buf, offset, undefined, size);
  validateFunction(callback, 'callback');
  native.fill(
    partOf(buf, offset, size),
    converting(callback, () => buf),
  );
}

/** @type {(min: any, max?: any, callback?: unknown) => number | undefined} */
export function randomInt(min, max, callback) {
  const hasMin = max !== undefined && typeof max !== 'function';
  const low = hasMin ? min : 0;
  const high = hasMin ? max : min;
  const done = hasMin ? callback : max;
  if (done !== undefined) validateFunction(done, 'callback');
  if (!Number.isSafeInteger(low)) throw invalidArgType('min', 'a safe integer', low);
  if (!Number.isSafeInteger(high)) throw invalidArgType('max', 'a safe integer', high);
  if (high <= low) throw outOfRange('max', `greater than the value of "min" (${low})`, high);
  const range = high - low;
  if (range > MAX_INT_RANGE) {
    throw outOfRange(hasMin ? 'max - min' : 'max', `<= ${MAX_INT_RANGE}`, range);
  }

  // Each result gets an equal share of the numbers, and those that are left over are drawn again.
  const share = Math.floor(2 ** 48 / range);
  let offset = range;
  while (offset >= range) offset = Math.floor(random48Bits() / share);
  const result = low + offset;
  if (done === undefined) return result;
  nextTick(done, undefined, result);
}

/** @param {unknown} options */
function wantsFreshEntropy(options) {
  if (options === undefined) return false;
  validateObject(options, 'options');
  const { disableEntropyCache = false } = options;
  validateBoolean(disableEntropyCache, 'options.disableEntropyCache');
  return disableEntropyCache;
}

/** @param {unknown} [options] */
export function randomUUID(options) {
  return makeUuid(4, wantsFreshEntropy(options));
}

/** @param {unknown} [options] */
export function randomUUIDv7(options) {
  return makeUuid(7, wantsFreshEntropy(options));
}

/**
 * @param {unknown} value
 * @param {string} name
 */
function toBigNumber(value, name) {
  if (isBytes(value)) {
    if (value.byteLength < BIGNUM_LIMIT) return value;
    throw codedError(Error, 'ERR_OSSL_BN_BIGNUM_TOO_LONG', `Invalid ${name}: bignum too long`);
  }
  if (typeof value !== 'bigint') throw invalidArgType(name, [...BYTE_TYPES, 'bigint'], value);
  if (value < 0n) throw outOfRange(name, '>= 0', value);
  return bigintToBytes(value);
}

/**
 * @param {unknown} size
 * @param {unknown} options
 */
function primeSearch(size, options) {
  validateInt32(size, 'size', 1);
  validateObject(options, 'options');
  const { safe = false, bigint = false, add, rem } = options;
  validateBoolean(safe, 'options.safe');
  validateBoolean(bigint, 'options.bigint');
  const modulus = add === undefined ? undefined : toBigNumber(add, 'options.add');
  const remainder = rem === undefined ? undefined : toBigNumber(rem, 'options.rem');
  if (modulus !== undefined) native.checkPrimeConstraints(size, modulus, remainder);
  /** @type {Parameters<typeof native.generatePrimeSync>} */
  const args = [size, safe, modulus, remainder];
  return { args, convert: bigint ? bytesToBigint : (/** @type {ArrayBuffer} */ bytes) => bytes };
}

/** @type {(size: unknown, options: unknown, callback?: unknown) => void} */
export function generatePrime(size, options, callback) {
  if (typeof options === 'function') return generatePrime(size, {}, options);
  validateInt32(size, 'size', 1);
  validateFunction(callback, 'callback');
  const { args, convert } = primeSearch(size, options);
  native.generatePrime(...args, converting(callback, convert));
}

/** @type {(size: unknown, options?: unknown) => ArrayBuffer | bigint} */
export function generatePrimeSync(size, options = {}) {
  const { args, convert } = primeSearch(size, options);
  return convert(native.generatePrimeSync(...args));
}

/**
 * OpenSSL chooses the number of checks itself, for an error rate below 2^-128.
 * @param {unknown} options
 */
function validatePrimeChecks(options) {
  validateObject(options, 'options');
  if (options.checks !== undefined) validateInt32(options.checks, 'options.checks', 0);
}

/** @type {(candidate: unknown, options?: unknown, callback?: unknown) => void} */
export function checkPrime(candidate, options = {}, callback = undefined) {
  if (typeof options === 'function') return checkPrime(candidate, {}, options);
  const bytes = toBigNumber(candidate, 'candidate');
  validateFunction(callback, 'callback');
  validatePrimeChecks(options);
  native.isPrime(bytes, callback);
}

/** @type {(candidate: unknown, options?: unknown) => boolean} */
export function checkPrimeSync(candidate, options = {}) {
  const bytes = toBigNumber(candidate, 'candidate');
  validatePrimeChecks(options);
  return native.isPrimeSync(bytes);
}

// Hash, Hmac and the one-shot `hash`.

import * as native from 'native:hash';
import { FastBuffer } from '../buffer/globals.js';
import { BYTES, encodingNumber, HEX } from '../encodings.js';
import { codedError, invalidArgType, invalidArgValue, invalidThis } from '../errors.js';
import { validateObject, validateString, validateUint32 } from '../validators.js';
import { BYTE_TYPES, isBytes, outputEncoding, toUpdateData } from './bytes.js';
import { findDigest, finish, requireDigest, takeState, unsupportedDigest } from './digests.js';
import { warnOfDeprecation } from './errors.js';
import { toSecret } from './key_material.js';
import { absorbChunk, defineLazyTransform, kStreamOptions } from './lazy_transform.js';

/** @import { Digest } from './digests.js' */

const kState = Symbol('state');
const kDigest = Symbol('digest');
const kSize = Symbol('size');
const kStreamed = Symbol('streamed');

/**
 * @param {Digest} digest
 * @param {unknown} asked
 */
function outputSize(digest, asked) {
  if (asked !== undefined) {
    validateUint32(asked, 'options.outputLength');
    return asked;
  }
  if (!digest.isXof) return digest.size;
  warnOfDeprecation(
    'DEP0198',
    'Creating SHAKE128/256 digests without an explicit options.outputLength is deprecated.',
  );
  // The security strength of the function.
  return digest.size || (digest.id === findDigest('shake128')?.id ? 16 : 32);
}

/**
 * @param {any} hash
 * @returns {native.Hash}
 */
function runningState(hash) {
  const state = hash[kState];
  if (state) return state;
  if (state === undefined) throw invalidThis('Hash');
  throw codedError(Error, 'ERR_CRYPTO_HASH_FINALIZED', 'Digest already called');
}

/**
 * @param {any} hash
 * @param {native.Hash} state
 * @param {Digest} digest
 * @param {number} size
 * @param {unknown} options
 */
function setUp(hash, state, digest, size, options) {
  // The state itself refuses a size that the digest does not have.
  if (size !== digest.size && !digest.isXof) state.finish(size, BYTES);
  hash[kState] = state;
  hash[kDigest] = digest;
  hash[kSize] = size;
  hash[kStreamOptions] = options;
  return hash;
}

/**
 * @param {any} hash
 * @param {number} encoding
 */
function conclude(hash, encoding) {
  const state = runningState(hash);
  hash[kState] = null;
  return finish(state, hash[kSize], encoding);
}

/**
 * @param {object} hash
 * @param {unknown} algorithm
 * @param {any} options
 */
function startHash(hash, algorithm, options) {
  validateString(algorithm, 'algorithm');
  const digest = findDigest(algorithm);
  if (digest === undefined) throw unsupportedDigest(algorithm);
  const size = outputSize(digest, options?.outputLength);
  const state = takeState();
  state.begin(digest.id);
  return setUp(hash, state, digest, size, options);
}

/**
 * @param {object} hmac
 * @param {unknown} algorithm
 * @param {unknown} key
 * @param {any} options
 */
function startHmac(hmac, algorithm, key, options) {
  validateString(algorithm, 'hmac');
  const encoding = options?.encoding ?? undefined;
  if (encoding !== undefined) validateString(encoding, 'options.encoding');
  const secret = toSecret(key, encoding);
  const digest = requireDigest(algorithm);
  const state = takeState();
  state.begin(digest.id, secret);
  return setUp(hmac, state, digest, digest.size, options);
}

/** @type {(this: unknown, algorithm: unknown, options?: unknown) => object} */
export function Hash(algorithm, options) {
  warnOfDeprecation('DEP0179', 'crypto.Hash constructor is deprecated.');
  return startHash(this instanceof Hash ? this : new BlankHash(), algorithm, options);
}

/** @type {(this: unknown, algorithm: unknown, key: unknown, options?: unknown) => object} */
export function Hmac(algorithm, key, options) {
  warnOfDeprecation('DEP0181', 'crypto.Hmac constructor is deprecated.');
  return startHmac(this instanceof Hmac ? this : new BlankHmac(), algorithm, key, options);
}

/**
 * A constructor of empty objects of a class, which V8 makes faster than `Object.create` does.
 * @param {Function} Class
 * @returns {new () => object}
 */
function blankOf(Class) {
  function Blank() {}
  Blank.prototype = Class.prototype;
  return /** @type {any} */ (Blank);
}

const BlankHash = blankOf(Hash);
const BlankHmac = blankOf(Hmac);

/** @type {ThisType<any> & Record<string, (...args: any[]) => unknown>} */
const sharedMethods = {
  update(data, encoding) {
    // Decoding comes first: it can run a user's code, which may end this hash.
    const bytes = toUpdateData(data, encoding);
    runningState(this).update(bytes);
    return this;
  },

  _transform: absorbChunk,

  _flush(callback) {
    if (this[kState]) this[kStreamed] = conclude(this, BYTES);
    callback(null, this[kStreamed]);
  },
};

defineLazyTransform(Hash, {
  ...sharedMethods,

  /** @param {unknown} encoding */
  digest(encoding) {
    const number = outputEncoding(encoding);
    // A hash that has ended as a stream still answers once.
    const streamed = this[kStreamed];
    if (streamed === undefined) return conclude(this, number);
    this[kStreamed] = undefined;
    return number === BYTES ? new FastBuffer(streamed) : streamed.toString(encoding);
  },

  /** @param {any} options */
  copy(options) {
    const size = outputSize(this[kDigest], options?.outputLength);
    const source = runningState(this);
    const state = takeState();
    state.copyFrom(source);
    return setUp(new BlankHash(), state, this[kDigest], size, options);
  },
});

defineLazyTransform(Hmac, {
  ...sharedMethods,

  /** @param {unknown} encoding */
  digest(encoding) {
    const number = outputEncoding(encoding);
    if (this[kState] !== null) return conclude(this, number);
    return number === BYTES ? new FastBuffer(0) : '';
  },
});

/** @type {(algorithm: unknown, options?: unknown) => any} */
export function createHash(algorithm, options) {
  return startHash(new BlankHash(), algorithm, options);
}

/** @type {(algorithm: unknown, key: unknown, options?: unknown) => any} */
export function createHmac(algorithm, key, options) {
  return startHmac(new BlankHmac(), algorithm, key, options);
}

/** @param {unknown} encoding */
function oneShotEncoding(encoding = 'hex') {
  if (encoding === 'hex') return HEX;
  if (encoding === 'buffer') return BYTES;
  validateString(encoding, 'outputEncoding');
  const number = encoding.toLowerCase() === 'buffer' ? BYTES : encodingNumber(encoding);
  if (number === undefined) throw invalidArgValue('outputEncoding', encoding);
  return number;
}

/**
 * @param {unknown} algorithm
 * @param {unknown} input
 * @param {any} [options] Or the output's encoding.
 */
export function hash(algorithm, input, options) {
  validateString(algorithm, 'algorithm');
  if (typeof input !== 'string' && !ArrayBuffer.isView(input)) {
    throw invalidArgType('input', ['Buffer', 'TypedArray', 'DataView', 'string'], input);
  }
  const hasOptions = options !== undefined && typeof options !== 'string';
  if (hasOptions) validateObject(options, 'options');
  const encoding = oneShotEncoding(hasOptions ? options.outputEncoding : options);
  const digest = findDigest(algorithm);
  if (digest === undefined) {
    const message = `Digest method ${algorithm} is not supported`;
    throw codedError(Error, 'ERR_OSSL_EVP_UNSUPPORTED', message);
  }
  const size = outputSize(digest, hasOptions ? options.outputLength : undefined);
  if (size !== digest.size && !digest.isXof) {
    const message = `Output length ${size} is invalid for ${algorithm}, which does not support XOF`;
    throw codedError(Error, 'ERR_OSSL_EVP_NOT_XOF_OR_INVALID_LENGTH', message);
  }
  const state = takeState();
  state.begin(digest.id);
  state.update(input);
  return finish(state, size, encoding);
}

/** @type {(buf1: unknown, buf2: unknown) => boolean} */
export function timingSafeEqual(buf1, buf2) {
  if (!isBytes(buf1)) throw invalidArgType('buf1', BYTE_TYPES, buf1);
  if (!isBytes(buf2)) throw invalidArgType('buf2', BYTE_TYPES, buf2);
  return native.timingSafeEqual(buf1, buf2);
}

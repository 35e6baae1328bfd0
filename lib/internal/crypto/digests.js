// Digests by name, and the native states that compute them.

import { countNativeMemory } from './native_memory.js';
import * as native from 'native:hash';
import { FastBuffer } from '../buffer/globals.js';
import { BYTES } from '../encodings.js';
import { codedError } from '../errors.js';
import { moveBytes } from './bytes.js';

/** @typedef {{ id: number, size: number, isXof: boolean }} Digest */

native.initialize();

/** @type {Map<string, Digest>} */
const digests = new Map();

/**
 * @param {string} name
 * @returns {Digest | undefined}
 */
export function findDigest(name) {
  const known = digests.get(name);
  if (known !== undefined) return known;
  // DSS1 is an old name for SHA-1.
  const found = native.findDigest(/^dss1$/i.test(name) ? 'sha1' : name);
  if (found === undefined) return undefined;
  const digest = { id: found[0], size: found[1], isXof: found[2] };
  digests.set(name, digest);
  return digest;
}

/** Adds old digests and ciphers, such as MD4 and RC4, for the whole process. */
export const loadLegacyAlgorithms = () => native.loadLegacyProvider();

/**
 * Programs tell by its code that a digest needs `--openssl-legacy-provider`, and pick another.
 * @param {string} name
 */
export function unsupportedDigest(name) {
  const message = 'Digest method not supported';
  if (!/^(rsa-)?(md4|mdc2|whirlpool)$/i.test(name)) return new Error(message);
  return codedError(
    Error,
    'ERR_OSSL_EVP_UNSUPPORTED',
    `${message} without --openssl-legacy-provider`,
  );
}

/**
 * @param {string} name
 * @param {string} [role]
 */
export function requireDigest(name, role = 'digest') {
  const digest = findDigest(name);
  if (digest !== undefined) return digest;
  throw codedError(TypeError, 'ERR_CRYPTO_INVALID_DIGEST', `Invalid ${role}: ${name}`);
}

/**
 * The names that can be used, sorted, and once each whatever their case.
 * @param {string[]} names The first spelling of a name is the one that is kept.
 * @param {(name: string) => unknown} isUsable
 */
export function listNames(names, isUsable) {
  const spellings = new Map(names.toReversed().map((name) => [name.toLowerCase(), name]));
  return [...spellings.values()].filter(isUsable).sort();
}

/** @type {string[] | undefined} */
let digestNames;

export function getHashes() {
  const spell = (/** @type {string} */ name) => (name.includes('RSA') ? name : name.toLowerCase());
  digestNames ??= listNames(
    native.digestNames().map(spell),
    (name) => name !== 'null' && findDigest(name),
  );
  return digestNames.slice();
}

// Making a native state costs more than hashing a short message, so finished ones are used again.
/** @type {native.Hash[]} */
const spareStates = [];
const MAX_SPARE_STATES = 8;

export function takeState() {
  if (spareStates.length === 0) countNativeMemory(0.25);
  return spareStates.pop() ?? native.createHash();
}

// V8 keeps a typed array of up to 64 bytes in its own heap, which is several times cheaper than an
// ArrayBuffer, but C++ cannot write there. So a digest passes through one of these.
/** @type {Uint8Array[]} */
const transitsBySize = [];

/**
 * Ends a computation. The state must not be used afterwards.
 * @param {native.Hash} state
 * @param {number} size
 * @param {number} encoding
 * @returns {any} A string, or for `BYTES` a Buffer.
 */
export function finish(state, size, encoding) {
  let result;
  if (encoding !== BYTES) {
    result = state.finish(size, encoding);
  } else if (size <= 64) {
    transitsBySize[size] ??= new Uint8Array(new ArrayBuffer(size));
    state.finishInto(transitsBySize[size]);
    result = new FastBuffer(size);
    moveBytes(transitsBySize[size], 0, result);
  } else {
    result = new FastBuffer(/** @type {ArrayBuffer} */ (state.finish(size, BYTES)));
  }
  if (spareStates.length < MAX_SPARE_STATES) spareStates.push(state);
  return result;
}

// pbkdf2, scrypt, hkdf and argon2.

import * as native from 'native:kdf';
import { codedError, invalidArgType, outOfRange } from '../errors.js';
import {
  validateFunction,
  validateInt32,
  validateInteger,
  validateObject,
  validateOneOf,
  validateString,
  validateUint32,
} from '../validators.js';
import { BYTE_TYPES, converting, isBytes, NO_BYTES, sizeOf, toData, toOutput } from './bytes.js';
import { requireDigest } from './digests.js';
import { incompatibleOptions } from './errors.js';
import { materialOf, toSecret } from './key_material.js';

const MAX_HKDF_INFO = 1024;

/** @type {(...args: unknown[]) => Parameters<typeof native.pbkdf2Sync>} */
function pbkdf2Arguments(password, salt, iterations, keylen, digest) {
  validateString(digest, 'digest');
  const [secret, seasoning] = [toData(password, 'password'), toData(salt, 'salt')];
  validateInt32(iterations, 'iterations', 1);
  validateInt32(keylen, 'keylen', 0);
  return [requireDigest(digest).id, secret, seasoning, iterations, keylen];
}

/** @type {(...args: unknown[]) => void} */
export function pbkdf2(password, salt, iterations, keylen, digest, callback) {
  const name = typeof digest === 'function' ? undefined : digest;
  const args = pbkdf2Arguments(password, salt, iterations, keylen, name);
  validateFunction(callback, 'callback');
  native.pbkdf2(...args, converting(callback, toOutput));
}

/** @type {(...args: unknown[]) => Uint8Array} */
export function pbkdf2Sync(password, salt, iterations, keylen, digest) {
  return toOutput(
    native.pbkdf2Sync(...pbkdf2Arguments(password, salt, iterations, keylen, digest)),
  );
}

/**
 * An option of scrypt that has two names. Zero asks for the default.
 * @param {any} options
 * @param {string} short
 * @param {string} long
 * @param {number} byDefault
 */
function scryptOption(options, short, long, byDefault) {
  const [first, second] = [options?.[short], options?.[long]];
  if (first !== undefined && second !== undefined) throw incompatibleOptions(short, long);
  if (first !== undefined) validateUint32(first, short);
  if (second !== undefined) validateUint32(second, long);
  return first || second || byDefault;
}

/** @type {(...args: any[]) => Parameters<typeof native.scryptSync>} */
function scryptArguments(password, salt, keylen, options) {
  const [secret, seasoning] = [toData(password, 'password'), toData(salt, 'salt')];
  validateInt32(keylen, 'keylen', 0);
  const maxmem = options?.maxmem;
  if (maxmem !== undefined) validateInteger(maxmem, 'maxmem', 0);
  const cost = {
    N: scryptOption(options, 'N', 'cost', 16384),
    r: scryptOption(options, 'r', 'blockSize', 8),
    p: scryptOption(options, 'p', 'parallelization', 1),
    maxmem: maxmem || 32 * 2 ** 20,
  };
  native.checkScrypt(cost);
  return [secret, seasoning, cost, keylen];
}

/** @type {(...args: unknown[]) => void} */
export function scrypt(password, salt, keylen, options, callback = undefined) {
  const done = callback === undefined ? options : callback;
  const args = scryptArguments(password, salt, keylen, done === options ? undefined : options);
  validateFunction(done, 'callback');
  native.scrypt(...args, converting(done, toOutput));
}

/** @type {(...args: unknown[]) => Uint8Array} */
export function scryptSync(password, salt, keylen, options = undefined) {
  return toOutput(native.scryptSync(...scryptArguments(password, salt, keylen, options)));
}

/** @type {(...args: unknown[]) => Parameters<typeof native.hkdfSync>} */
function hkdfArguments(digest, ikm, salt, info, length) {
  validateString(digest, 'digest');
  if (typeof ikm !== 'string' && !isBytes(ikm) && materialOf(ikm) === undefined) {
    throw invalidArgType('ikm', ['string', 'SecretKeyObject', ...BYTE_TYPES], ikm);
  }
  const [key, seasoning, context] = [toSecret(ikm), toData(salt, 'salt'), toData(info, 'info')];
  validateInteger(length, 'length', 0);
  if (sizeOf(context) > MAX_HKDF_INFO) {
    throw outOfRange('info', `must not contain more than ${MAX_HKDF_INFO} bytes`, sizeOf(context));
  }
  const { id, size } = requireDigest(digest);
  if (length > 255 * size) {
    throw codedError(RangeError, 'ERR_CRYPTO_INVALID_KEYLEN', 'Invalid key length');
  }
  return [id, key, seasoning, context, length];
}

/** @type {(...args: unknown[]) => void} */
export function hkdf(digest, ikm, salt, info, length, callback) {
  const args = hkdfArguments(digest, ikm, salt, info, length);
  validateFunction(callback, 'callback');
  native.hkdf(...args, callback);
}

/** @type {(...args: unknown[]) => ArrayBuffer} */
export function hkdfSync(digest, ikm, salt, info, length) {
  return native.hkdfSync(...hkdfArguments(digest, ikm, salt, info, length));
}

/** @type {(...args: unknown[]) => Parameters<typeof native.argon2Sync>} */
function argon2Arguments(algorithm, parameters) {
  validateString(algorithm, 'algorithm');
  validateOneOf(algorithm, 'algorithm', ['argon2d', 'argon2i', 'argon2id']);
  validateObject(parameters, 'parameters');
  const { parallelism, tagLength, memory, passes } = parameters;
  const { secret = NO_BYTES, associatedData = NO_BYTES } = parameters;
  const message = toData(parameters.message, 'parameters.message');
  const nonce = toData(parameters.nonce, 'parameters.nonce');
  validateUint32(sizeOf(nonce), 'parameters.nonce.byteLength', 8);
  validateInteger(parallelism, 'parameters.parallelism', 1, 2 ** 24 - 1);
  validateUint32(tagLength, 'parameters.tagLength', 4);
  validateUint32(memory, 'parameters.memory', 8 * parallelism);
  validateUint32(passes, 'parameters.passes', 1);
  return [
    algorithm,
    message,
    nonce,
    toData(secret, 'parameters.secret'),
    toData(associatedData, 'parameters.associatedData'),
    parallelism,
    memory,
    passes,
    tagLength,
  ];
}

/** @type {(...args: unknown[]) => void} */
export function argon2(algorithm, parameters, callback) {
  const args = argon2Arguments(algorithm, parameters);
  validateFunction(callback, 'callback');
  native.argon2(...args, converting(callback, toOutput));
}

/** @type {(...args: unknown[]) => Uint8Array} */
export function argon2Sync(algorithm, parameters) {
  return toOutput(native.argon2Sync(...argon2Arguments(algorithm, parameters)));
}

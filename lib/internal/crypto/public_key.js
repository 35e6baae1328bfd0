// RSA encryption, key agreement and key encapsulation.

import defer * as native from 'native:public_key';
import { codedError, invalidArgValue } from '../errors.js';
import { validateFunction, validateObject, validateString } from '../validators.js';
import { converting, toData, toOutput, viewOf } from './bytes.js';
import { constants } from './constants.js';
import { findDigest } from './digests.js';
import { operationFailed } from './errors.js';
import { toKey } from './key_import.js';

/** @import { Callback } from './types.js' */

/** Numbered as in src/bindings/crypto/public_key_binding.cc. */
export const RSA_OPERATIONS = {
  publicEncrypt: 0,
  privateDecrypt: 1,
  privateEncrypt: 2,
  publicDecrypt: 3,
};

const { RSA_PKCS1_OAEP_PADDING, RSA_PKCS1_PADDING } = constants;

/** @type {(options: any, name: string) => string | undefined} */
function digestOption(options, name) {
  const digest = options[name];
  if (digest === undefined) return undefined;
  validateString(digest, `key.${name}`);
  if (findDigest(digest)) return digest;
  throw codedError(Error, 'ERR_OSSL_EVP_INVALID_DIGEST', 'Invalid digest used');
}

/**
 * @param {number} operation
 * @param {'public' | 'private'} keyType
 * @param {number} defaultPadding
 * @returns {(key: any, buffer: unknown) => Uint8Array}
 */
function rsaFunction(operation, keyType, defaultPadding) {
  return (key, buffer) => {
    const options = key ?? {};
    const { oaepLabel, encoding } = options;
    const padding = options.padding || defaultPadding;
    const label =
      oaepLabel === undefined ? undefined : toData(oaepLabel, 'key.oaepLabel', encoding);
    const oaep = [
      { name: 'digest', text: digestOption(options, 'oaepHash') },
      { name: 'mgf1-digest', text: digestOption(options, 'mgf1Hash') },
      { name: 'oaep-label', bytes: label === undefined ? undefined : viewOf(label) },
    ];
    const settings = padding === RSA_PKCS1_OAEP_PADDING ? oaep : [];
    const { handle } = toKey(key, keyType);
    const data = toData(buffer, 'buffer', encoding);
    return toOutput(native.applyRsaSync(handle, operation, padding, settings, data));
  };
}

export const publicEncrypt = rsaFunction(
  RSA_OPERATIONS.publicEncrypt,
  'public',
  RSA_PKCS1_OAEP_PADDING,
);
export const privateDecrypt = rsaFunction(
  RSA_OPERATIONS.privateDecrypt,
  'private',
  RSA_PKCS1_OAEP_PADDING,
);
export const privateEncrypt = rsaFunction(
  RSA_OPERATIONS.privateEncrypt,
  'private',
  RSA_PKCS1_PADDING,
);
export const publicDecrypt = rsaFunction(RSA_OPERATIONS.publicDecrypt, 'public', RSA_PKCS1_PADDING);

/** @type {(options: unknown, callback?: any) => Uint8Array | undefined} */
export function diffieHellman(options, callback) {
  validateObject(options, 'options');
  if (callback !== undefined) validateFunction(callback, 'callback');
  for (const name of ['privateKey', 'publicKey']) {
    if (options[name] === undefined) throw invalidArgValue(`options.${name}`, undefined);
  }
  const own = toKey(options.privateKey, 'private', 'options.privateKey');
  const peer = toKey(options.publicKey, 'public', 'options.publicKey');
  if (own.kind !== peer.kind || !['dh', 'ec', 'x25519', 'x448'].includes(own.kind)) {
    const message = `Incompatible key types for Diffie-Hellman: ${own.kind} and ${peer.kind}`;
    throw codedError(Error, 'ERR_CRYPTO_INCOMPATIBLE_KEY', message);
  }
  if (callback === undefined) return toOutput(native.agreeSync(own.handle, peer.handle));
  native.agree(own.handle, peer.handle, converting(callback, toOutput));
}

/**
 * Runs an operation now, or later if there is a callback, and gives any failure the same error.
 * @template T
 * @param {string} name
 * @param {any} callback
 * @param {() => T} now
 * @param {(done: Callback<T>) => void} later
 * @param {(value: T) => unknown} convert
 */
function runKem(name, callback, now, later, convert) {
  const failed = (/** @type {unknown} */ cause) =>
    Object.assign(operationFailed(`${name} failed`), { cause });
  if (callback !== undefined) {
    validateFunction(callback, 'callback');
    return later(converting((error, value) => callback(error && failed(error), value), convert));
  }
  try {
    return convert(now());
  } catch (error) {
    throw failed(error);
  }
}

/** @type {(key: unknown, callback?: unknown) => unknown} */
export function encapsulate(key, callback) {
  const { handle } = toKey(key, 'public');
  return runKem(
    'Encapsulation',
    callback,
    () => native.encapsulateSync(handle),
    (done) => native.encapsulate(handle, done),
    ([sharedKey, ciphertext]) => ({
      sharedKey: toOutput(sharedKey),
      ciphertext: toOutput(ciphertext),
    }),
  );
}

/** @type {(key: unknown, ciphertext: unknown, callback?: unknown) => unknown} */
export function decapsulate(key, ciphertext, callback) {
  const { handle } = toKey(key, 'private');
  const data = toData(ciphertext, 'ciphertext');
  return runKem(
    'Decapsulation',
    callback,
    () => native.decapsulateSync(handle, data),
    (done) => native.decapsulate(handle, data, done),
    toOutput,
  );
}

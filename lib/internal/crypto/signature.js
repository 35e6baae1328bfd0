// Sign, Verify and their one-shot forms.

import defer * as native from 'native:public_key';
import stream from '../../stream.js';
import { BYTES } from '../encodings.js';
import { codedError, invalidArgType, invalidArgValue } from '../errors.js';
import { validateFunction, validateString } from '../validators.js';
import {
  BYTE_TYPES,
  converting,
  isBytes,
  toData,
  toOutput,
  toUpdateData,
  viewOf,
} from './bytes.js';
import { constants } from './constants.js';
import { findDigest, finish, requireDigest, takeState } from './digests.js';
import { operationFailed } from './errors.js';
import { toKey } from './key_import.js';
import { absorbChunk } from './lazy_transform.js';

/** @import { AsymmetricMaterial } from './types.js' */

const { Writable } = /** @type {any} */ (stream);
const kState = Symbol('state');
const kDigest = Symbol('digest');

/** The kinds of key that sign a whole message rather than its digest, and that take a context. */
const SIGNS_MESSAGES = /^(ed|ml-dsa|slh-dsa)/;

/** @type {(options: any, name: string) => number | undefined} */
function integerOption(options, name) {
  const value = options[name];
  if (value === undefined || (typeof value === 'number' && (value | 0) === value)) return value;
  throw invalidArgValue(`options.${name}`, value);
}

/**
 * @param {any} options The key as it was given, which may carry options.
 * @param {AsymmetricMaterial} material
 * @param {number | undefined} digest
 * @param {boolean} isDigested
 * @returns {native.SignatureScheme}
 */
function schemeOf(options, { kind }, digest, isDigested) {
  const { dsaEncoding = 'der', context } = options;
  if (dsaEncoding !== 'der' && dsaEncoding !== 'ieee-p1363') {
    throw invalidArgValue('options.dsaEncoding', dsaEncoding);
  }
  if (context !== undefined) {
    if (!isBytes(context)) throw invalidArgType('options.context', BYTE_TYPES, context);
    if (context.byteLength > 0 && !SIGNS_MESSAGES.test(kind)) {
      throw operationFailed('Context parameter is unsupported');
    }
  }
  const padding = integerOption(options, 'padding');
  // The same number asks a signer for the longest salt, and a verifier to accept any.
  const anySalt =
    padding === constants.RSA_PKCS1_PSS_PADDING && kind === 'rsa'
      ? constants.RSA_PSS_SALTLEN_MAX_SIGN
      : undefined;
  return {
    digest,
    isDigested,
    padding,
    saltLength: integerOption(options, 'saltLength') ?? anySalt,
    isConcatenated: dsaEncoding === 'ieee-p1363',
    context,
  };
}

/** @param {unknown} key */
function requireSigningKey(key) {
  if (!key) throw codedError(Error, 'ERR_CRYPTO_SIGN_KEY_REQUIRED', 'No key provided to sign');
  return toKey(key, 'private');
}

/** @type {(self: any, algorithm: unknown, options: unknown) => void} */
function start(self, algorithm, options) {
  validateString(algorithm, 'algorithm');
  const digest = findDigest(algorithm);
  if (digest === undefined)
    throw codedError(TypeError, 'ERR_CRYPTO_INVALID_DIGEST', 'Invalid digest');
  self[kDigest] = digest;
  self[kState] = takeState();
  self[kState].begin(digest.id);
  Writable.call(self, options);
}

/** @param {any} self */
function runningState(self) {
  if (self[kState]) return self[kState];
  throw codedError(Error, 'ERR_CRYPTO_INVALID_STATE', 'Not initialised');
}

/**
 * Ends the message, and returns what signing or verifying it takes.
 * @param {any} self
 * @param {unknown} key
 * @param {AsymmetricMaterial} material
 * @returns {Parameters<typeof native.signSync>}
 */
function conclude(self, key, material) {
  const { id, size } = self[kDigest];
  const scheme = schemeOf(key, material, id, true);
  const state = runningState(self);
  if (SIGNS_MESSAGES.test(material.kind)) {
    throw codedError(Error, 'ERR_CRYPTO_UNSUPPORTED_OPERATION', 'Unsupported crypto operation');
  }
  self[kState] = null;
  return [material.handle, scheme, finish(state, size, BYTES)];
}

/** @type {(this: unknown, algorithm: unknown, options?: unknown) => any} */
export function Sign(algorithm, options) {
  if (!(this instanceof Sign)) return createSign(algorithm, options);
  start(this, algorithm, options);
}

/** @type {(this: unknown, algorithm: unknown, options?: unknown) => any} */
export function Verify(algorithm, options) {
  if (!(this instanceof Verify)) return createVerify(algorithm, options);
  start(this, algorithm, options);
}

for (const Class of [Sign, Verify]) {
  Object.setPrototypeOf(Class, Writable);
  Object.setPrototypeOf(Class.prototype, Writable.prototype);
  Object.assign(Class.prototype, {
    _write: absorbChunk,

    /** @type {(this: object, data: unknown, encoding?: unknown) => object} */
    update(data, encoding) {
      const bytes = toUpdateData(data, encoding);
      runningState(this).update(bytes);
      return this;
    },
  });
}

/** @type {(this: object, key: unknown, encoding?: unknown) => unknown} */
Sign.prototype.sign = function sign(key, encoding) {
  return toOutput(native.signSync(...conclude(this, key, requireSigningKey(key))), encoding);
};

/** @type {(this: object, key: unknown, signature: unknown, encoding?: unknown) => boolean} */
Verify.prototype.verify = function verify(key, signature, encoding) {
  const material = toKey(key, 'public');
  const bytes = viewOf(toData(signature, 'signature', encoding));
  return native.verifySync(...conclude(this, key, material), bytes);
};

/** @type {(algorithm: unknown, options?: unknown) => any} */
export function createSign(algorithm, options) {
  return new /** @type {any} */ (Sign)(algorithm, options);
}

/** @type {(algorithm: unknown, options?: unknown) => any} */
export function createVerify(algorithm, options) {
  return new /** @type {any} */ (Verify)(algorithm, options);
}

/** @param {unknown} algorithm */
function optionalDigest(algorithm) {
  if (algorithm === undefined || algorithm === null) return undefined;
  validateString(algorithm, 'algorithm');
  return requireDigest(algorithm).id;
}

/** @type {(algorithm: unknown, data: unknown, key: unknown, callback?: any) => unknown} */
export function sign(algorithm, data, key, callback) {
  const digest = optionalDigest(algorithm);
  if (callback !== undefined) validateFunction(callback, 'callback');
  const message = toData(data, 'data');
  const material = requireSigningKey(key);
  const scheme = schemeOf(key, material, digest, false);
  if (callback === undefined) return toOutput(native.signSync(material.handle, scheme, message));
  native.sign(material.handle, scheme, message, converting(callback, toOutput));
}

/** @type {(algorithm: unknown, data: unknown, key: unknown, signature: unknown, callback?: any) => unknown} */
export function verify(algorithm, data, key, signature, callback) {
  const digest = optionalDigest(algorithm);
  if (callback !== undefined) validateFunction(callback, 'callback');
  const message = toData(data, 'data');
  if (!isBytes(signature)) throw invalidArgType('signature', BYTE_TYPES, signature);
  const material = toKey(key, 'public');
  const scheme = schemeOf(key, material, digest, false);
  if (callback === undefined) return native.verifySync(material.handle, scheme, message, signature);
  native.verify(material.handle, scheme, message, signature, callback);
}

// DiffieHellman and DiffieHellmanGroup.

import defer * as native from 'native:groups';
import defer * as keys from 'native:key';
import { encodingNumber } from '../encodings.js';
import { codedError, invalidArgType } from '../errors.js';
import { validateInt32, validateString } from '../validators.js';
import {
  BYTE_TYPES,
  bigintToBytes,
  bytesToBigint,
  isBytes,
  toData,
  toOutput,
  viewOf,
} from './bytes.js';

const kNumbers = Symbol('numbers');

/**
 * A copy of a big-endian number, without leading zeros.
 * @type {(value: unknown, name: string, encoding: unknown) => ArrayBuffer}
 */
function toNumber(value, name, encoding) {
  const bytes = viewOf(toData(value, name, encoding));
  const start = bytes.findIndex((byte) => byte !== 0);
  return keys.protect(bytes.subarray(start === -1 ? bytes.length : start));
}

/** @type {(value: unknown, name: string) => void} */
function validateNumberLike(value, name) {
  if (typeof value === 'number') validateInt32(value, name);
  else if (typeof value !== 'string' && !isBytes(value)) {
    throw invalidArgType(name, ['number', 'string', ...BYTE_TYPES], value);
  }
}

/** @type {(self: any, prime: ArrayBuffer, generator: ArrayBuffer) => void} */
function setGroup(self, prime, generator) {
  Object.defineProperty(self, kNumbers, { value: { prime, generator } });
  /** @type {number | undefined} */
  let faults;
  // Testing the prime takes far longer than an agreement, and few programs ask.
  const get = () => {
    faults ??= native.dhFaults(prime, generator);
    return faults;
  };
  Object.defineProperty(self, 'verifyError', { get, enumerable: true });
}

/** @type {(this: unknown, sizeOrKey: any, keyEncoding?: any, generator?: any, encoding?: any) => any} */
export function DiffieHellman(sizeOrKey, keyEncoding, generator, encoding) {
  if (!(this instanceof DiffieHellman)) {
    return createDiffieHellman(sizeOrKey, keyEncoding, generator, encoding);
  }
  validateNumberLike(sizeOrKey, 'sizeOrKey');
  if (keyEncoding && keyEncoding !== 'buffer' && encodingNumber(keyEncoding) === undefined) {
    return DiffieHellman.call(this, sizeOrKey, undefined, keyEncoding, generator);
  }
  const given = generator || 2;
  validateNumberLike(given, 'generator');
  const base =
    typeof given === 'number'
      ? BigInt(given)
      : bytesToBigint(toNumber(given, 'generator', encoding));
  if (base < 2n) native.rejectGenerator();

  const prime =
    typeof sizeOrKey === 'number'
      ? native.generateDhPrime(sizeOrKey, Number(base))
      : toNumber(sizeOrKey, 'sizeOrKey', keyEncoding || undefined);
  if (typeof given !== 'number' && base >= bytesToBigint(prime)) native.rejectGenerator();
  setGroup(this, prime, keys.protect(bigintToBytes(base)));
}

/** @type {(this: unknown, name: unknown) => any} */
export function DiffieHellmanGroup(name) {
  if (!(this instanceof DiffieHellmanGroup)) return createDiffieHellmanGroup(name);
  validateString(name, 'name');
  setGroup(this, native.namedPrime(name.toLowerCase()), Uint8Array.of(2).buffer);
}

/** @type {(sizeOrKey: unknown, keyEncoding?: unknown, generator?: unknown, encoding?: unknown) => any} */
export function createDiffieHellman(sizeOrKey, keyEncoding, generator, encoding) {
  return new /** @type {any} */ (DiffieHellman)(sizeOrKey, keyEncoding, generator, encoding);
}

/** @type {(name: unknown) => any} */
export function createDiffieHellmanGroup(name) {
  return new /** @type {any} */ (DiffieHellmanGroup)(name);
}

export const getDiffieHellman = createDiffieHellmanGroup;

/** @type {(self: any, type: 'public' | 'private') => ArrayBuffer} */
function keyOf(self, type) {
  const key = self[kNumbers][type];
  if (key !== undefined) return key;
  const message = `No ${type} key - did you forget to generate one?`;
  throw codedError(Error, 'ERR_CRYPTO_INVALID_STATE', message);
}

/** @type {ThisType<any> & Record<string, (...args: any[]) => unknown>} */
const sharedMethods = {
  generateKeys(encoding) {
    const numbers = this[kNumbers];
    [numbers.private, numbers.public] = native.dhKeyPair(
      numbers.prime,
      numbers.generator,
      numbers.private,
    );
    return toOutput(numbers.public.slice(), encoding);
  },

  computeSecret(key, inputEncoding, outputEncoding) {
    const peer = toData(key, 'key', inputEncoding);
    const { prime, generator } = this[kNumbers];
    return toOutput(
      native.dhSecret(prime, generator, keyOf(this, 'private'), peer),
      outputEncoding,
    );
  },

  getPrime(encoding) {
    return toOutput(this[kNumbers].prime.slice(), encoding);
  },

  getGenerator(encoding) {
    return toOutput(this[kNumbers].generator.slice(), encoding);
  },

  getPublicKey(encoding) {
    return toOutput(keyOf(this, 'public').slice(), encoding);
  },

  getPrivateKey(encoding) {
    return toOutput(keys.protect(keyOf(this, 'private')), encoding);
  },
};

/** @type {ThisType<any> & Record<string, (...args: any[]) => unknown>} */
const setters = {
  setPublicKey(key, encoding) {
    this[kNumbers].public = keys.protect(viewOf(toData(key, 'key', encoding)));
    return this;
  },

  setPrivateKey(key, encoding) {
    this[kNumbers].private = toNumber(key, 'key', encoding);
    return this;
  },
};

Object.assign(DiffieHellmanGroup.prototype, sharedMethods);
Object.assign(DiffieHellman.prototype, sharedMethods, setters);

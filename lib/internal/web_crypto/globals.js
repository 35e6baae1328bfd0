import { fillRandom, makeUuid } from '../crypto/entropy.js';
import { illegalConstructor, invalidThis, missingArgs } from '../errors.js';
import defer * as exceptions from '../events/dom_exception.js';
import { typeMismatch } from './errors.js';
import { defineInterface } from './interface.js';
import defer * as subtleCrypto from './subtle.js';

const LARGEST_REQUEST = 65536;
const typedArrayName = /** @type {(this: unknown) => string | undefined} */ (
  Object.getOwnPropertyDescriptor(Object.getPrototypeOf(Int8Array.prototype), Symbol.toStringTag)
    ?.get
);

/** @param {unknown} receiver */
function validateThis(receiver) {
  if (receiver !== crypto) throw invalidThis('Crypto');
}

export class Crypto {
  constructor() {
    throw illegalConstructor();
  }

  get subtle() {
    validateThis(this);
    return subtleCrypto.subtle;
  }

  /** @param {any} array */
  getRandomValues(array) {
    validateThis(this);

    if (arguments.length === 0) throw missingArgs('array');
    const type = typedArrayName.call(array);
    if (type === undefined || type.startsWith('Float')) {
      throw typeMismatch('The data argument must be an integer-type TypedArray');
    }
    const { byteLength } = array;
    if (byteLength > LARGEST_REQUEST) {
      throw new exceptions.QuotaExceededError('The requested length exceeds 65,536 bytes');
    }
    fillRandom(
      type === 'Uint8Array' ? array : new Uint8Array(array.buffer, array.byteOffset, byteLength),
    );
    return array;
  }

  randomUUID() {
    validateThis(this);
    return makeUuid(4);
  }
}

defineInterface(Crypto);

/** @type {Crypto} */
export const crypto = Object.create(Crypto.prototype);

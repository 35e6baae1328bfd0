// Symmetric ciphers by name.

import defer * as native from 'native:cipher';
import { codedError, invalidArgType } from '../errors.js';
import { validateInt32, validateObject } from '../validators.js';
import { listNames } from './digests.js';

/** @typedef {native.Cipher & { modeName: string }} Cipher */

/** By OpenSSL's EVP_CIPH_*_MODE. */
const MODES = new Map([
  ...['stream', 'ecb', 'cbc', 'cfb', 'ofb', 'ctr', 'gcm', 'ccm'].entries(),
  [0x10001, 'xts'],
  [0x10002, 'wrap'],
  [0x10003, 'ocb'],
  [0x10004, 'siv'],
  [0x10005, 'gcm-siv'],
]);

/** @type {Map<string, Cipher>} */
const ciphers = new Map();

/** @param {string} name */
function findCipher(name) {
  const known = ciphers.get(name);
  if (known !== undefined) return known;
  // The others are the parts of TLS that join encryption and MAC, and no encryption at all.
  const found = /hmac|^null$/i.test(name) ? undefined : native.findCipher(name);
  if (found === undefined) return undefined;
  const cipher = { ...found, modeName: MODES.get(found.mode) ?? 'stream' };
  ciphers.set(name, cipher);
  return cipher;
}

/** @param {string} name */
export function requireCipher(name) {
  const cipher = findCipher(name);
  if (cipher === undefined) throw codedError(Error, 'ERR_CRYPTO_UNKNOWN_CIPHER', 'Unknown cipher');
  return cipher;
}

/** @type {string[] | undefined} */
let cipherNames;

export function getCiphers() {
  cipherNames ??= listNames(
    native.cipherNames().map((name) => name.toLowerCase()),
    findCipher,
  );
  return cipherNames.slice();
}

/** @type {(nameOrNid: unknown, options?: unknown) => object | undefined} */
export function getCipherInfo(nameOrNid, options = {}) {
  if (typeof nameOrNid === 'number') validateInt32(nameOrNid, 'nameOrNid');
  else if (typeof nameOrNid !== 'string') {
    throw invalidArgType('nameOrNid', ['string', 'number'], nameOrNid);
  }
  validateObject(options, 'options');
  const { keyLength, ivLength } = options;
  if (keyLength !== undefined) validateInt32(keyLength, 'options.keyLength');
  if (ivLength !== undefined) validateInt32(ivLength, 'options.ivLength');

  const cipher = findCipher(
    typeof nameOrNid === 'string' ? nameOrNid : native.nameOfNid(nameOrNid),
  );
  if (cipher === undefined || (keyLength ?? cipher.keySize) !== cipher.keySize) return undefined;
  if (ivLength < 0 || !native.acceptsIv(cipher.id, ivLength ?? cipher.ivSize)) return undefined;
  return {
    __proto__: null,
    mode: cipher.modeName,
    name: cipher.name.toLowerCase(),
    nid: cipher.nid || undefined,
    keyLength: cipher.keySize,
    blockSize: cipher.modeName === 'stream' ? undefined : cipher.blockSize,
    ivLength: (ivLength ?? cipher.ivSize) || undefined,
  };
}

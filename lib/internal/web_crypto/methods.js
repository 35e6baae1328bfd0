// What each method of SubtleCrypto does, once its arguments are converted.

import { timingSafeEqual } from 'native:hash';
import defer * as native from 'native:public_key';
import { viewOf } from '../crypto/bytes.js';
import { dataError, guarded, invalidAccess } from './errors.js';
import * as idl from './idl.js';
import defer * as keys from './key_operations.js';
import { normalize, normalizeWrapping } from './registry.js';

/** @import { Bytes } from '../crypto/types.js' */
/** @import { Converter, Definition, Params, Slots } from './types.js' */

/**
 * Checks that the key may be used so, and returns the algorithm, which has the operation.
 * @type {(params: Params, key: Slots, usage: string) => Required<Definition>}
 */
function permit(params, key, usage) {
  const isAllowed = key.usages.includes(usage);
  if (!isAllowed && usage.startsWith('derive'))
    throw invalidAccess(`baseKey does not have ${usage} usage`);
  if (key.algorithm.name !== params.name) throw invalidAccess('Key algorithm mismatch');
  if (!isAllowed) throw invalidAccess(`Unable to use this key to ${usage}`);
  return /** @type {Required<Definition>} */ (params.definition);
}

/** @type {(params: Params, key: Slots, usage: string, length: number | null) => Promise<ArrayBuffer>} */
function derive(params, key, usage, length) {
  const definition = permit(params, key, usage);
  definition.checkDerivation(params, length);
  return definition.deriveBits(params, key, length);
}

/** @type {(algorithm: unknown, key: any, usage: string) => Promise<ArrayBuffer[]>} */
function encapsulate(algorithm, key, usage) {
  permit(normalize(algorithm, 'encapsulate'), key, usage);
  return guarded(native.encapsulate(key.material.handle));
}

/** @type {(algorithm: unknown, key: any, ciphertext: Bytes, usage: string) => Promise<ArrayBuffer>} */
function decapsulate(algorithm, key, ciphertext, usage) {
  permit(normalize(algorithm, 'decapsulate'), key, usage);
  return guarded(native.decapsulate(key.material.handle, ciphertext));
}

/** @param {ArrayBuffer} bytes */
function parseJwk(bytes) {
  try {
    return idl.jsonWebKey(JSON.parse(viewOf(bytes).toString()), 'The unwrapped key');
  } catch (cause) {
    throw dataError('Invalid wrapped JWK key', cause);
  }
}

const ALGORITHM = idl.algorithmIdentifier;
const BYTES = idl.bufferSource;
const KEY = idl.cryptoKey;
const NEW_KEY = [ALGORITHM, Boolean, idl.keyUsages];

/**
 * Each method's converters, one for each argument that it requires, and its steps.
 * @type {Record<string, [Converter[], (...args: any[]) => unknown]>}
 */
export const METHODS = {
  encrypt: [
    [ALGORITHM, KEY, BYTES],
    (algorithm, key, data) => {
      const params = normalize(algorithm, 'encrypt');
      return permit(params, key, 'encrypt').crypt(params, key, data, true);
    },
  ],

  decrypt: [
    [ALGORITHM, KEY, BYTES],
    (algorithm, key, data) => {
      const params = normalize(algorithm, 'decrypt');
      return permit(params, key, 'decrypt').crypt(params, key, data, false);
    },
  ],

  sign: [
    [ALGORITHM, KEY, BYTES],
    (algorithm, key, data) => {
      const params = normalize(algorithm, 'sign');
      return permit(params, key, 'sign').sign(params, key, data);
    },
  ],

  verify: [
    [ALGORITHM, KEY, BYTES, BYTES],
    (algorithm, key, signature, data) => {
      const params = normalize(algorithm, 'verify');
      const { sign, verify } = permit(params, key, 'verify');
      if (verify) return verify(params, key, data, signature);
      const given = new Uint8Array(signature instanceof Uint8Array ? signature : viewOf(signature));
      return sign(params, key, data).then(
        (mac) => mac.byteLength === given.length && timingSafeEqual(mac, given),
      );
    },
  ],

  digest: [
    [ALGORITHM, BYTES],
    (algorithm, data) => {
      const params = normalize(algorithm, 'digest');
      return params.definition.digest?.(params, data);
    },
  ],

  generateKey: [
    NEW_KEY,
    (algorithm, extractable, usages) =>
      keys.generateKey(normalize(algorithm, 'generateKey'), extractable, usages),
  ],

  deriveKey: [
    [ALGORITHM, KEY, ...NEW_KEY],
    async (algorithm, key, derived, extractable, usages) => {
      const params = normalize(algorithm, 'deriveBits');
      const importing = normalize(derived, 'importKey');
      const sizing = normalize(derived, 'keyLength');
      const length = sizing.definition.keys?.length?.(sizing) ?? null;
      const bits = await derive(params, key, 'deriveKey', length);
      return keys.importKey('raw-secret', bits, importing, extractable, usages);
    },
  ],

  deriveBits: [
    [ALGORITHM, KEY],
    (algorithm, key, length = null) => {
      const bits = length === null ? null : idl.unsignedLong(length, '3rd argument');
      return derive(normalize(algorithm, 'deriveBits'), key, 'deriveBits', bits);
    },
  ],

  importKey: [
    [idl.keyFormat, (data) => data, ...NEW_KEY],
    (format, keyData, algorithm, extractable, usages) => {
      const data = (format === 'jwk' ? idl.jsonWebKey : BYTES)(keyData, '2nd argument');
      return keys.importKey(format, data, normalize(algorithm, 'importKey'), extractable, usages);
    },
  ],

  exportKey: [[idl.keyFormat, KEY], (format, key) => keys.exportKey(format, key)],

  wrapKey: [
    [idl.keyFormat, KEY, KEY, ALGORITHM],
    (format, key, wrappingKey, algorithm) => {
      const params = normalizeWrapping(algorithm, true);
      const { crypt } = permit(params, wrappingKey, 'wrapKey');
      const exported = keys.exportKey(format, key);
      if (format !== 'jwk') return crypt(params, wrappingKey, exported, true);
      const json = JSON.stringify(Object.setPrototypeOf(exported, null));
      // AES-KW takes whole blocks, and JSON allows spaces at its end.
      const padded = params.name === 'AES-KW' ? json.padEnd(Math.ceil(json.length / 8) * 8) : json;
      return crypt(params, wrappingKey, viewOf(padded), true);
    },
  ],

  unwrapKey: [
    [idl.keyFormat, BYTES, KEY, ALGORITHM, ...NEW_KEY],
    async (format, wrapped, key, algorithm, unwrapped, extractable, usages) => {
      const params = normalizeWrapping(algorithm, false);
      const importing = normalize(unwrapped, 'importKey');
      const bytes = await permit(params, key, 'unwrapKey').crypt(params, key, wrapped, false);
      return keys.importKey(
        format,
        format === 'jwk' ? parseJwk(bytes) : bytes,
        importing,
        extractable,
        usages,
      );
    },
  ],

  getPublicKey: [[KEY, idl.keyUsages], (key, usages) => keys.publicKeyOf(key, usages)],

  encapsulateBits: [
    [ALGORITHM, KEY],
    async (algorithm, key) => {
      const [sharedKey, ciphertext] = await encapsulate(algorithm, key, 'encapsulateBits');
      return { sharedKey, ciphertext };
    },
  ],

  encapsulateKey: [
    [ALGORITHM, KEY, ...NEW_KEY],
    async (algorithm, key, shared, extractable, usages) => {
      const importing = normalize(shared, 'importKey');
      const [bits, ciphertext] = await encapsulate(algorithm, key, 'encapsulateKey');
      return {
        ciphertext,
        sharedKey: keys.importKey('raw-secret', bits, importing, extractable, usages),
      };
    },
  ],

  decapsulateBits: [
    [ALGORITHM, KEY, BYTES],
    (algorithm, key, ciphertext) => decapsulate(algorithm, key, ciphertext, 'decapsulateBits'),
  ],

  decapsulateKey: [
    [ALGORITHM, KEY, BYTES, ...NEW_KEY],
    async (algorithm, key, ciphertext, shared, extractable, usages) => {
      const importing = normalize(shared, 'importKey');
      const bits = await decapsulate(algorithm, key, ciphertext, 'decapsulateKey');
      return keys.importKey('raw-secret', bits, importing, extractable, usages);
    },
  ],
};

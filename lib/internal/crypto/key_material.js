// What a KeyObject or a CryptoKey holds, out of the reach of their users.

import { invalidArgType } from '../errors.js';
import { BYTE_TYPES, isBytes, toData } from './bytes.js';
import { wrongKeyType } from './errors.js';

/** @import { Material } from './types.js' */

/** @type {WeakMap<any, Material>} */
export const keyObjectMaterials = new WeakMap();

/** @type {WeakMap<any, { material: Material } & Record<string, any>>} */
export const cryptoKeySlots = new WeakMap();

/** @param {unknown} key */
export function materialOf(key) {
  return keyObjectMaterials.get(key) ?? cryptoKeySlots.get(key)?.material;
}

/**
 * Accepts a secret key as a string, as bytes or as a key object.
 * @param {unknown} key
 * @param {unknown} [encoding]
 * @param {string} [name]
 */
export function toSecret(key, encoding, name = 'key') {
  if (typeof key === 'string' || isBytes(key)) return toData(key, name, encoding);
  const material = materialOf(key);
  if (material === undefined) {
    throw invalidArgType(name, ['string', ...BYTE_TYPES, 'KeyObject', 'CryptoKey'], key);
  }
  if (material.type !== 'secret') throw wrongKeyType(material.type, 'secret');
  return material.bytes;
}

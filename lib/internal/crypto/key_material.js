// What a KeyObject or a CryptoKey holds, out of the reach of their users.

import { countNativeMemory } from './native_memory.js';
import defer * as native from 'native:key';
import { invalidArgType } from '../errors.js';
import { timingSafeEqual } from 'native:hash';
import { BYTE_TYPES, isBytes, toData } from './bytes.js';
import { warnOfDeprecation, wrongKeyType } from './errors.js';

/** @import { AsymmetricMaterial, Bytes, Material, SecretMaterial } from './types.js' */

/** The structures that hold an encoded key, numbered as in src/bindings/crypto/key.h. */
export const STRUCTURES = ['spki', 'pkcs8', 'pkcs1', 'sec1'];
export const SPKI = 0;
export const PKCS8 = 1;

/** @type {WeakMap<any, Material>} */
export const keyObjectMaterials = new WeakMap();

/** @type {WeakMap<any, { material: Material } & Record<string, any>>} */
export const cryptoKeySlots = new WeakMap();

/** @param {unknown} key */
export function materialOf(key) {
  if (!cryptoKeySlots.has(key)) return keyObjectMaterials.get(key);
  warnOfDeprecation('DEP0203', 'Passing a CryptoKey to node:crypto functions is deprecated.');
  return cryptoKeySlots.get(key)?.material;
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

/**
 * @param {Bytes} bytes They are copied, into memory that is wiped when the key is collected.
 * @returns {SecretMaterial}
 */
export function secretMaterial(bytes) {
  return { type: 'secret', bytes: new Uint8Array(native.protect(bytes)) };
}

/**
 * @param {'public' | 'private'} type
 * @param {native.Key} handle
 * @returns {AsymmetricMaterial}
 */
export function asymmetricMaterial(type, handle) {
  countNativeMemory(2);
  const kind = native.algorithmOf(handle).toLowerCase();
  return { type, handle, kind: kind === 'dhx' ? 'dh' : kind };
}

/** @type {(left: Material, right: Material) => boolean} */
export function materialsEqual(left, right) {
  if (left.type !== 'secret')
    return left.type === right.type && native.equals(left.handle, right.handle);
  if (right.type !== 'secret' || left.bytes.length !== right.bytes.length) return false;
  return timingSafeEqual(left.bytes, right.bytes);
}

/**
 * A key as bytes that can be sent to another thread.
 * @param {Material} material
 */
export function packMaterial(material) {
  if (material.type === 'secret') return { type: material.type, bytes: material.bytes.buffer };
  const isPrivate = material.type === 'private';
  const bytes = native.encode(material.handle, isPrivate, isPrivate ? PKCS8 : SPKI, false);
  return { type: material.type, bytes };
}

/** @param {ReturnType<typeof packMaterial>} packed */
export function unpackMaterial({ type, bytes }) {
  if (type === 'secret') return secretMaterial(bytes);
  const isPrivate = type === 'private';
  return asymmetricMaterial(type, native.decode(bytes, isPrivate, isPrivate ? PKCS8 : SPKI));
}

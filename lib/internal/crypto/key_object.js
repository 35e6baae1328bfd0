// KeyObject and the functions that make one.

import { FastBuffer } from '../buffer/globals.js';
import { invalidArgType, invalidArgValue, invalidThis } from '../errors.js';
import { kClone } from '../symbols.js';
import { validateObject, validateOneOf } from '../validators.js';
import defer * as webKeys from '../web_crypto/key_operations.js';
import { BYTE_TYPES, toData, viewOf } from './bytes.js';
import { warnOfDeprecation, wrongKeyType } from './errors.js';
import defer * as exporting from './key_export.js';
import { toKey } from './key_import.js';
import { detailsOf, isKnownKind } from './key_kinds.js';
import {
  cryptoKeySlots,
  keyObjectMaterials,
  materialOf,
  materialsEqual,
  packMaterial,
  secretMaterial,
  unpackMaterial,
} from './key_material.js';

/** @import { Material } from './types.js' */

/** What the constructor wants in order to know that it was called from here. */
const PERMIT = Symbol('permit');

/** @param {unknown} key */
function anyMaterial(key) {
  const material = keyObjectMaterials.get(key);
  if (material === undefined) throw invalidThis('KeyObject');
  return material;
}

/** @param {unknown} key */
function secretOf(key) {
  const material = anyMaterial(key);
  if (material.type !== 'secret') throw invalidThis('SecretKeyObject');
  return material.bytes;
}

/** @param {unknown} key */
function asymmetricOf(key) {
  const material = anyMaterial(key);
  if (material.type === 'secret') throw invalidThis('AsymmetricKeyObject');
  return material;
}

export class KeyObject {
  /**
   * @param {string} type
   * @param {unknown} handle
   */
  constructor(type, handle) {
    if (!Object.hasOwn(CLASSES, type)) throw invalidArgValue('type', type);
    if (handle !== PERMIT) throw invalidArgType('handle', 'object', handle);
  }

  get type() {
    return anyMaterial(this).type;
  }

  /** @param {unknown} key */
  static from(key) {
    const slots = cryptoKeySlots.get(key);
    if (slots === undefined) throw invalidArgType('key', 'CryptoKey', key);
    if (!slots.extractable) {
      const message = 'Passing a non-extractable CryptoKey to KeyObject.from() is deprecated.';
      warnOfDeprecation('DEP0204', message);
    }
    return keyObjectOf(slots.material);
  }

  /** @type {(algorithm: unknown, extractable: unknown, keyUsages: unknown) => object} */
  toCryptoKey(algorithm, extractable, keyUsages) {
    return webKeys.toCryptoKey(anyMaterial(this), algorithm, extractable, keyUsages);
  }

  /** @param {unknown} otherKeyObject */
  equals(otherKeyObject) {
    const other = keyObjectMaterials.get(otherKeyObject);
    if (other === undefined) throw invalidArgType('otherKeyObject', 'KeyObject', otherKeyObject);
    return materialsEqual(anyMaterial(this), other);
  }

  [kClone]() {
    const data = packMaterial(anyMaterial(this));
    return { module: 'internal/crypto/key_object', revive: 'reviveKeyObject', data };
  }
}

Object.defineProperty(KeyObject.prototype, Symbol.toStringTag, {
  value: 'KeyObject',
  configurable: true,
});

class SecretKeyObject extends KeyObject {
  get symmetricKeySize() {
    return secretOf(this).length;
  }

  /** @param {unknown} [options] */
  export(options = {}) {
    validateObject(options, 'options');
    validateOneOf(options.format, 'options.format', [undefined, 'buffer', 'jwk']);
    const bytes = new FastBuffer(secretOf(this));
    return options.format === 'jwk' ? { kty: 'oct', k: bytes.toString('base64url') } : bytes;
  }
}

class AsymmetricKeyObject extends KeyObject {
  get asymmetricKeyType() {
    const { kind } = asymmetricOf(this);
    return isKnownKind(kind) ? kind : undefined;
  }

  get asymmetricKeyDetails() {
    return detailsOf(asymmetricOf(this));
  }

  /** @param {unknown} options */
  export(options) {
    const material = asymmetricOf(this);
    validateObject(options, 'options');
    return exporting.keyEncoder(options, material.type, material.kind, 'options')(material);
  }
}

class PublicKeyObject extends AsymmetricKeyObject {}
class PrivateKeyObject extends AsymmetricKeyObject {}

const CLASSES = { secret: SecretKeyObject, public: PublicKeyObject, private: PrivateKeyObject };

/**
 * @param {Material} material
 * @returns {KeyObject}
 */
export function keyObjectOf(material) {
  const key = new CLASSES[material.type](material.type, PERMIT);
  keyObjectMaterials.set(key, material);
  return key;
}

/** @param {ReturnType<typeof packMaterial>} packed */
export function reviveKeyObject(packed) {
  return keyObjectOf(unpackMaterial(packed));
}

/** @type {(key: unknown, encoding?: unknown) => KeyObject} */
export function createSecretKey(key, encoding) {
  return keyObjectOf(secretMaterial(viewOf(toData(key, 'key', encoding))));
}

/** @param {any} key */
export function createPublicKey(key) {
  const given = materialOf(key) ?? materialOf(key?.key);
  if (given !== undefined && given.type !== 'private') throw wrongKeyType(given.type, 'private');
  return keyObjectOf({ ...toKey(key, 'public'), type: 'public' });
}

/** @param {any} key */
export function createPrivateKey(key) {
  if ((materialOf(key) ?? materialOf(key?.key)) !== undefined) {
    throw invalidArgType('key', ['string', ...BYTE_TYPES, 'URL'], key);
  }
  return keyObjectOf(toKey(key, 'private'));
}

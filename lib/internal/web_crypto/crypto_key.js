import { cryptoKeySlots, packMaterial, unpackMaterial } from '../crypto/key_material.js';
import { illegalConstructor, invalidThis } from '../errors.js';
import { kClone, kCustomInspect } from '../symbols.js';
import { defineInterface } from './interface.js';

/** @import { Slots } from './types.js' */

/**
 * @param {unknown} key
 * @returns {Slots & { shown?: { algorithm: object, usages: string[] } }}
 */
function slotsOf(key) {
  const slots = cryptoKeySlots.get(key);
  if (slots === undefined) throw invalidThis('CryptoKey');
  return /** @type {Slots} */ (slots);
}

/** @type {(value: any) => any} */
function copyOf(value) {
  if (typeof value !== 'object') return value;
  if (Array.isArray(value) || value instanceof Uint8Array) return value.slice();
  return Object.fromEntries(Object.entries(value).map(([name, member]) => [name, copyOf(member)]));
}

/**
 * What users see of a key is a copy, so that their changes to it alter nothing.
 * @param {unknown} key
 */
function shownOf(key) {
  const slots = slotsOf(key);
  slots.shown ??= { algorithm: copyOf(slots.algorithm), usages: copyOf(slots.usages) };
  return slots.shown;
}

export class CryptoKey {
  constructor() {
    throw illegalConstructor();
  }

  get type() {
    return slotsOf(this).material.type;
  }

  get extractable() {
    return slotsOf(this).extractable;
  }

  get algorithm() {
    return shownOf(this).algorithm;
  }

  get usages() {
    return shownOf(this).usages;
  }

  /** @type {(depth: number, options: object, inspect: Function) => unknown} */
  [kCustomInspect](depth, options, inspect) {
    if (depth < 0 || !cryptoKeySlots.has(this)) return this;
    const { material, extractable, algorithm, usages } = slotsOf(this);
    const shown = copyOf({ type: material.type, extractable, algorithm, usages });
    return `CryptoKey ${inspect(shown, { ...options, depth })}`;
  }

  [kClone]() {
    const { material, extractable, algorithm, usages } = slotsOf(this);
    const data = { material: packMaterial(material), extractable, algorithm, usages };
    return { module: 'internal/web_crypto/crypto_key', revive: 'reviveCryptoKey', data };
  }
}

defineInterface(CryptoKey);

/**
 * @param {Slots} slots
 * @returns {CryptoKey}
 */
export function createCryptoKey(slots) {
  const key = Object.create(CryptoKey.prototype);
  cryptoKeySlots.set(key, slots);
  return key;
}

/** @param {any} data */
export function reviveCryptoKey(data) {
  return createCryptoKey({ ...data, material: unpackMaterial(data.material) });
}

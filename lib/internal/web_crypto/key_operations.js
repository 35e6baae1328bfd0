// Makes CryptoKeys, by the rules that each algorithm has for its keys.

import * as native from 'native:key';
import { randomSecret } from '../crypto/entropy.js';
import { asymmetricMaterial, secretMaterial } from '../crypto/key_material.js';
import defer * as recipes from '../crypto/key_recipes.js';
import { bytesFor, clearSpareBits } from './bits.js';
import { createCryptoKey } from './crypto_key.js';
import { dataError, guarded, invalidAccess, notSupported, syntaxError } from './errors.js';
import { algorithmIdentifier, keyUsages, USAGES } from './idl.js';
import { checkJwk, readKey, typeInFormat, typeInJwk, writeKey } from './key_formats.js';
import { findDefinition, normalize } from './registry.js';

/** @import { Material } from '../crypto/types.js' */
/** @import { KeyRules, Params, Slots } from './types.js' */

/** @type {(algorithm: { name: string }) => KeyRules} */
const rulesOf = ({ name }) => /** @type {KeyRules} */ (findDefinition(name)?.keys);

/** @type {(name: string, usages: string[], allowed: string[] | undefined) => void} */
function checkUsages(name, usages, allowed) {
  if (usages.every((usage) => allowed?.includes(usage))) return;
  throw syntaxError(`Unsupported key usage for ${name} key`);
}

/** @type {(material: Material, params: Params, extractable: boolean, usages: string[]) => Slots} */
function slotsFor(material, params, extractable, usages) {
  const rules = rulesOf(params);
  if (material.type === 'secret' ? rules.kind !== undefined : material.kind !== rules.kind) {
    throw dataError('Invalid key type');
  }
  /** @type {Slots['algorithm']} */
  const algorithm = { name: params.name, ...rules.describe?.(material, params) };
  if (material.type === 'secret') clearSpareBits(material.bytes, algorithm.length ?? 0);
  return {
    material,
    algorithm,
    extractable,
    usages: USAGES.filter((usage) => usages.includes(usage)),
  };
}

/** @type {(params: Params, extractable: boolean, usages: string[]) => Promise<object>} */
export async function generateKey(params, extractable, usages) {
  const rules = rulesOf(params);
  checkUsages(params.name, usages, Object.values(rules.usages).flat());
  const forType = (/** @type {Material['type']} */ type) =>
    usages.filter((usage) => rules.usages[type]?.includes(usage));
  if (forType(rules.kind ? 'private' : 'secret').length === 0) {
    throw syntaxError('Usages cannot be empty when creating a key.');
  }
  if (rules.kind === undefined) {
    const material = randomSecret(bytesFor(Number(rules.length?.(params))));
    return createCryptoKey(slotsFor(material, params, extractable, usages));
  }
  const handle = await guarded(
    native.generate(...recipes.recipeFor(rules.kind, rules.generation?.(params))),
  );
  const half = (/** @type {'public' | 'private'} */ type) =>
    createCryptoKey(
      slotsFor(
        asymmetricMaterial(type, handle),
        params,
        type === 'public' || extractable,
        forType(type),
      ),
    );
  return { publicKey: half('public'), privateKey: half('private') };
}

/** @type {(type: Material['type'], params: Params, extractable: boolean, usages: string[]) => void} */
function checkRequest(type, { name, definition }, extractable, usages) {
  checkUsages(name, usages, definition.keys?.usages[type]);
  if (extractable && !definition.operations.exportKey)
    throw syntaxError(`${name} keys are not extractable`);
}

/** @param {Slots} slots */
function finishImport(slots) {
  const { type } = slots.material;
  if (type !== 'public' && slots.usages.length === 0) {
    throw syntaxError(`Usages cannot be empty when importing a ${type} key.`);
  }
  return createCryptoKey(slots);
}

/** @type {(format: string, data: any, params: Params, extractable: boolean, usages: string[]) => object} */
export function importKey(format, data, params, extractable, usages) {
  const rules = rulesOf(params);
  const isJwk = format === 'jwk';
  const type = isJwk
    ? params.definition.operations.exportKey && typeInJwk(data, rules)
    : typeInFormat(format, rules);
  if (type === undefined)
    throw notSupported(`Unable to import ${params.name} using ${format} format`);
  if (isJwk && data.kty === undefined) throw dataError('Invalid keyData');
  checkRequest(type, params, extractable, usages);
  if (isJwk) checkJwk(data, params, rules, extractable, usages);

  const slots = slotsFor(readKey(format, data, params, rules), params, extractable, usages);
  const algs = isJwk && data.alg !== undefined ? (rules.jwkAlgs?.(slots.algorithm) ?? []) : [];
  if (algs.length > 0 && !algs.includes(data.alg))
    throw dataError('JWK "alg" does not match the requested algorithm');
  return finishImport(slots);
}

/** @type {(material: Material, algorithm: unknown, extractable: unknown, usages: unknown) => object} */
export function toCryptoKey(material, algorithm, extractable, usages) {
  const params = normalize(algorithmIdentifier(algorithm, 'algorithm'), 'importKey');
  const wanted = keyUsages(usages, 'keyUsages');
  if (!rulesOf(params).usages[material.type]) throw notSupported('Unrecognized algorithm name');
  checkRequest(material.type, params, Boolean(extractable), wanted);
  const own = material.type === 'secret' ? secretMaterial(material.bytes) : material;
  return finishImport(slotsFor(own, params, Boolean(extractable), wanted));
}

/** @type {(format: string, key: Slots) => any} */
export function exportKey(format, key) {
  const { name } = key.algorithm;
  if (!findDefinition(name)?.operations.exportKey)
    throw notSupported(`${name} key export is not supported`);
  if (!key.extractable) throw invalidAccess('key is not extractable');
  return writeKey(format, key, rulesOf(key.algorithm));
}

/** @type {(key: Slots, usages: string[]) => object} */
export function publicKeyOf({ material, algorithm }, usages) {
  if (material.type === 'secret') throw notSupported('key must be a private key');
  if (material.type !== 'private') throw invalidAccess('key must be a private key');
  checkUsages(algorithm.name, usages, rulesOf(algorithm).usages.public);
  return createCryptoKey({
    material: { ...material, type: 'public' },
    algorithm,
    extractable: true,
    usages: USAGES.filter((usage) => usages.includes(usage)),
  });
}

import defer * as native from 'native:key';
import { invalidArgValue } from '../errors.js';
import { nextTick } from '../loop/ticks.js';
import { kPromisifyNames } from '../symbols.js';
import {
  validateFunction,
  validateInteger,
  validateObject,
  validateOneOf,
  validateString,
} from '../validators.js';
import { randomSecret } from './entropy.js';
import defer * as exporting from './key_export.js';
import { asymmetricMaterial } from './key_material.js';
import { keyObjectOf } from './key_object.js';
import defer * as recipes from './key_recipes.js';

/**
 * @param {any} options
 * @param {'public' | 'private'} type
 * @param {string} kind
 */
function encoderFor(options, type, kind) {
  const encoding = options?.[`${type}KeyEncoding`];
  if (encoding === undefined || encoding === null) return keyObjectOf;
  const name = `options.${type}KeyEncoding`;
  if (typeof encoding !== 'object') throw invalidArgValue(name, encoding);
  return exporting.keyEncoder(encoding, type, kind, name);
}

/**
 * @param {unknown} kind
 * @param {unknown} options
 */
function planKeyPair(kind, options) {
  validateString(kind, 'type');
  if (options !== undefined) validateObject(options, 'options');
  const encodePublic = encoderFor(options, 'public', kind);
  const encodePrivate = encoderFor(options, 'private', kind);
  return {
    recipe: recipes.recipeFor(kind, options),
    encode: (/** @type {object} */ handle) => ({
      publicKey: encodePublic(asymmetricMaterial('public', handle)),
      privateKey: encodePrivate(asymmetricMaterial('private', handle)),
    }),
  };
}

/** @type {(type: unknown, options: unknown, callback?: unknown) => void} */
export function generateKeyPair(type, options, callback) {
  if (typeof options === 'function') return generateKeyPair(type, undefined, options);
  validateFunction(callback, 'callback');
  const { recipe, encode } = planKeyPair(type, options);
  native.generate(...recipe, (error, handle) => {
    if (error) return callback(error);
    let pair;
    try {
      pair = encode(/** @type {object} */ (handle));
    } catch (failure) {
      return callback(failure);
    }
    callback(null, pair.publicKey, pair.privateKey);
  });
}

Object.defineProperty(generateKeyPair, kPromisifyNames, { value: ['publicKey', 'privateKey'] });

/** @type {(type: unknown, options?: unknown) => { publicKey: any, privateKey: any }} */
export function generateKeyPairSync(type, options) {
  const { recipe, encode } = planKeyPair(type, options);
  return encode(native.generateSync(...recipe));
}

/** @type {(type: unknown, options: unknown) => object} */
export function generateKeySync(type, options) {
  validateString(type, 'type');
  validateObject(options, 'options');
  const { length } = options;
  if (type === 'hmac') validateInteger(length, 'options.length', 8, 2 ** 31 - 1);
  else if (type === 'aes') validateOneOf(length, 'options.length', [128, 192, 256]);
  else throw invalidArgValue('type', type, 'must be a supported key type');
  return keyObjectOf(randomSecret(length >> 3));
}

/** @type {(type: unknown, options: unknown, callback: unknown) => void} */
export function generateKey(type, options, callback) {
  if (typeof options === 'function') return generateKey(type, undefined, options);
  validateFunction(callback, 'callback');
  nextTick(callback, null, generateKeySync(type, options));
}

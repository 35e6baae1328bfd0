import { countNativeMemory } from './native_memory.js';
import defer * as groups from 'native:groups';
import defer * as keys from 'native:key';
import defer * as operations from 'native:public_key';
import { codedError } from '../errors.js';
import { validateString } from '../validators.js';
import { toData, toOutput, viewOf } from './bytes.js';
import { constants } from './constants.js';
import { operationFailed, warnOfDeprecation } from './errors.js';
import { curveNamed, numberOf } from './key_kinds.js';
import defer * as raw from './key_raw.js';
import defer * as recipes from './key_recipes.js';

/** Holds the curve's name, the native key, and a public key if one was set apart from it. */
const kPair = Symbol('pair');

/** @param {unknown} format */
function pointForm(format) {
  if (!format || format === 'uncompressed') return constants.POINT_CONVERSION_UNCOMPRESSED;
  if (format === 'compressed') return constants.POINT_CONVERSION_COMPRESSED;
  if (format === 'hybrid') return constants.POINT_CONVERSION_HYBRID;
  throw codedError(TypeError, 'ERR_CRYPTO_ECDH_INVALID_FORMAT', `Invalid ECDH format: ${format}`);
}

/** @type {(this: unknown, curve: unknown) => any} */
export function ECDH(curve) {
  if (!(this instanceof ECDH)) return createECDH(curve);
  validateString(curve, 'curve');
  countNativeMemory(2);
  Object.defineProperty(this, kPair, { value: { curve: curveNamed(curve).name } });
}

/** @type {(curve: unknown) => any} */
export function createECDH(curve) {
  return new /** @type {any} */ (ECDH)(curve);
}

/** @type {(key: unknown, curve: unknown, ...options: unknown[]) => unknown} */
function convertKey(key, curve, inputEncoding, outputEncoding, format) {
  validateString(curve, 'curve');
  const point = toData(key, 'key', inputEncoding);
  return toOutput(groups.convertPoint(curve, point, pointForm(format)), outputEncoding);
}

/** @type {ThisType<any> & Record<string, (...args: any[]) => unknown>} */
const methods = {
  generateKeys(encoding, format) {
    const pair = this[kPair];
    pair.handle = keys.generateSync(...recipes.recipeFor('ec', { namedCurve: pair.curve }));
    pair.point = undefined;
    return this.getPublicKey(encoding, format);
  },

  computeSecret(key, inputEncoding, outputEncoding) {
    const bytes = viewOf(toData(key, 'key', inputEncoding));
    const { curve, handle, point } = this[kPair];
    if (!handle || (point && !viewOf(point).equals(viewOf(keys.bytesPart(handle, 'pub') ?? '')))) {
      throw codedError(RangeError, 'ERR_CRYPTO_INVALID_KEYPAIR', 'Invalid key pair');
    }
    let peer;
    try {
      peer = raw.importRaw('ec', 'raw-public', bytes, curve);
    } catch (cause) {
      const message = 'Public key is not valid for specified curve';
      throw codedError(Error, 'ERR_CRYPTO_ECDH_INVALID_PUBLIC_KEY', message, { cause });
    }
    return toOutput(operations.agreeSync(handle, peer.handle), outputEncoding);
  },

  getPublicKey(encoding, format) {
    const form = pointForm(format);
    const { curve, handle, point = handle && keys.bytesPart(handle, 'pub') } = this[kPair];
    if (!point) throw operationFailed('Failed to get ECDH public key');
    const isInForm = form === constants.POINT_CONVERSION_UNCOMPRESSED;
    return toOutput(isInForm ? point.slice() : groups.convertPoint(curve, point, form), encoding);
  },

  getPrivateKey(encoding) {
    const { handle } = this[kPair];
    if (!handle) throw operationFailed('Failed to get ECDH private key');
    return toOutput(numberOf(handle, 'priv'), encoding);
  },

  setPrivateKey(key, encoding) {
    const pair = this[kPair];
    pair.handle = raw.privateEcKey(pair.curve, viewOf(toData(key, 'key', encoding)));
    pair.point = undefined;
    return this;
  },

  setPublicKey(key, encoding) {
    warnOfDeprecation('DEP0031', 'ecdh.setPublicKey() is deprecated.');
    const pair = this[kPair];
    pair.point = groups.convertPoint(
      pair.curve,
      toData(key, 'key', encoding),
      pointForm(undefined),
    );
    return this;
  },
};

Object.assign(ECDH, { convertKey });
Object.assign(ECDH.prototype, methods);

// Any of OpenSSL's MACs: CMAC, GMAC, KMAC, Poly1305, SipHash and the rest.

import { countNativeMemory } from './native_memory.js';
import defer * as native from 'native:cipher';
import { codedError, invalidArgType } from '../errors.js';
import { validateObject, validateString, validateUint32 } from '../validators.js';
import { BYTE_TYPES, isBytes, toOutput, toUpdateData, viewOf } from './bytes.js';
import { listNames } from './digests.js';
import { toSecret } from './key_material.js';
import { absorbChunk, defineLazyTransform, kStreamOptions } from './lazy_transform.js';

/** @import { NamedValue } from './types.js' */

const kState = Symbol('state');

/** @type {Record<string, string[] | undefined>} */
const REQUIRED_OPTIONS = { hmac: ['digest'], cmac: ['cipher'], gmac: ['cipher', 'iv'] };

/** @type {string[] | undefined} */
let macNames;

export function getMacs() {
  macNames ??= listNames(
    native.macNames().map((name) => name.toLowerCase()),
    Boolean,
  );
  return macNames.slice();
}

/**
 * @param {Record<string, any>} options
 * @returns {NamedValue[]}
 */
function settingsOf(options) {
  const text = (/** @type {string} */ name) => {
    if (options[name] !== undefined) validateString(options[name], `options.${name}`);
    return { name, text: options[name] };
  };
  const bytes = (/** @type {string} */ option, name = option) => {
    const value = options[option];
    if (value !== undefined && !isBytes(value)) {
      throw invalidArgType(`options.${option}`, BYTE_TYPES, value);
    }
    return { name, bytes: value };
  };
  const { outputLength } = options;
  if (outputLength !== undefined) validateUint32(outputLength, 'options.outputLength');
  const size = { name: 'size', integer: outputLength };
  return [
    text('digest'),
    text('cipher'),
    bytes('iv'),
    bytes('customization', 'custom'),
    bytes('salt'),
    size,
  ];
}

function Mac() {}

/** @param {any} mac */
function runningState(mac) {
  if (mac[kState]) return mac[kState];
  throw codedError(Error, 'ERR_CRYPTO_MAC_FINALIZED', 'MAC already finalized');
}

defineLazyTransform(Mac, {
  /** @type {(this: object, data: unknown, encoding?: unknown) => object} */
  update(data, encoding) {
    native.updateMac(runningState(this), toUpdateData(data, encoding));
    return this;
  },

  /** @param {unknown} [encoding] */
  final(encoding) {
    const state = runningState(this);
    this[kState] = null;
    return toOutput(native.finishMac(state), encoding);
  },

  _transform: absorbChunk,

  /** @param {(error: null, output?: unknown) => void} callback */
  _flush(callback) {
    callback(null, this[kState] ? this.final() : undefined);
  },
});

/** @type {(algorithm: unknown, key: unknown, options?: unknown) => object} */
export function createMac(algorithm, key, options = {}) {
  validateString(algorithm, 'algorithm');
  if (typeof key === 'string') throw invalidArgType('key', [...BYTE_TYPES, 'KeyObject'], key);
  validateObject(options, 'options');
  const name = algorithm.toLowerCase();
  if (!getMacs().includes(name)) {
    throw codedError(TypeError, 'ERR_CRYPTO_INVALID_MAC', `Invalid MAC: ${algorithm}`);
  }
  const missing = REQUIRED_OPTIONS[name]?.find((option) => options[option] === undefined);
  if (missing !== undefined) {
    const message = `The property 'options.${missing}' is required for ${name.toUpperCase()}`;
    throw codedError(TypeError, 'ERR_INVALID_ARG_VALUE', message);
  }
  countNativeMemory(1);
  const state = native.beginMac(name, viewOf(toSecret(key)), settingsOf(options));
  return Object.assign(new /** @type {any} */ (Mac)(), {
    [kState]: state,
    [kStreamOptions]: options,
  });
}

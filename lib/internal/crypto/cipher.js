// Cipheriv and Decipheriv.

import { countNativeMemory } from './native_memory.js';
import defer * as native from 'native:cipher';
import defer * as decoding from '../../string_decoder.js';
import { FastBuffer } from '../buffer/globals.js';
import { normalizeEncoding } from '../encodings.js';
import { codedError, invalidArgValue, invalidThis, unknownEncoding } from '../errors.js';
import { nextTick } from '../loop/ticks.js';
import { validateOneOf, validateString } from '../validators.js';
import { moveBytes, NO_BYTES, sizeOf, toData, toUpdateData } from './bytes.js';
import { requireCipher } from './ciphers.js';
import { invalidCryptoState } from './errors.js';
import { toSecret } from './key_material.js';
import { defineLazyTransform, kStreamOptions } from './lazy_transform.js';

const kState = Symbol('state');
const kTag = Symbol('tag');
const kDecoder = Symbol('decoder');

// As for digests, finished states are used again and short results pass through one buffer.
/** @type {native.CipherState[]} */
const spareStates = [];
const MAX_SPARE_STATES = 8;
const transit = new Uint8Array(new ArrayBuffer(96));
const TAG_START = 1;
const FINAL_START = 17;

let willWipeSpares = false;
let noMemory = new ArrayBuffer(0);

function wipeSpares() {
  willWipeSpares = false;
  for (const state of spareStates) state.wipe();
}

/**
 * A run of messages tends to have one key, so a state keeps that until the run has ended.
 * @param {native.CipherState} state
 */
function retire(state) {
  if (spareStates.length === MAX_SPARE_STATES) return state.wipe();
  spareStates.push(state);
  if (!willWipeSpares) nextTick(wipeSpares);
  willWipeSpares = true;
}

/** V8 takes longer to make an empty array than a short one, unless it is given the memory. */
function noOutput() {
  if (noMemory.detached) noMemory = new ArrayBuffer(0);
  return new FastBuffer(noMemory, 0, 0);
}

/** @type {(start: number, size: number) => Uint8Array} */
function fromTransit(start, size) {
  if (size === 0) return noOutput();
  const bytes = new FastBuffer(size);
  moveBytes(transit, start, bytes);
  return bytes;
}

/** As plain numbers, which are cheaper to keep than a typed array. */
function tagInTransit() {
  const tag = new Array(transit[0]);
  for (let index = 0; index < tag.length; index++) tag[index] = transit[TAG_START + index];
  return tag;
}

/** @type {(options: any, name: string) => number | undefined} */
function sizeOption(options, name) {
  const value = options?.[name] ?? undefined;
  if (value === undefined || (typeof value === 'number' && value >>> 0 === value)) return value;
  throw invalidArgValue(`options.${name}`, value);
}

/** @type {(options: any) => unknown} */
function encodingOption(options) {
  const encoding = options?.encoding ?? undefined;
  if (encoding !== undefined) validateString(encoding, 'options.encoding');
  return encoding;
}

/** The options that choose a variant of a mode, with OpenSSL's name for each and its values. */
const VARIANTS = [
  { option: 'ctsMode', name: 'cts_mode', choices: ['CS1', 'CS2', 'CS3'] },
  { option: 'xtsStandard', name: 'xts_standard', choices: ['GB', 'IEEE'] },
];

/** @type {(state: native.CipherState, options: any) => void} */
function chooseVariant(state, options) {
  for (const { option, name, choices } of VARIANTS) {
    const value = options[option];
    if (value === undefined) continue;
    validateOneOf(value, `options.${option}`, choices);
    if (!state.setText(name, value)) {
      throw invalidArgValue(`options.${option}`, value, 'is not supported by the cipher');
    }
  }
}

/** @type {(self: any, encrypts: boolean, ...args: unknown[]) => void} */
function start(self, encrypts, name, key, iv, options) {
  validateString(name, 'cipher');
  const encoding = encodingOption(options);
  const secret = toSecret(key, encoding);
  const vector = iv === null ? NO_BYTES : toData(iv, 'iv');
  const tagSize = sizeOption(options, 'authTagLength');
  const { id, modeName } = requireCipher(name);
  if (tagSize === undefined && (modeName === 'ccm' || modeName === 'ocb')) {
    // A wrong vector is the first thing to be reported.
    if (native.acceptsIv(id, sizeOf(vector))) {
      const message = `authTagLength required for ${name}`;
      throw codedError(TypeError, 'ERR_CRYPTO_INVALID_AUTH_TAG', message);
    }
  }
  if (spareStates.length === 0) countNativeMemory(1);
  const state = spareStates.pop() ?? native.createState();
  state.begin(id, encrypts, secret, vector, tagSize);
  if (options) chooseVariant(state, options);
  self[kState] = state;
  self[kTag] = undefined;
  self[kDecoder] = undefined;
  self[kStreamOptions] = options;
}

/** @type {(this: unknown, cipher: unknown, key: unknown, iv: unknown, options?: unknown) => any} */
export function Cipheriv(cipher, key, iv, options) {
  if (!(this instanceof Cipheriv)) return createCipheriv(cipher, key, iv, options);
  start(this, true, cipher, key, iv, options);
}

/** @type {(this: unknown, cipher: unknown, key: unknown, iv: unknown, options?: unknown) => any} */
export function Decipheriv(cipher, key, iv, options) {
  if (!(this instanceof Decipheriv)) return createDecipheriv(cipher, key, iv, options);
  start(this, false, cipher, key, iv, options);
}

/** @type {(cipher: unknown, key: unknown, iv: unknown, options?: unknown) => any} */
export function createCipheriv(cipher, key, iv, options) {
  return new /** @type {any} */ (Cipheriv)(cipher, key, iv, options);
}

/** @type {(cipher: unknown, key: unknown, iv: unknown, options?: unknown) => any} */
export function createDecipheriv(cipher, key, iv, options) {
  return new /** @type {any} */ (Decipheriv)(cipher, key, iv, options);
}

/**
 * Null once the cipher has finished.
 * @param {any} self
 * @returns {native.CipherState | null}
 */
function stateOf(self) {
  const state = self[kState];
  if (state === undefined) throw invalidThis('Cipheriv');
  return state;
}

/**
 * What turns the output into text, or nothing if bytes are wanted.
 * @param {any} self
 * @param {unknown} encoding
 */
function decoderFor(self, encoding) {
  if (!encoding || encoding === 'buffer') return undefined;
  const name = normalizeEncoding(encoding);
  if (name === undefined) throw unknownEncoding(encoding);
  self[kDecoder] ??= new /** @type {any} */ (decoding.default).StringDecoder(name);
  const decoder = self[kDecoder];
  if (decoder.encoding === name) return decoder;
  throw invalidArgValue('outputEncoding', encoding, `cannot be changed from '${decoder.encoding}'`);
}

/** @type {ThisType<any> & Record<string, (...args: any[]) => unknown>} */
const sharedMethods = {
  update(data, inputEncoding, outputEncoding) {
    const input = toUpdateData(data, inputEncoding);
    const decoder = decoderFor(this, outputEncoding);
    const state = stateOf(this);
    if (state === null) throw new Error('Trying to add data in unsupported state');
    const result = state.update(input, transit);
    const output = typeof result === 'number' ? fromTransit(0, result) : new FastBuffer(result);
    return decoder ? decoder.write(output) : output;
  },

  final(outputEncoding) {
    const state = stateOf(this);
    if (state === null) throw codedError(Error, 'ERR_CRYPTO_INVALID_STATE', 'Invalid state');
    this[kState] = null;
    const output = fromTransit(FINAL_START, state.finish(transit));
    if (transit[0] > 0) this[kTag] = tagInTransit();
    retire(state);
    const decoder = decoderFor(this, outputEncoding);
    return decoder ? decoder.end(output) : output;
  },

  setAutoPadding(isOn) {
    if (stateOf(this)?.setPadding(Boolean(isOn ?? true))) return this;
    throw invalidCryptoState('setAutoPadding');
  },

  setAAD(buffer, options) {
    const data = toData(buffer, 'aadbuf', encodingOption(options));
    const messageSize = sizeOption(options, 'plaintextLength');
    if (stateOf(this)?.addAssociatedData(data, messageSize)) return this;
    throw invalidCryptoState('setAAD');
  },

  _transform(chunk, encoding, callback) {
    let output;
    try {
      output = sharedMethods.update.call(this, chunk, encoding);
    } catch (error) {
      return callback(error);
    }
    callback(null, output);
  },

  _flush(callback) {
    let output;
    try {
      output = sharedMethods.final.call(this);
    } catch (error) {
      return callback(error);
    }
    callback(null, output);
  },
};

defineLazyTransform(Cipheriv, {
  ...sharedMethods,

  getAuthTag() {
    if (this[kTag] === undefined) throw invalidCryptoState('getAuthTag');
    const tag = new FastBuffer(this[kTag].length);
    for (let index = 0; index < tag.length; index++) tag[index] = this[kTag][index];
    return tag;
  },
});

defineLazyTransform(Decipheriv, {
  ...sharedMethods,

  /** @type {(this: object, buffer: unknown, encoding?: unknown) => object} */
  setAuthTag(buffer, encoding) {
    const tag = toData(buffer, 'buffer', encoding);
    if (stateOf(this)?.setTag(tag)) return this;
    throw invalidCryptoState('setAuthTag');
  },
});

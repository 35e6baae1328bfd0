// Reads the options of streams and of one-shot calls.

import * as native from 'native:zlib';
import { MAX_LENGTH } from '../buffer/checks.js';
import { codedError, invalidArgType, outOfRange } from '../errors.js';
import defer * as types from '../util/types.js';
import { validateBoolean, validateInteger } from '../validators.js';
import { constants } from './constants.js';

/** Numbered as in src/bindings/zlib/codec.h. */
export const Format = Object.freeze({
  zlib: 0,
  gzip: 1,
  raw: 2,
  zlibOrGzip: 3,
  brotli: 4,
  zstd: 5,
});

/** @typedef {{ format: number, compresses: boolean }} Mode */
/** @typedef {Record<string, any>} Options */
/** @typedef {ReturnType<typeof readSettings>} Settings */

/** Each library's numbers for flushing: all output so far, the end, and the highest there is. */
const FLUSHES = {
  deflate: { full: constants.Z_FULL_FLUSH, finish: constants.Z_FINISH, last: constants.Z_BLOCK },
  brotli: {
    full: constants.BROTLI_OPERATION_FLUSH,
    finish: constants.BROTLI_OPERATION_FINISH,
    last: constants.BROTLI_OPERATION_EMIT_METADATA,
  },
  zstd: { full: constants.ZSTD_e_flush, finish: constants.ZSTD_e_end, last: constants.ZSTD_e_end },
};

/**
 * A number in a range, where undefined and NaN stand for the default.
 * @type {(value: unknown, name: string, min: number, max: number, byDefault: number) => number}
 */
export function numberOption(value, name, min, max, byDefault) {
  if (value === undefined || Number.isNaN(value)) return byDefault;
  if (typeof value !== 'number') throw invalidArgType(name, 'number', value);
  if (!Number.isFinite(value)) throw outOfRange(name, 'a finite number', value);
  if (value >= min && value <= max) return Math.trunc(value);
  throw outOfRange(name, max === Infinity ? `>= ${min}` : `>= ${min} and <= ${max}`, value);
}

/** @type {(value: unknown, name: string, byDefault: number) => number} */
export function levelOption(value, name, byDefault) {
  return numberOption(value, name, constants.Z_MIN_LEVEL, constants.Z_MAX_LEVEL, byDefault);
}

/** @type {(value: unknown, name: string, byDefault: number) => number} */
export function strategyOption(value, name, byDefault) {
  return numberOption(value, name, constants.Z_DEFAULT_STRATEGY, constants.Z_FIXED, byDefault);
}

/** @type {(mode: Mode, options: Options) => Partial<native.Settings>} */
function deflateSettings({ format, compresses }, { windowBits, level, memLevel, strategy }) {
  const followsHeader = !compresses && format !== Format.raw && (windowBits ?? 0) === 0;
  const fewestBits = constants.Z_MIN_WINDOWBITS + (compresses && format === Format.gzip ? 1 : 0);
  const { Z_MAX_WINDOWBITS, Z_MIN_MEMLEVEL, Z_MAX_MEMLEVEL, Z_DEFAULT_MEMLEVEL } = constants;
  return {
    windowBits: followsHeader
      ? 0
      : numberOption(
          windowBits,
          'options.windowBits',
          fewestBits,
          Z_MAX_WINDOWBITS,
          Z_MAX_WINDOWBITS,
        ),
    level: levelOption(level, 'options.level', constants.Z_DEFAULT_COMPRESSION),
    memLevel: numberOption(
      memLevel,
      'options.memLevel',
      Z_MIN_MEMLEVEL,
      Z_MAX_MEMLEVEL,
      Z_DEFAULT_MEMLEVEL,
    ),
    strategy: strategyOption(strategy, 'options.strategy', constants.Z_DEFAULT_STRATEGY),
  };
}

/** @type {(mode: Mode, options: Options) => Partial<native.Settings>} */
function parameterSettings({ format, compresses }, { params, pledgedSrcSize }) {
  const isBrotli = format === Format.brotli;
  const lastZstdKey = compresses ? constants.ZSTD_c_overlapLog : constants.ZSTD_d_windowLogMax;
  const lastKey = isBrotli ? constants.BROTLI_PARAM_NDIRECT : lastZstdKey;
  const parameters = new Map();
  for (const [name, value] of Object.entries(params || {})) {
    const key = Number(name);
    if (!Number.isInteger(key) || key < 0 || key > lastKey || parameters.has(key)) {
      const code = isBrotli ? 'ERR_BROTLI_INVALID_PARAM' : 'ERR_ZSTD_INVALID_PARAM';
      throw codedError(
        RangeError,
        code,
        `${name} is not a valid ${isBrotli ? 'Brotli' : 'zstd'} parameter`,
      );
    }
    if (typeof value !== 'number' && typeof value !== 'boolean') {
      throw invalidArgType('options.params[key]', 'number', value);
    }
    parameters.set(key, +value | 0);
  }
  if (isBrotli || pledgedSrcSize === undefined) return { parameters: [...parameters].flat() };
  validateInteger(pledgedSrcSize, 'options.pledgedSrcSize', 0);
  return { parameters: [...parameters].flat(), pledgedSrcSize };
}

/** @param {unknown} dictionary */
function validateDictionary(dictionary) {
  if (ArrayBuffer.isView(dictionary) || types.isAnyArrayBuffer(dictionary)) return;
  throw invalidArgType(
    'options.dictionary',
    ['Buffer', 'TypedArray', 'DataView', 'ArrayBuffer'],
    dictionary,
  );
}

/**
 * @param {Mode} mode
 * @param {Options} options
 */
function readSettings(mode, options) {
  const { dictionary, rejectGarbageAfterEnd = false } = options;
  const isDeflate = mode.format < Format.brotli;
  const specific = (isDeflate ? deflateSettings : parameterSettings)(mode, options);
  if (dictionary !== undefined) validateDictionary(dictionary);
  validateBoolean(rejectGarbageAfterEnd, 'options.rejectGarbageAfterEnd');
  const flushes = isDeflate
    ? FLUSHES.deflate
    : FLUSHES[mode.format === Format.zstd ? 'zstd' : 'brotli'];
  const { Z_MIN_CHUNK, Z_DEFAULT_CHUNK } = constants;
  return {
    flushes,
    level: specific.level,
    strategy: specific.strategy,
    chunkSize: numberOption(
      options.chunkSize,
      'options.chunkSize',
      Z_MIN_CHUNK,
      Infinity,
      Z_DEFAULT_CHUNK,
    ),
    flush: numberOption(options.flush, 'options.flush', 0, flushes.last, 0),
    finishFlush: numberOption(
      options.finishFlush,
      'options.finishFlush',
      0,
      flushes.last,
      flushes.finish,
    ),
    limit: numberOption(
      options.maxOutputLength,
      'options.maxOutputLength',
      1,
      MAX_LENGTH,
      MAX_LENGTH,
    ),
    rejectsGarbage: rejectGarbageAfterEnd,
    prepared: native.prepare({
      ...mode,
      ...specific,
      dictionary,
      joinsMembers: !rejectGarbageAfterEnd,
    }),
  };
}

/** @type {Map<Mode, Settings>} */
const defaults = new Map();

/** @type {(mode: Mode, options?: Options) => Settings} */
export function settingsFor(mode, options) {
  if (options) return readSettings(mode, options);
  const settings = defaults.get(mode) ?? readSettings(mode, {});
  defaults.set(mode, settings);
  return settings;
}

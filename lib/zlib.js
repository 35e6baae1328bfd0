import * as native from 'native:zlib';
import buffers from './buffer.js';
import { Buffer, FastBuffer } from './internal/buffer/globals.js';
import { invalidArgType } from './internal/errors.js';
import { defineLazyProperty } from './internal/lazy_property.js';
import defer * as types from './internal/util/types.js';
import { validateFunction, validateUint32 } from './internal/validators.js';
import { codes, constants } from './internal/zlib/constants.js';
import { trailingGarbage, withExactCode } from './internal/zlib/errors.js';
import { MODES } from './internal/zlib/modes.js';
import { settingsFor } from './internal/zlib/settings.js';
import defer * as streams from './internal/zlib/streams.js';

/** @import { Mode, Options, Settings } from './internal/zlib/settings.js' */
/** @typedef {string | ArrayBufferView | ArrayBufferLike} Input */

const { kMaxLength } = buffers;

const VIEWS = ['Buffer', 'TypedArray', 'DataView'];

/** @param {unknown} input */
function validateInput(input) {
  if (typeof input === 'string' || ArrayBuffer.isView(input) || types.isAnyArrayBuffer(input))
    return;
  throw invalidArgType('buffer', ['string', ...VIEWS, 'ArrayBuffer'], input);
}

/** @type {(data: string | ArrayBufferView, value?: number) => number} */
function crc32(data, value = 0) {
  if (typeof data !== 'string' && !ArrayBuffer.isView(data)) {
    throw invalidArgType('data', [...VIEWS, 'string'], data);
  }
  validateUint32(value, 'value');
  return native.crc32(data, value);
}

/** @type {Record<string, any>} */
const zlib = { crc32 };

/** @type {(name: string, mode: Mode) => void} */
function defineMode(name, mode) {
  /** @type {(converted: native.Converted, input: Input, settings: Settings, options?: Options) => unknown} */
  function toResult(converted, input, settings, options) {
    if (settings.rejectsGarbage && converted[1] < Buffer.byteLength(input)) throw trailingGarbage();
    const buffer = new FastBuffer(converted[0]);
    if (!options?.info) return buffer;
    return {
      buffer,
      engine: Object.assign(new zlib[name](options), { bytesWritten: converted[1] }),
    };
  }

  /** @type {(input: Input, options?: Options) => unknown} */
  function convertSync(input, options) {
    validateInput(input);
    const settings = settingsFor(mode, options);
    const { prepared, finishFlush } = settings;
    const limit = Math.min(settings.limit, kMaxLength);
    try {
      return toResult(
        native.convertSync(prepared, input, finishFlush, limit),
        input,
        settings,
        options,
      );
    } catch (error) {
      throw withExactCode(error);
    }
  }

  /** @type {(input: Input, options: any, callback?: any) => void} */
  function convert(input, options, callback) {
    if (typeof options === 'function') [options, callback] = [undefined, options];
    validateFunction(callback, 'callback');
    validateInput(input);
    const settings = settingsFor(mode, options);
    const limit = Math.min(settings.limit, kMaxLength);
    native.convert(settings.prepared, input, settings.finishFlush, limit, (error, converted) => {
      if (error) return callback(withExactCode(error));
      let result;
      try {
        result = toResult(converted, input, settings, options);
      } catch (failure) {
        return callback(failure);
      }
      callback(null, result);
    });
  }

  const verb = name[0].toLowerCase() + name.slice(1);
  const members = {
    [verb]: convert,
    [`${verb}Sync`]: convertSync,
    [`create${name}`]: (/** @type {Options} */ options) => new streams.classes[name](options),
  };
  for (const [key, member] of Object.entries(members)) {
    zlib[key] = Object.defineProperty(member, 'name', { value: key });
  }
  defineLazyProperty(zlib, name, () => streams.classes[name]);
}

for (const [name, mode] of Object.entries(MODES)) defineMode(name, mode);

Object.defineProperties(zlib, {
  constants: { value: constants, enumerable: true },
  codes: { value: codes, enumerable: true },
});

// Old packages read the constants from the module itself.
for (const [name, value] of Object.entries(constants)) {
  if (!name.startsWith('BROTLI')) Object.defineProperty(zlib, name, { value });
}

export default zlib;

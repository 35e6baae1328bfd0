import * as native from 'native:buffer';
import { MAX_LENGTH, validateBytes } from './internal/buffer/checks.js';
import { atob, Buffer, btoa } from './internal/buffer/globals.js';
import { inspectSettings } from './internal/buffer/text.js';
import { normalizeEncoding } from './internal/encodings.js';
import { codedError, invalidArgType } from './internal/errors.js';
import { defineLazyProperty } from './internal/lazy_property.js';
import { load } from './internal/library.js';
import defer * as types from './internal/util/types.js';
import { validateNumber } from './internal/validators.js';

/** For each encoding that `transcode` knows, the characters that it lacks. */
const UNREPRESENTABLE = new Map([
  ['utf8', undefined],
  ['utf16le', undefined],
  ['latin1', /[\u0100-\u{10ffff}]/gu],
  ['ascii', /[\x80-\u{10ffff}]/gu],
]);

/**
 * @param {Uint8Array} source
 * @param {string} fromEncoding
 * @param {string} toEncoding
 */
function transcode(source, fromEncoding, toEncoding) {
  validateBytes(source, 'source');
  if (source.length === 0) return Buffer.alloc(0);
  const from = normalizeEncoding(fromEncoding) ?? '';
  const to = normalizeEncoding(toEncoding) ?? '';
  if (!UNREPRESENTABLE.has(from) || !UNREPRESENTABLE.has(to)) {
    const code = 'U_ILLEGAL_ARGUMENT_ERROR';
    throw codedError(Error, code, `Unable to transcode Buffer [${code}]`, { errno: 1 });
  }
  const text = Buffer.prototype.toString.call(source, from === 'ascii' ? 'latin1' : from);
  const lacking = UNREPRESENTABLE.get(to);
  return Buffer.from(lacking ? text.replace(lacking, '?') : text, to);
}

/** @param {any} input */
function checkedInput(input) {
  if (types.isTypedArray(input) || types.isAnyArrayBuffer(input)) return input;
  throw invalidArgType('input', ['ArrayBuffer', 'Buffer', 'TypedArray'], input);
}

/** @param {unknown} input */
const isUtf8 = (input) => native.isUtf8(checkedInput(input));

/** @param {unknown} input */
const isAscii = (input) => native.isAscii(checkedInput(input));

const buffer = {
  Buffer,
  transcode,
  isUtf8,
  isAscii,
  kMaxLength: MAX_LENGTH,
  kStringMaxLength: native.MAX_STRING_LENGTH,
  btoa,
  atob,
  constants: Object.freeze({ MAX_LENGTH, MAX_STRING_LENGTH: native.MAX_STRING_LENGTH }),
  get INSPECT_MAX_BYTES() {
    return inspectSettings.maxBytes;
  },
  set INSPECT_MAX_BYTES(value) {
    validateNumber(value, 'INSPECT_MAX_BYTES', 0);
    inspectSettings.maxBytes = value;
  },
};

for (const name of ['Blob', 'File']) {
  defineLazyProperty(buffer, name, () => load('internal/blob/globals')[name]);
}
defineLazyProperty(
  buffer,
  'resolveObjectURL',
  () => load('internal/blob/object_urls').resolveObjectURL,
);

export default buffer;

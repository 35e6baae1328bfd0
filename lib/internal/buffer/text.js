// Buffer's methods that read and write text.

import * as native from 'native:buffer';
import { ASCII, BASE64, BASE64URL, HEX, LATIN1, UTF8, UTF16LE } from '../encodings.js';
import { codedError, invalidArgType } from '../errors.js';
import { kCustomInspect } from '../symbols.js';
import defer * as inspection from '../util/inspect.js';
import { validateInteger } from '../validators.js';
import { writeText } from './allocation.js';
import { knownEncoding, outOfBounds } from './checks.js';

export const inspectSettings = { maxBytes: 50 };

/** @param {unknown} text */
function validateText(text) {
  if (typeof text !== 'string') {
    throw codedError(TypeError, 'ERR_INVALID_ARG_TYPE', 'argument must be a string');
  }
}

/**
 * The properties that a program has added to a buffer, as `inspect` shows them.
 * @param {Uint8Array} bytes
 * @param {{ showHidden?: boolean }} options
 */
function showAddedProperties(bytes, options) {
  const added = Object.create(null);
  for (const key of Reflect.ownKeys(bytes).slice(bytes.length)) {
    if (options.showHidden || Object.prototype.propertyIsEnumerable.call(bytes, key)) {
      added[key] = Reflect.get(bytes, key);
    }
  }
  const shown = inspection.inspect(added, { ...options, breakLength: Infinity, compact: true });
  return /\{ (.*) \}$/s.exec(shown)?.[1] ?? '';
}

/** Listing a buffer's keys lists every index, so larger ones show only their bytes. */
const LONGEST_WITH_PROPERTIES = 4096;

/** @type {Record<PropertyKey, (this: Uint8Array, ...args: any[]) => unknown>} */
export const textMethods = {
  /** @type {(this: Uint8Array, encoding?: string, start?: any, end?: any) => string} */
  toString(encoding, start, end) {
    const { length } = this;
    const from = start > 0 ? Math.trunc(start) : 0;
    const to = end === undefined || end > length ? length : Math.trunc(end);
    return from < to ? native.readText(this, from, to, knownEncoding(encoding)) : '';
  },

  write(text, offset, length, encoding) {
    const size = this.length;
    let start = 0;
    let end = size;
    if (length === undefined && typeof offset === 'string') {
      encoding = offset;
    } else if (offset === undefined) {
      encoding = undefined;
    } else {
      validateInteger(offset, 'offset', 0, size);
      start = offset;
      if (typeof length === 'string') {
        encoding = length;
      } else if (length !== undefined) {
        validateInteger(length, 'length', 0, size);
        end = Math.min(start + length, size);
      }
    }
    const number = encoding ? knownEncoding(encoding) : UTF8;
    validateText(text);
    return writeText(this, text, start, end, number);
  },

  inspect(_depth, options) {
    const shown = Math.min(Math.floor(inspectSettings.maxBytes), this.length);
    let text = native.readText(this, 0, shown, HEX).replace(/..(?!$)/g, '$& ');
    const hidden = this.length - shown;
    if (hidden > 0) text += ` ... ${hidden} more byte${hidden > 1 ? 's' : ''}`;
    if (options && this.length <= LONGEST_WITH_PROPERTIES) {
      text = [text, showAddedProperties(this, options)].filter(Boolean).join(', ');
    }
    return `<${this.constructor?.name ?? 'Buffer'} ${text}>`;
  },
};
Object.defineProperty(textMethods, 'toLocaleString', {
  ...Object.getOwnPropertyDescriptor(textMethods, 'toString'),
});
textMethods[kCustomInspect] = textMethods.inspect;

// Packages call these undocumented methods, such as `utf8Slice` and `latin1Write`, for speed.
for (const [prefix, encoding] of Object.entries({
  ascii: ASCII,
  base64: BASE64,
  base64url: BASE64URL,
  latin1: LATIN1,
  hex: HEX,
  ucs2: UTF16LE,
  utf8: UTF8,
})) {
  textMethods[`${prefix}Slice`] = function (start = 0, end = undefined) {
    if (!ArrayBuffer.isView(this)) throw invalidArgType('this', 'Buffer', this);
    end ??= this.length;
    if (start > this.length) throw outOfBounds();
    if (start < 0 || end < 0 || end > this.length) {
      throw codedError(RangeError, 'ERR_OUT_OF_RANGE', 'Index out of range');
    }
    return native.readText(this, Math.trunc(start) || 0, Math.trunc(end) || 0, encoding);
  };
  textMethods[`${prefix}Write`] = function (text, offset = 0, length = undefined) {
    const start = Math.trunc(offset) || 0;
    const room = this.length - start;
    if (start < 0 || room < 0) throw outOfBounds('offset');
    const size = length === undefined ? room : Math.trunc(length) || 0;
    if (size < 0 || (size > room && encoding <= ASCII)) throw outOfBounds('length');
    validateText(text);
    const end = start + Math.min(size, room);
    return writeText(this, text, start, end, encoding);
  };
}

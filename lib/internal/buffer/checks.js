// Argument checks that the parts of Buffer share.

import { encodingNumber, UTF8 } from '../encodings.js';
import { codedError, invalidArgType, unknownEncoding } from '../errors.js';
import defer * as types from '../util/types.js';

export const MAX_LENGTH = Number.MAX_SAFE_INTEGER;

/** @type {(value: unknown) => value is Uint8Array} */
export function isBytes(value) {
  return ArrayBuffer.isView(value) && (value instanceof Uint8Array || types.isUint8Array(value));
}

/** @type {(value: unknown, name: string) => asserts value is Uint8Array} */
export function validateBytes(value, name) {
  if (!isBytes(value)) throw invalidArgType(name, ['Buffer', 'Uint8Array'], value);
}

/** @param {unknown} encoding A name, or undefined for UTF-8. */
export function knownEncoding(encoding) {
  if (encoding === undefined) return UTF8;
  const number = encodingNumber(`${encoding}`);
  if (number === undefined) throw unknownEncoding(encoding);
  return number;
}

/** @param {string} [name] The argument that points outside. */
export function outOfBounds(name) {
  const message = name
    ? `"${name}" is outside of buffer bounds`
    : 'Attempt to access memory outside buffer bounds';
  return codedError(RangeError, 'ERR_BUFFER_OUT_OF_BOUNDS', message);
}

// Puts Buffer together from its parts.

import * as native from 'native:buffer';
import { invalidArgType, missingArgs } from '../errors.js';
import defer * as exceptions from '../events/dom_exception.js';
import { exposePoolSize, FastBuffer as PlainBuffer } from './allocation.js';
import { alloc, from, staticMethods } from './creation.js';
import defer * as deprecation from './deprecation.js';
import { editingMethods } from './editing.js';
import { numberMethods } from './numbers.js';
import { searchMethods } from './search.js';
import { textMethods } from './text.js';

/** @typedef {import('./types.js').Buffer} Buffer */
/** @typedef {import('./types.js').Buffer} FastBuffer */

/** @type {(value: unknown, encodingOrOffset?: unknown, length?: unknown) => Uint8Array} */
const construct = function Buffer(value, encodingOrOffset, length) {
  deprecation.warnOfConstructor(construct);
  if (typeof value !== 'number') return from(value, encodingOrOffset, length);
  if (typeof encodingOrOffset === 'string') throw invalidArgType('string', 'string', value);
  return alloc(value);
};

/** @type {import('./types.js').BufferConstructor} */
export const Buffer = /** @type {any} */ (construct);

/**
 * Makes a Buffer as Uint8Array's constructor would, with no checks of its own.
 * @type {import('./types.js').FastBufferConstructor}
 */
export const FastBuffer = /** @type {any} */ (PlainBuffer);

Buffer.prototype = FastBuffer.prototype;
Object.setPrototypeOf(Buffer, Uint8Array);
Object.defineProperty(Buffer, Symbol.species, { value: FastBuffer, configurable: true });
exposePoolSize(Buffer);
Object.defineProperties(Buffer, Object.getOwnPropertyDescriptors(staticMethods));
// Assigning would fail if the program has frozen a prototype that has the same names.
for (const methods of [numberMethods, textMethods, searchMethods, editingMethods]) {
  Object.defineProperties(Buffer.prototype, Object.getOwnPropertyDescriptors(methods));
}
Object.defineProperties(Buffer.prototype, {
  constructor: { value: Buffer },
  parent: {
    enumerable: true,
    get() {
      return this instanceof Buffer ? this.buffer : undefined;
    },
  },
  offset: {
    enumerable: true,
    get() {
      return this instanceof Buffer ? this.byteOffset : undefined;
    },
  },
});

const BASE64_FAULTS = ['Invalid character', 'The string to be decoded is not correctly encoded.'];

/** @param {unknown[]} args */
export function atob(...args) {
  if (args.length === 0) throw missingArgs('input');
  const result = native.base64ToLatin1(`${args[0]}`);
  if (typeof result === 'string') return result;
  throw new exceptions.DOMException(BASE64_FAULTS[result], 'InvalidCharacterError');
}

/** @param {unknown[]} args */
export function btoa(...args) {
  if (args.length === 0) throw missingArgs('input');
  const result = native.latin1ToBase64(`${args[0]}`);
  if (result !== undefined) return result;
  throw new exceptions.DOMException(BASE64_FAULTS[0], 'InvalidCharacterError');
}

// What the readable and the writable side of a stream have in common.

import { Buffer, FastBuffer } from '../buffer/globals.js';
import { invalidArgType, invalidArgValue, unknownEncoding } from '../errors.js';
import { validateInteger } from '../validators.js';
import { Lifecycle, lifecycleOf } from './lifecycle.js';

const defaultMarks = { bytes: 64 * 1024, objects: 16 };

/** @param {boolean} [objectMode] */
export function getDefaultHighWaterMark(objectMode) {
  return objectMode ? defaultMarks.objects : defaultMarks.bytes;
}

/** @type {(objectMode: boolean, value: number) => void} */
export function setDefaultHighWaterMark(objectMode, value) {
  validateInteger(value, 'value', 0);
  defaultMarks[objectMode ? 'objects' : 'bytes'] = value;
}

/**
 * @param {any} options
 * @param {boolean} objectMode
 * @param {string} sideName The option for one side of a duplex.
 * @param {any} sideValue
 */
export function highWaterMarkFrom(options, objectMode, sideName, sideValue) {
  const value = options?.highWaterMark ?? sideValue;
  if (value == null) return getDefaultHighWaterMark(objectMode);
  if (Number.isInteger(value) && value >= 0) return value;
  const name = options.highWaterMark == null ? sideName : 'highWaterMark';
  throw invalidArgValue(`options.${name}`, value);
}

/** @param {any} encoding */
export function checkedEncoding(encoding) {
  if (encoding === 'utf8' || Buffer.isEncoding(encoding)) return encoding;
  throw unknownEncoding(encoding);
}

/**
 * Views a chunk that is not a string as a Buffer.
 * @param {unknown} chunk
 * @returns {any} Undefined if the chunk holds no bytes.
 */
export function asBuffer(chunk) {
  if (chunk instanceof FastBuffer) return chunk;
  if (!ArrayBuffer.isView(chunk)) return undefined;
  return new FastBuffer(
    /** @type {ArrayBuffer} */ (chunk.buffer),
    chunk.byteOffset,
    chunk.byteLength,
  );
}

/** @param {unknown} chunk */
export const invalidChunk = (chunk) =>
  invalidArgType('chunk', ['string', 'Buffer', 'TypedArray', 'DataView'], chunk);

/**
 * The lifecycle for a new side: that of the other side, if the stream has one.
 * @type {(stream: any, options: any) => Lifecycle}
 */
export const joinLifecycle = (stream, options) => lifecycleOf(stream) ?? new Lifecycle(options);

/**
 * Packages look for the lifecycle's fields on `_readableState` and `_writableState`.
 * @param {object} prototype
 */
export function exposeLifecycle(prototype) {
  for (const name of Object.keys(new Lifecycle(undefined))) {
    Object.defineProperty(prototype, name, {
      configurable: true,
      get() {
        return this.life[name];
      },
      set(value) {
        this.life[name] = value;
      },
    });
  }
}

/**
 * Adds methods and accessors to a prototype. Methods are enumerable, because packages copy them
 * with `for...in`.
 * @param {object} prototype
 * @param {Record<PropertyKey, any> & ThisType<any>} members
 */
export function defineMembers(prototype, members) {
  for (const name of Reflect.ownKeys(members)) {
    const descriptor = /** @type {PropertyDescriptor} */ (
      Object.getOwnPropertyDescriptor(members, name)
    );
    Object.defineProperty(prototype, name, { ...descriptor, enumerable: 'value' in descriptor });
  }
}

/** @type {(Child: Function, Parent: Function) => void} */
export function inherit(Child, Parent) {
  Object.setPrototypeOf(Child.prototype, Parent.prototype);
  Object.setPrototypeOf(Child, Parent);
}

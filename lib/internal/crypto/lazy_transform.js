// Hashes and ciphers are streams, but few are used as such. They get a stream's state, which costs
// more than the rest of their work, only when something first looks for it.

import stream from '../../stream.js';

const { Transform } = /** @type {any} */ (stream);

/** Where an object keeps the options for its stream. */
export const kStreamOptions = Symbol('streamOptions');

const STATES = ['_readableState', '_writableState'];

/** @type {(object: object, name: string, value: unknown) => void} */
function define(object, name, value) {
  const attributes = { value, writable: true, enumerable: true, configurable: true };
  Object.defineProperty(object, name, attributes);
}

const lazyPrototype = Object.create(Transform.prototype);
for (const name of STATES) {
  Object.defineProperty(lazyPrototype, name, {
    configurable: true,
    get() {
      if (!Object.hasOwn(this, kStreamOptions)) return undefined;
      for (const state of STATES) define(this, state, undefined);
      Transform.call(this, { ...this[kStreamOptions], decodeStrings: false });
      return this[name];
    },
    set(value) {
      define(this, name, value);
    },
  });
}

/**
 * Makes `Class` a Transform stream with these methods. Its constructor sets `kStreamOptions`.
 * @param {Function} Class
 * @param {ThisType<any> & object} methods
 */
export function defineLazyTransform(Class, methods) {
  Object.setPrototypeOf(Class, Transform);
  Object.setPrototypeOf(Class.prototype, lazyPrototype);
  Object.assign(Class.prototype, methods);
}

/**
 * The `_transform` or `_write` of a stream that gives what it is written to its `update`.
 * @type {(this: any, chunk: unknown, encoding: string, callback: (error?: unknown) => void) => void}
 */
export function absorbChunk(chunk, encoding, callback) {
  try {
    this.update(chunk, encoding);
  } catch (error) {
    return callback(error);
  }
  callback();
}

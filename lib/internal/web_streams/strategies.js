import { codedError, invalidThis } from '../errors.js';
import { validateObject } from '../validators.js';
import { defineInterface } from './support.js';

/** @param {any} init */
function markFrom(init) {
  validateObject(init, 'init');
  if (init.highWaterMark !== undefined) return +init.highWaterMark;
  throw codedError(TypeError, 'ERR_MISSING_OPTION', 'init.highWaterMark is required');
}

// The standard wants both functions named "size".
const byBytes = { size: (/** @type {ArrayBufferView} */ chunk) => chunk.byteLength };
const byCount = { size: () => 1 };

export class ByteLengthQueuingStrategy {
  #highWaterMark;

  /** @param {{ highWaterMark: number }} init */
  constructor(init) {
    this.#highWaterMark = markFrom(init);
  }

  get highWaterMark() {
    return this.#highWaterMark;
  }

  get size() {
    if (!(#highWaterMark in this)) throw invalidThis('ByteLengthQueuingStrategy');
    return byBytes.size;
  }
}

export class CountQueuingStrategy {
  #highWaterMark;

  /** @param {{ highWaterMark: number }} init */
  constructor(init) {
    this.#highWaterMark = markFrom(init);
  }

  get highWaterMark() {
    return this.#highWaterMark;
  }

  get size() {
    if (!(#highWaterMark in this)) throw invalidThis('CountQueuingStrategy');
    return byCount.size;
  }
}

for (const Type of [ByteLengthQueuingStrategy, CountQueuingStrategy]) {
  defineInterface(Type, ({ highWaterMark }) => ({ highWaterMark }));
}

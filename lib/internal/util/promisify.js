// Bridges between callbacks and promises.

import { codedError } from '../errors.js';
import { nextTick } from '../loop/ticks.js';
import { process } from '../process/object.js';
import { kCustomPromisify, kPromisifyNames } from '../symbols.js';
import { validateFunction } from '../validators.js';

/** @typedef {(...args: any[]) => Promise<any>} AsyncFunction */

/** @type {(wrapper: AsyncFunction) => AsyncFunction} */
function markPromisified(wrapper) {
  return Object.defineProperty(wrapper, kCustomPromisify, { value: wrapper, configurable: true });
}

/**
 * @param {any} original
 * @returns {AsyncFunction}
 */
export function promisify(original) {
  validateFunction(original, 'original');
  const { [kCustomPromisify]: custom, [kPromisifyNames]: names } = /** @type {any} */ (original);
  if (custom) {
    validateFunction(custom, 'util.promisify.custom');
    return markPromisified(custom);
  }

  /** @type {(this: unknown, ...args: unknown[]) => Promise<unknown>} */
  function promisified(...args) {
    return new Promise((resolve, reject) => {
      /** @type {(error: unknown, ...values: unknown[]) => void} */
      const settle = (error, ...values) => {
        if (error) reject(error);
        else if (names === undefined || values.length < 2) resolve(values[0]);
        else resolve(Object.fromEntries([...names].map((name, index) => [name, values[index]])));
      };
      if (original.call(this, ...args, settle) instanceof Promise) {
        const message =
          'Calling promisify on a function that returns a Promise is likely a mistake.';
        process.emitWarning(message, 'DeprecationWarning', 'DEP0174');
      }
    });
  }
  Object.setPrototypeOf(markPromisified(promisified), Object.getPrototypeOf(original));
  return Object.defineProperties(promisified, Object.getOwnPropertyDescriptors(original));
}
promisify.custom = kCustomPromisify;

/** @type {(reason: unknown, callback: (error: unknown) => void) => void} */
function deliverRejection(reason, callback) {
  if (reason) return callback(reason);
  // A callback would take a falsy error for success.
  const message = 'Promise was rejected with falsy value';
  const error = codedError(Error, 'ERR_FALSY_VALUE_REJECTION', message, { reason });
  Error.captureStackTrace(error, deliverRejection);
  callback(error);
}

/** @param {AsyncFunction} original */
export function callbackify(original) {
  validateFunction(original, 'original');

  /** @type {(this: unknown, ...args: any[]) => void} */
  function callbackified(...args) {
    const last = args.pop();
    validateFunction(last, 'last argument');
    const callback = last.bind(this);
    original.apply(this, args).then(
      (value) => nextTick(callback, null, value),
      (reason) => nextTick(deliverRejection, reason, callback),
    );
  }
  /** @type {PropertyDescriptorMap} */
  const properties = Object.getOwnPropertyDescriptors(original);
  if (typeof properties.length?.value === 'number') properties.length.value++;
  if (typeof properties.name?.value === 'string') properties.name.value += 'Callbackified';
  return Object.defineProperties(callbackified, properties);
}

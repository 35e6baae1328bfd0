import { nextTick } from '../loop/ticks.js';

/**
 * Calls back with the outcome of a promise, from a tick so that a throw is no rejection.
 * @template T
 * @param {Promise<T>} promise
 * @param {(...args: any[]) => void} callback
 * @param {(value: T) => unknown[]} toArguments
 */
export function callBack(promise, callback, toArguments = (value) => [value]) {
  promise.then(
    (value) => nextTick(callback, null, ...toArguments(value)),
    (error) => nextTick(callback, error),
  );
}

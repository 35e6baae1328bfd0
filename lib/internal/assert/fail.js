// How an assertion fails.

import { codedError, invalidArgType } from '../errors.js';
import defer * as inspection from '../util/inspect.js';
import { isNativeError } from '../util/types.js';
import { AssertionError } from './assertion_error.js';

/** On an `Assert`: its `diff` and `skipPrototype`. */
export const kSettings = Symbol('settings');

/**
 * @typedef {object} Failure
 * @property {unknown} actual
 * @property {unknown} [expected]
 * @property {string} operator
 * @property {Function} stackStartFn The assertion that the program called.
 * @property {string} [fallback] The message, if the program gave none and a diff would not do.
 */

/** @param {unknown} value @returns {value is Error} */
export const isError = (value) => value instanceof Error || isNativeError(value);

/** @type {(name: string, reason: string) => Error} */
export function ambiguousArgument(name, reason) {
  return codedError(
    TypeError,
    'ERR_AMBIGUOUS_ARGUMENT',
    `The "${name}" argument is ambiguous. ${reason}`,
  );
}

/** @type {(messageArgs: any[], failure: Failure) => string | undefined} */
function customMessage(messageArgs, { actual, expected }) {
  const [message] = messageArgs;
  if (message === undefined || message === null) return undefined;
  if (typeof message === 'string') return inspection.format(...messageArgs);
  if (typeof message !== 'function' && !isError(message)) {
    throw invalidArgType('message', ['string', 'function'], message);
  }
  if (messageArgs.length > 1) {
    const what = isError(message)
      ? `error object "${message}"`
      : `function "${message.name || 'anonymous'}"`;
    const reason = `The error message was passed as ${what} has trailing arguments that would be ignored.`;
    throw ambiguousArgument('message', reason);
  }
  if (isError(message)) throw message;
  try {
    const text = message(actual, expected);
    return typeof text === 'string' ? text : undefined;
  } catch {
    // The failed assertion matters more than the failure to describe it.
    return undefined;
  }
}

/**
 * @param {any} asserter The `this` of the assertion.
 * @param {Failure} failure
 * @param {unknown[]} [messageArgs] An error, a function, or a format and its values.
 * @returns {never}
 */
export function fail(asserter, failure, messageArgs = []) {
  const custom = customMessage(messageArgs, failure);
  const diff = asserter?.[kSettings]?.diff;
  const error = new AssertionError({ ...failure, message: custom ?? failure.fallback, diff });
  error.generatedMessage = custom === undefined;
  throw error;
}

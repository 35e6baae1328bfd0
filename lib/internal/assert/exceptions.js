// Assertions about what a function throws or a promise rejects with.

import { invalidArgType, invalidArgValue, invalidReturnValue } from '../errors.js';
import defer * as inspection from '../util/inspect.js';
import { isPromise, isRegExp } from '../util/types.js';
import { validateFunction } from '../validators.js';
import { AssertionError } from './assertion_error.js';
import { isDeepStrictEqual } from './deep_equal.js';
import { ambiguousArgument, fail, isError } from './fail.js';
import defer * as messages from './failure_message.js';

/** @typedef {{ error: any } | undefined} Outcome */

/** Stands in a diff for the properties that were compared. */
class Comparison {}

/** @param {unknown} action @returns {Outcome} */
function outcomeOf(action) {
  validateFunction(action, 'fn');
  try {
    action();
  } catch (error) {
    return { error };
  }
  return undefined;
}

/** @param {any} value */
const isPromiseLike = (value) =>
  isPromise(value) ||
  (typeof value === 'object' &&
    typeof value?.then === 'function' &&
    typeof value.catch === 'function');

/** @param {any} source @returns {Promise<Outcome>} */
async function settlementOf(source) {
  const promise = typeof source === 'function' ? source() : source;
  if (!isPromiseLike(promise)) {
    throw typeof source === 'function'
      ? invalidReturnValue('instance of Promise', 'promiseFn', promise)
      : invalidArgType('promiseFn', ['Function', 'Promise'], source);
  }
  try {
    await promise;
  } catch (error) {
    return { error };
  }
  return undefined;
}

/** @type {(actual: unknown, wanted: unknown) => boolean} */
const matchesPattern = (actual, wanted) =>
  typeof actual === 'string' && isRegExp(wanted) && wanted.exec(actual) !== null;

/** @type {(actual: any, expected: any) => string | undefined} */
function propertyMismatch(actual, expected) {
  const base = { operator: 'deepStrictEqual', isFull: false };
  if (typeof actual !== 'object' || actual === null) {
    return messages.failureMessage({ ...base, actual, expected });
  }
  const keys = [
    ...Object.keys(expected),
    ...(expected instanceof Error ? ['name', 'message'] : []),
  ];
  if (keys.length === 0) throw invalidArgValue('error', expected, 'may not be an empty object');
  /** @param {string} key */
  const matches = (key) =>
    matchesPattern(actual[key], expected[key]) ||
    (key in actual && isDeepStrictEqual(actual[key], expected[key]));
  if (keys.every(matches)) return undefined;

  /** @type {any[]} */
  const [found, wanted] = [new Comparison(), new Comparison()];
  for (const key of keys) {
    if (key in actual) found[key] = actual[key];
    wanted[key] = matchesPattern(actual[key], expected[key]) ? actual[key] : expected[key];
  }
  return messages.failureMessage({ ...base, actual: found, expected: wanted });
}

/** @type {(actual: any, type: Function) => string} */
function classMismatch(actual, type) {
  const start = `The error is expected to be an instance of "${type.name}". Received`;
  if (!isError(actual)) return `${start} "${inspection.inspect(actual, { depth: -1 })}"`;
  const name = actual.constructor?.name || actual.name;
  const found =
    name === type.name ? 'an error with identical name but a different prototype.' : `"${name}"`;
  return `${start} ${found}${actual.message ? `\n\nError message:\n\n${actual.message}` : ''}`;
}

/** @param {Function} type */
const isErrorClass = (type) => Object.prototype.isPrototypeOf.call(Error, type);

/**
 * Says how `actual` fails to be what `expected` describes, if it does.
 * @type {(actual: any, expected: any) => string | undefined}
 */
function mismatch(actual, expected) {
  if (isRegExp(expected)) {
    const text = String(actual);
    if (expected.exec(text) !== null) return undefined;
    const [pattern, input] = [expected, text].map((value) => inspection.inspect(value));
    return `The input did not match the regular expression ${pattern}. Input:\n\n${input}\n`;
  }
  if (typeof expected !== 'function') return propertyMismatch(actual, expected);
  if (expected.prototype !== undefined && actual instanceof expected) return undefined;
  if (isErrorClass(expected)) return classMismatch(actual, expected);

  const verdict = expected.call({}, actual);
  if (verdict === true) return undefined;
  const name = expected.name ? `"${expected.name}" ` : '';
  const caught = isError(actual) ? `\n\nCaught error:\n\n${actual}` : '';
  return `The ${name}validation function is expected to return "true". Received ${inspection.inspect(verdict)}${caught}`;
}

/** @param {Function} assertion */
const nounFor = (assertion) =>
  assertion === rejects || assertion === doesNotReject ? 'rejection' : 'exception';

/** @type {(text: string, error: any) => void} */
function refuseAmbiguity(text, error) {
  const isObject = typeof error === 'object' && error !== null;
  if ((isObject ? error.message : error) !== text) return;
  const reason = `The error ${isObject ? 'message ' : ''}"${text}" is identical to the message.`;
  throw ambiguousArgument('error/message', reason);
}

/** @type {(asserter: unknown, assertion: Function, outcome: Outcome, args: any[]) => void} */
function expectError(asserter, assertion, outcome, args) {
  const isMessageOnly = typeof args[0] === 'string' && args.length === 1;
  const [expected, message] = isMessageOnly ? [undefined, args[0]] : args;
  if (isMessageOnly && outcome) refuseAmbiguity(message, outcome.error);
  if (expected !== undefined && expected !== null && Object(expected) !== expected) {
    throw invalidArgType('error', ['Object', 'Error', 'Function', 'RegExp'], expected);
  }

  const failure = {
    actual: outcome?.error,
    expected,
    operator: assertion.name,
    stackStartFn: assertion,
  };
  if (outcome === undefined) {
    const name = expected?.name ? ` (${expected.name})` : '';
    fail(asserter, failure, [
      `Missing expected ${nounFor(assertion)}${name}${message ? `: ${message}` : '.'}`,
    ]);
  }
  const fallback = expected ? mismatch(outcome.error, expected) : undefined;
  if (fallback !== undefined) fail(asserter, { ...failure, fallback }, message ? [message] : []);
}

/** @type {(error: unknown, expected: any) => boolean} */
function isOfKind(error, expected) {
  if (isRegExp(expected)) return expected.exec(String(error)) !== null;
  if (typeof expected !== 'function')
    throw invalidArgType('expected', ['Function', 'RegExp'], expected);
  if (expected.prototype !== undefined && error instanceof expected) return true;
  return !isErrorClass(expected) && expected.call({}, error) === true;
}

/** @type {(asserter: unknown, assertion: Function, outcome: Outcome, args: any[]) => void} */
function expectNoError(asserter, assertion, outcome, args) {
  if (outcome === undefined) return;
  const { error } = outcome;
  const [expected, message] = typeof args[0] === 'string' ? [undefined, args[0]] : args;
  if (expected && !isOfKind(error, expected)) throw error;
  const text = `Got unwanted ${nounFor(assertion)}${message ? `: ${message}` : '.'}\nActual message: "${error?.message}"`;
  fail(asserter, { actual: error, expected, operator: assertion.name, stackStartFn: assertion }, [
    text,
  ]);
}

/** @type {(this: unknown, action: unknown, ...args: unknown[]) => void} */
export function throws(action, ...args) {
  expectError(this, throws, outcomeOf(action), args);
}

/** @type {(this: unknown, source: unknown, ...args: unknown[]) => Promise<void>} */
export async function rejects(source, ...args) {
  expectError(this, rejects, await settlementOf(source), args);
}

/** @type {(this: unknown, action: unknown, ...args: unknown[]) => void} */
export function doesNotThrow(action, ...args) {
  expectNoError(this, doesNotThrow, outcomeOf(action), args);
}

/** @type {(this: unknown, source: unknown, ...args: unknown[]) => Promise<void>} */
export async function doesNotReject(source, ...args) {
  expectNoError(this, doesNotReject, await settlementOf(source), args);
}

/** @param {unknown} stack */
function framesOf(stack) {
  const start = typeof stack === 'string' ? stack.indexOf('\n    at') : -1;
  return start < 0
    ? []
    : String(stack)
        .slice(start + 1)
        .split('\n');
}

/** @param {any} value */
export function ifError(value) {
  if (value === undefined || value === null) return;
  const hasMessage = typeof value === 'object' && typeof value.message === 'string';
  const text = hasMessage
    ? value.message || (value.constructor?.name ?? '')
    : inspection.inspect(value);
  const message = `ifError got unwanted exception: ${text}`;
  const error = new AssertionError({
    actual: value,
    expected: null,
    operator: 'ifError',
    message,
    stackStartFn: ifError,
  });

  // The stack goes on with that of the original error, from where the two meet.
  const original = framesOf(value.stack);
  if (original.length > 0) {
    const lines = `${error.stack}`.split('\n');
    const meeting = lines.findIndex((line) => original.includes(line));
    error.stack = [...(meeting < 0 ? lines : lines.slice(0, meeting)), ...original].join('\n');
  }
  throw error;
}

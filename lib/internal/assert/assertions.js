// Assertions about values.

import { invalidArgType, missingArgs } from '../errors.js';
import defer * as inspection from '../util/inspect.js';
import { isRegExp } from '../util/types.js';
import defer * as calls from './call_text.js';
import { Comparison } from './deep_equal.js';
import { fail as failWith, isError, kSettings } from './fail.js';

/** @typedef {(this: any, actual: any, expected: any, ...message: unknown[]) => void} Assertion */

/**
 * @param {unknown} asserter
 * @param {Function} assertion
 * @param {unknown[]} args
 * @returns {never}
 */
export function failFalsy(asserter, assertion, args) {
  const [actual, ...message] = args;
  let fallback;
  if (args.length === 0) {
    fallback = 'No value argument passed to `assert.ok()`';
  } else if (message[0] === undefined || message[0] === null) {
    const text = calls.callText(assertion);
    fallback = text && `The expression evaluated to a falsy value:\n\n  ${text}\n`;
  }
  failWith(
    asserter,
    { actual, expected: true, operator: '==', stackStartFn: assertion, fallback },
    message,
  );
}

/** @type {(this: unknown, ...args: unknown[]) => void} */
export function ok(...args) {
  if (!args[0]) failFalsy(this, ok, args);
}

/** @type {(this: unknown, message?: unknown) => never} */
export function fail(message) {
  if (isError(message)) throw message;
  const failure = { actual: undefined, operator: 'fail', stackStartFn: fail, fallback: 'Failed' };
  failWith(this, failure, message === undefined ? [] : [String(message)]);
}

/** @type {(name: string, holds: (actual: any, expected: any, asserter: any) => boolean, operator?: string) => Assertion} */
function comparing(name, holds, operator = name) {
  /** @type {Assertion} */
  const assertion = function (actual, expected, ...message) {
    if (arguments.length < 2) throw missingArgs('actual', 'expected');
    if (holds(actual, expected, this)) return;
    failWith(this, { actual, expected, operator, stackStartFn: assertion }, message);
  };
  return Object.defineProperty(assertion, 'name', { value: name });
}

/** @type {(actual: unknown, expected: unknown) => boolean} */
// biome-ignore lint/suspicious/noDoubleEquals: this is what loose means.
const isLooselyEqual = (actual, expected) => actual == expected || Object.is(actual, expected);

/** @type {(actual: unknown, expected: unknown) => boolean} */
const isDeepEqual = (actual, expected) => new Comparison('loose').equal(actual, expected);

/** @type {(actual: unknown, expected: unknown, asserter: any) => boolean} */
const isDeepStrictEqual = (actual, expected, asserter) =>
  new Comparison('strict', asserter?.[kSettings]?.skipPrototype).equal(actual, expected);

export const equal = comparing('equal', isLooselyEqual, '==');
export const notEqual = comparing('notEqual', (a, b) => !isLooselyEqual(a, b), '!=');
export const deepEqual = comparing('deepEqual', isDeepEqual);
export const notDeepEqual = comparing('notDeepEqual', (a, b) => !isDeepEqual(a, b));
export const deepStrictEqual = comparing('deepStrictEqual', isDeepStrictEqual);
export const notDeepStrictEqual = comparing(
  'notDeepStrictEqual',
  (a, b, asserter) => !isDeepStrictEqual(a, b, asserter),
);
export const strictEqual = comparing('strictEqual', (a, b) => Object.is(a, b));
export const notStrictEqual = comparing('notStrictEqual', (a, b) => !Object.is(a, b));
export const partialDeepStrictEqual = comparing('partialDeepStrictEqual', (a, b) =>
  new Comparison('partial').equal(a, b),
);

/** @type {(asserter: unknown, assertion: Function, actual: unknown, expected: unknown, message: unknown[]) => void} */
function checkMatch(asserter, assertion, actual, expected, message) {
  if (!isRegExp(expected)) throw invalidArgType('regexp', 'RegExp', expected);
  const shouldMatch = assertion === match;
  if (typeof actual === 'string' && (expected.exec(actual) !== null) === shouldMatch) return;
  const [input, pattern] = [actual, expected].map((value) => inspection.inspect(value));
  const fallback =
    typeof actual === 'string'
      ? `The input ${shouldMatch ? 'did not' : 'was expected to not'} match the regular expression ${pattern}. Input:\n\n${input}\n`
      : `The "string" argument must be of type string. Received type ${typeof actual} (${input})`;
  failWith(
    asserter,
    { actual, expected, operator: assertion.name, stackStartFn: assertion, fallback },
    message,
  );
}

/** @type {Assertion} */
export function match(string, regexp, ...message) {
  checkMatch(this, match, string, regexp, message);
}

/** @type {Assertion} */
export function doesNotMatch(string, regexp, ...message) {
  checkMatch(this, doesNotMatch, string, regexp, message);
}

import { AssertionError } from './internal/assert/assertion_error.js';
import * as assertions from './internal/assert/assertions.js';
import * as exceptions from './internal/assert/exceptions.js';
import { kSettings } from './internal/assert/fail.js';
import { codedError } from './internal/errors.js';
import { validateOneOf } from './internal/validators.js';

const { failFalsy, ...valueAssertions } = assertions;
const METHODS = { ...valueAssertions, ...exceptions };
const STRICT_METHODS = {
  equal: assertions.strictEqual,
  notEqual: assertions.notStrictEqual,
  deepEqual: assertions.deepStrictEqual,
  notDeepEqual: assertions.notDeepStrictEqual,
};

/**
 * A set of assertions with settings of its own.
 * @this {any}
 * @param {{ diff?: 'simple' | 'full', strict?: boolean, skipPrototype?: boolean }} [options]
 */
function Assert(options) {
  if (!new.target) {
    const message = 'Class constructor Assert cannot be invoked without `new`';
    throw codedError(TypeError, 'ERR_CONSTRUCT_CALL_REQUIRED', message);
  }
  const { diff = 'simple', strict = true, skipPrototype = false } = options ?? {};
  validateOneOf(diff, 'options.diff', ['simple', 'full']);
  Object.defineProperty(this, kSettings, { value: { diff, skipPrototype } });
  Object.assign(this, { AssertionError }, strict && STRICT_METHODS);
}
Object.assign(Assert.prototype, METHODS);

/** @param {unknown[]} args */
function assert(...args) {
  if (!args[0]) failFalsy(undefined, assert, args);
}

/** @param {unknown[]} args */
function strict(...args) {
  if (!args[0]) failFalsy(undefined, strict, args);
}

const members = { AssertionError, ...METHODS, strict, Assert };
Object.assign(strict, members, STRICT_METHODS);

export default Object.assign(assert, members);

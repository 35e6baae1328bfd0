// The error that reporters get for a failed test, with what the test threw as its `cause`.

import { codedError } from '../errors.js';
import defer * as inspection from '../util/inspect.js';

/** @typedef {import('../errors.js').CodedError} TestFailure */

/** The kinds of failure in which the test was stopped, and did not go wrong by itself. */
const CANCELLATIONS = ['cancelledByParent', 'testAborted', 'testTimeoutFailure'];

/** @type {(cause: any, failureType: string) => TestFailure} */
export function testFailure(cause, failureType) {
  const text = cause?.message ?? cause;
  const message = typeof text === 'string' ? text : inspection.inspect(text);
  const failure = codedError(Error, 'ERR_TEST_FAILURE', message, { failureType, cause });
  failure.stack = `Error [ERR_TEST_FAILURE]: ${message}`;
  return failure;
}

/** @type {(error: any, failureType: string) => TestFailure} */
export const asTestFailure = (error, failureType) =>
  error?.code === 'ERR_TEST_FAILURE' ? error : testFailure(error, failureType);

/** @param {TestFailure | undefined} failure */
export const isCancellation = (failure) => CANCELLATIONS.includes(failure?.failureType);

/** @param {any} error */
export const causeOf = (error) => (error?.code === 'ERR_TEST_FAILURE' ? error.cause : error);

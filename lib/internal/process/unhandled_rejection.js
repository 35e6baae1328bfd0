// Tells the program of a rejection without a handler, as `--unhandled-rejections` asks.

import { plain } from '../error_messages.js';
import { flagValue } from '../flags.js';
import { process } from './object.js';
import { raiseUncaught } from './uncaught.js';

const WARNING = 'UnhandledPromiseRejectionWarning';
const ADVICE =
  'This error originated either by throwing inside of an async function without a catch block, ' +
  'or by rejecting a promise which was not handled with .catch().';

/** @type {(value: any) => value is Error} */
function isErrorLike(value) {
  return typeof value === 'object' && value !== null && Object.hasOwn(value, 'stack');
}

/** @param {unknown} reason */
function raise(reason) {
  const error = isErrorLike(reason)
    ? reason
    : Object.assign(
        new Error(`${ADVICE} The promise rejected with the reason "${plain(reason)}".`),
        {
          code: 'ERR_UNHANDLED_REJECTION',
          name: 'UnhandledPromiseRejection',
        },
      );
  raiseUncaught(error, 'unhandledRejection');
}

/**
 * @param {unknown} reason
 * @param {number} id
 */
function warn(reason, id) {
  let description = 'A value that cannot be shown';
  try {
    description = plain(isErrorLike(reason) ? reason.stack : reason);
  } catch {
    // The value's own code threw; the warning must still appear.
  }
  process.emitWarning(description, WARNING);
  process.emitWarning(
    `Unhandled promise rejection. ${ADVICE} To end the process on an unhandled rejection, use ` +
      `the flag \`--unhandled-rejections=strict\`. (rejection id: ${id})`,
    WARNING,
  );
}

/**
 * @param {Promise<unknown>} promise
 * @param {unknown} reason
 * @param {number} id
 */
export function reportUnhandled(promise, reason, id) {
  const mode = flagValue('--unhandled-rejections') ?? 'throw';
  if (mode === 'strict') raise(reason);
  const isHandled = process.emit('unhandledRejection', reason, promise);
  if (mode === 'none' || (isHandled && mode !== 'warn')) return;
  if (mode === 'throw') return raise(reason);
  warn(reason, id);
  if (mode === 'warn-with-error-code') process.exitCode = 1;
}

/**
 * @param {Promise<unknown>} promise
 * @param {number | undefined} id
 */
export function reportHandledLate(promise, id) {
  if (process.emit('rejectionHandled', promise)) return;
  process.emitWarning(
    `Promise rejection was handled asynchronously (rejection id: ${id})`,
    'PromiseRejectionHandledWarning',
  );
}

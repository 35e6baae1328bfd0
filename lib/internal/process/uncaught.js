// What happens to an error that nothing caught.

import * as native from 'native:runtime';
import { codedError, invalidArgType } from '../errors.js';
import defer * as workers from '../worker/thread.js';
import defer * as report from './error_report.js';
import { announceExit, reallyExit } from './exit.js';
import { process } from './object.js';

/** @typedef {import('native:runtime').SourcePosition} SourcePosition */

/** Node's exit code for an error in the handling of an error. */
const HANDLER_FAILED = 7;

/** @type {((error: unknown) => void) | null} */
let captureCallback = null;

/** @type {(error: unknown, position?: SourcePosition) => void} */
let reportFatal = (error, position) => report.printUncaught(error, position);

/**
 * Sends the error that ends the instance somewhere else than to stderr: to a host or a parent.
 * @param {typeof reportFatal} reporter
 */
export function setFatalErrorReporter(reporter) {
  reportFatal = reporter;
}

/** @type {((error: unknown) => void) | undefined} */
let fatalObserver;

/** @param {(error: unknown) => void} observer Sees an error that no handler has taken. */
export function observeFatalError(observer) {
  fatalObserver = observer;
}

/** @type {Set<(error: unknown) => boolean>} */
const interceptors = new Set();

/**
 * Lets domains or a REPL take an error before the 'uncaughtException' listeners. Returns a
 * function that withdraws the claim.
 * @param {(error: unknown) => boolean} claims
 */
export function interceptUncaught(claims) {
  interceptors.add(claims);
  return () => interceptors.delete(claims);
}

/** @type {(error: unknown, position?: SourcePosition) => void} */
function abortIfAsked(error, position) {
  const [, , flags, , ownsProcess] = native.startUpFacts();
  if (!ownsProcess || !flags.some((flag) => /^--abort.on.uncaught.exception$/.test(flag))) return;
  reportFatal(error, position);
  process.abort();
}

/**
 * Lets the program's handlers have the error. Without one, the program ends.
 * @param {unknown} error
 * @param {SourcePosition} [position]
 * @param {'uncaughtException' | 'unhandledRejection'} [origin]
 */
export function onUncaught(error, position, origin = 'uncaughtException') {
  try {
    process.emit('uncaughtExceptionMonitor', error, origin);
    if (captureCallback !== null) return captureCallback(error);
    for (const claims of interceptors) if (claims(error)) return;
    abortIfAsked(error, position);
    if (process.emit('uncaughtException', error, origin)) return;
  } catch (failure) {
    onHandlerThrew(failure, report.positionOf(failure));
  }

  fatalObserver?.(error);
  if (!process._exiting) process.exitCode = 1;
  try {
    announceExit();
  } catch {
    // The first error is the one to report.
  }
  reportFatal(error, position);
  reallyExit(process.exitCode ?? 1);
}

/**
 * Treats an error that lib/ caught, and has nobody to give to, as uncaught.
 * @param {unknown} error
 * @param {'uncaughtException' | 'unhandledRejection'} [origin]
 */
export function raiseUncaught(error, origin) {
  onUncaught(error, report.positionOf(error), origin);
}

/**
 * @param {unknown} error
 * @param {SourcePosition} [position]
 */
export function onHandlerThrew(error, position) {
  reportFatal(error, position);
  reallyExit(workers.thread.isMain ? HANDLER_FAILED : 1);
}

/**
 * Ends the program with an error that no handler may see.
 * @param {unknown} error
 */
export function failFatally(error) {
  reportFatal(error, report.positionOf(error));
  process.exit(1);
}

/** @param {((error: unknown) => void) | null} callback */
function setUncaughtExceptionCaptureCallback(callback) {
  if (callback !== null && typeof callback !== 'function') {
    throw invalidArgType('fn', ['Function', 'null'], callback);
  }
  if (callback !== null && captureCallback !== null) {
    throw codedError(
      Error,
      'ERR_UNCAUGHT_EXCEPTION_CAPTURE_ALREADY_SET',
      '`process.setupUncaughtExceptionCapture()` was called while a capture callback was already active',
    );
  }
  captureCallback = callback;
}

export function defineUncaughtMembers() {
  process.setUncaughtExceptionCaptureCallback = setUncaughtExceptionCaptureCallback;
  process.hasUncaughtExceptionCaptureCallback = () => captureCallback !== null;
}

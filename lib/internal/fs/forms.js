// Derives the sync, callback and promise forms of a file operation.
//
// An operation is written once, as `(io, done, ...arguments)`. It checks its arguments and returns
// what a function of `io` returns. With `blocking` as its `io` that is the result; with `pooled` it
// is a promise, or nothing if `done` is a callback, which then gets the result.

import * as native from 'native:fs';
import { AbortError, invalidArgType } from '../errors.js';
import defer * as requestErrors from '../loop/request_errors.js';
import { nextTick } from '../loop/ticks.js';

/**
 * @typedef {import('native:fs').Done | undefined} Done
 * @typedef {import('native:fs').Operations} Native
 * @typedef {{ aborted: boolean, reason: unknown, addEventListener?: Function, removeEventListener?: Function }} Signal
 * @typedef {{ [Name in keyof Native]: (...args: [...Parameters<Native[Name]>, done?: Done]) => any }} Io
 * @typedef {(io: Io, done: Done, ...args: any[]) => any} Operation
 */

/** @param {(name: string) => unknown} pick */
function makeIo(pick) {
  const names = Object.keys(native).filter((name) => `${name}Sync` in native);
  return /** @type {Io} */ (Object.fromEntries(names.map((name) => [name, pick(name)])));
}

export const blocking = makeIo((name) => Reflect.get(native, `${name}Sync`));
export const pooled = makeIo((name) => Reflect.get(native, name));

/**
 * Hands the outcome of a promise to `done`, if there is one.
 * @param {Done} done
 * @param {Promise<unknown>} promise
 */
export function deliver(done, promise) {
  if (done === undefined) return promise;
  // A tick keeps what the callback throws from becoming a rejection.
  promise.then(
    (value) => (value === undefined ? nextTick(done, null) : nextTick(done, null, value)),
    (error) => nextTick(done, error),
  );
  return undefined;
}

/**
 * Runs an operation of several steps, which yields what each call of `io` returns.
 * @param {Io} io
 * @param {Done} done
 * @param {Generator<unknown, unknown, any>} steps
 */
export function runSteps(io, done, steps) {
  if (io !== blocking) return deliver(done, awaitSteps(steps, steps.next()));
  let step = steps.next();
  while (!step.done) step = steps.next(step.value);
  return step.value;
}

/** @type {(steps: Generator<unknown, unknown, any>, step: IteratorResult<unknown>) => Promise<unknown>} */
async function awaitSteps(steps, step) {
  while (!step.done) {
    let value;
    try {
      value = await step.value;
    } catch (error) {
      step = steps.throw(error);
      continue;
    }
    step = steps.next(value);
  }
  return step.value;
}

/** @param {Signal | undefined} signal */
export function throwIfAborted(signal) {
  if (signal?.aborted) throw new AbortError(undefined, { cause: signal.reason });
}

/**
 * @param {Signal} signal
 * @param {(cancellation: import('native:fs').Cancellation) => Promise<unknown>} start
 */
export async function untilAborted(signal, start) {
  throwIfAborted(signal);
  const cancellation = native.makeCancellation();
  const cancel = () => native.cancel(cancellation);
  signal.addEventListener?.('abort', cancel);
  try {
    return await start(cancellation);
  } finally {
    signal.removeEventListener?.('abort', cancel);
    throwIfAborted(signal);
  }
}

/**
 * @template {Function} F
 * @param {F} form
 * @param {string} name
 * @param {number} length
 */
function describe(form, name, length) {
  return Object.defineProperties(form, { name: { value: name }, length: { value: length } });
}

/** @type {(name: string, operation: Operation) => (...args: any[]) => any} */
export function syncForm(name, operation) {
  /** @type {(...args: any[]) => any} */
  const form = (a, b, c, d, e) => operation(blocking, undefined, a, b, c, d, e);
  return describe(form, `${name}Sync`, operation.length - 2);
}

/**
 * The callback is the last function among the arguments.
 * @type {(name: string, operation: Operation) => (...args: any[]) => void}
 */
export function callbackForm(name, operation) {
  const most = operation.length - 2;
  /** @type {(...args: any[]) => void} */
  const form = (...args) => {
    let at = Math.min(args.length - 1, most);
    while (at > 0 && typeof args[at] !== 'function') at--;
    if (at <= 0) refuseCallback(operation, args, args[most]);
    const done = args[at];
    args[at] = undefined;
    operation(pooled, done, args[0], args[1], args[2], args[3], args[4]);
  };
  return describe(form, name, most + 1);
}

/**
 * Throws for a missing callback, unless an earlier argument is wrong too.
 * @type {(operation: Operation, args: unknown[], callback: unknown) => never}
 */
function refuseCallback(operation, args, callback) {
  const refuse = () => {
    throw invalidArgType('callback', 'Function', callback);
  };
  operation(
    makeIo(() => refuse),
    () => {},
    ...args,
  );
  return refuse();
}

/** @type {(name: string, operation: Operation) => (...args: any[]) => Promise<any>} */
export function promiseForm(name, operation) {
  /** @type {(...args: any[]) => Promise<any>} */
  const form = async (a, b, c, d, e) => {
    try {
      return await operation(pooled, undefined, a, b, c, d, e);
    } catch (error) {
      throw requestErrors.withAwaitingFrames(error);
    }
  };
  return describe(form, name, operation.length - 2);
}

// Runs the function of a test or of a hook.

import { addAbortListener } from '../events/abort_listener.js';
import { clearTimeout, setTimeout } from '../loop/timers.js';
import { asTestFailure, testFailure } from './failure.js';

/** @typedef {{ timeout?: number, signal?: any }} Limits */
/** @typedef {Limits & { body: Function, owner: import('./test.js').Test, hasRun?: boolean, outcome?: Promise<unknown> }} Hook */

/**
 * Calls `body`, which ends by returning, by settling a promise, or through its second parameter.
 * @type {(body: Function, context: object, onLateFailure: (failure: Error) => void) => any}
 */
export function callBody(body, context, onLateFailure) {
  if (body.length < 2) return body.call(context, context);
  const { promise, resolve, reject } = Promise.withResolvers();
  let calls = 0;
  const result = body.call(context, context, (/** @type {unknown} */ error) => {
    if (++calls === 2)
      onLateFailure(testFailure('callback invoked multiple times', 'multipleCallbackInvocations'));
    if (error) reject(error);
    else resolve(undefined);
  });
  if (!(result instanceof Promise)) return promise;
  for (const abandoned of [promise, result]) abandoned.catch(() => {});
  throw testFailure('passed a callback but also returned a Promise', 'callbackAndPromisePresent');
}

/**
 * Calls `stop` when the time is up or the signal aborts.
 * @type {(limits: Limits, stop: (failure: import('./failure.js').TestFailure) => void) => Disposable}
 */
export function watchLimits({ timeout = Infinity, signal }, stop) {
  const onTimeout = () =>
    stop(testFailure(`test timed out after ${timeout}ms`, 'testTimeoutFailure'));
  const timer =
    timeout === Infinity || timeout === null ? undefined : setTimeout(onTimeout, timeout);
  const watch =
    signal && addAbortListener(signal, () => stop(testFailure(signal.reason, 'testAborted')));
  return {
    [Symbol.dispose]() {
      clearTimeout(timer);
      watch?.[Symbol.dispose]();
    },
  };
}

/**
 * Gives nothing to wait for if the hook has already succeeded.
 * @type {(hook: Hook, context: object) => Promise<unknown> | undefined}
 */
export function runHook(hook, context) {
  const { promise, resolve, reject } = Promise.withResolvers();
  try {
    const result = callBody(hook.body, context, reject);
    if (typeof result?.then !== 'function') return undefined;
    result.then(resolve, reject);
  } catch (error) {
    reject(error);
  }
  const limits = watchLimits(hook, reject);
  return promise.finally(limits[Symbol.dispose]).catch((error) => {
    throw Object.assign(asTestFailure(error, 'hookFailed'), { failureType: 'hookFailed' });
  });
}

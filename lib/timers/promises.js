import defer * as events from '../events.js';
import { AbortError, illegalConstructor, invalidThis } from '../internal/errors.js';
import * as immediates from '../internal/loop/immediates.js';
import * as timers from '../internal/loop/timers.js';
import {
  validateAbortSignal,
  validateBoolean,
  validateNumber,
  validateObject,
} from '../internal/validators.js';

/** @typedef {{ signal?: any, ref?: boolean }} Options */

/** @param {any} signal */
const aborted = (signal) => new AbortError(undefined, { cause: signal.reason });

/**
 * @param {unknown} delay
 * @param {Options} options
 */
function checkArguments(delay, options) {
  if (delay !== undefined) validateNumber(delay, 'delay');
  validateObject(options, 'options');
  validateAbortSignal(options.signal, 'options.signal');
  if (options.ref !== undefined) validateBoolean(options.ref, 'options.ref');
  if (options.signal?.aborted) throw aborted(options.signal);
}

/**
 * Cancels `timer` and calls `onAbort` if the signal fires. Disposing the result stops watching.
 * @param {{ unref(): unknown } & Disposable} timer
 * @param {Options} options
 * @param {(error: Error) => void} onAbort
 * @returns {Disposable | undefined}
 */
function control(timer, { signal, ref }, onAbort) {
  if (ref === false) timer.unref();
  if (signal === undefined) return undefined;
  return events.default.addAbortListener(signal, () => {
    timer[Symbol.dispose]();
    onAbort(aborted(signal));
  });
}

/**
 * @template T
 * @param {(fire: () => void) => { unref(): unknown } & Disposable} start
 * @param {number | undefined} delay
 * @param {T} value
 * @param {Options} options
 * @returns {Promise<T>}
 */
function wait(start, delay, value, options) {
  return new Promise((resolve, reject) => {
    checkArguments(delay, options);
    const timer = start(() => {
      watch?.[Symbol.dispose]();
      resolve(value);
    });
    const watch = control(timer, options, reject);
  });
}

/** @type {(delay?: number, value?: any, options?: Options) => Promise<any>} */
function setTimeout(delay, value, options = {}) {
  return wait((fire) => timers.setTimeout(fire, delay), delay, value, options);
}

/** @type {(value?: any, options?: Options) => Promise<any>} */
function setImmediate(value, options = {}) {
  return wait(immediates.setImmediate, undefined, value, options);
}

/**
 * Yields `value` once for every period, also for those that passed while the consumer was busy.
 * @param {number} [delay]
 * @param {unknown} [value]
 * @param {Options} [options]
 */
async function* setInterval(delay, value, options = {}) {
  checkArguments(delay, options);
  let periods = 0;
  let wake = () => {};
  const timer = timers.setInterval(() => {
    periods++;
    wake();
  }, delay);
  const watch = control(timer, options, () => wake());
  try {
    for (;;) {
      for (; periods > 0; periods--) yield value;
      if (options.signal?.aborted) throw aborted(options.signal);
      await new Promise((resolve) => {
        wake = () => resolve(undefined);
      });
    }
  } finally {
    timer.close();
    watch?.[Symbol.dispose]();
  }
}

class Scheduler {
  constructor() {
    throw illegalConstructor();
  }

  yield() {
    if (this !== scheduler) throw invalidThis('Scheduler');
    return setImmediate();
  }

  /** @type {(delay: number, options?: Options) => Promise<void>} */
  wait(delay, options) {
    if (this !== scheduler) throw invalidThis('Scheduler');
    return setTimeout(delay, undefined, options);
  }
}

/** @type {Scheduler} */
const scheduler = Object.create(Scheduler.prototype);

export default { setTimeout, setImmediate, setInterval, scheduler };

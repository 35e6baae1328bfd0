// The web's Prioritized Task Scheduling.

import { getAsyncContext, setAsyncContext } from '../async_context.js';
import { AsyncLocalStorage } from '../async_hooks/local_storage.js';
import { illegalConstructor } from '../errors.js';
import { clearTimeout, setTimeout, TIMEOUT_MAX } from '../loop/timers.js';
import { validateAbortSignal, validateFunction, validateNumber } from '../validators.js';
import { DEFAULT_PRIORITY, signalStates, toPriority } from './signals.js';
import { dequeue, enqueue } from './task_queue.js';

export { TaskController, TaskPriorityChangeEvent, TaskSignal } from './signals.js';

/** @typedef {{ priority?: import('./signals.js').Priority, signal?: any }} Terms */

/**
 * The terms of the task that is running, which its `yield` inherits.
 * @type {AsyncLocalStorage<Terms>}
 */
const currentTerms = new AsyncLocalStorage();

/** @type {WeakMap<object, Set<() => void>>} What to cancel when each signal aborts. */
const cancellations = new WeakMap();

/**
 * One listener serves all of a signal's tasks, however many there are.
 * @param {any} signal
 */
function cancellationsOf(signal) {
  let all = cancellations.get(signal);
  if (all === undefined) {
    all = new Set();
    cancellations.set(signal, all);
    signal.addEventListener('abort', () => {
      for (const cancel of cancellationsOf(signal)) cancel();
    });
  }
  return all;
}

/**
 * @param {() => unknown} work
 * @param {Terms} terms
 * @param {number} delay
 * @param {boolean} isContinuation
 */
function schedule(work, terms, delay, isContinuation) {
  const { signal } = terms;
  if (signal?.aborted) return Promise.reject(signal.reason);
  const { promise, resolve, reject } = Promise.withResolvers();
  const context = getAsyncContext();
  // A priority that is given stays, whatever the signal does.
  const source = terms.priority === undefined ? signalStates.get(signal) : undefined;
  const task = { isContinuation, run };

  function place() {
    enqueue(task, terms.priority ?? source?.priority ?? DEFAULT_PRIORITY);
    source?.followers.add(place);
  }

  function run() {
    source?.followers.delete(place);
    setAsyncContext(context);
    try {
      resolve(currentTerms.run(terms, work));
    } catch (error) {
      reject(error);
    }
    if (signal) cancellationsOf(signal).delete(cancel);
  }

  function cancel() {
    cancellationsOf(signal).delete(cancel);
    source?.followers.delete(place);
    clearTimeout(timer);
    dequeue(task);
    reject(signal.reason);
  }

  const timer = delay > 0 ? setTimeout(place, delay) : place();
  if (signal) cancellationsOf(signal).add(cancel);
  return promise;
}

export class Scheduler {
  constructor() {
    throw illegalConstructor();
  }

  /**
   * @param {() => unknown} callback
   * @param {Terms & { delay?: number }} [options]
   */
  postTask(callback, options) {
    try {
      const { priority, signal, delay = 0 } = options ?? {};
      validateFunction(callback, 'callback');
      validateAbortSignal(signal, 'options.signal');
      validateNumber(Number(delay), 'options.delay', 0, TIMEOUT_MAX);
      const terms = { signal, priority: priority === undefined ? undefined : toPriority(priority) };
      return schedule(callback, terms, Number(delay), false);
    } catch (error) {
      return Promise.reject(error);
    }
  }

  yield() {
    return schedule(() => {}, currentTerms.getStore() ?? {}, 0, true);
  }
}

/** @type {Scheduler} */
export const scheduler = Object.create(Scheduler.prototype);

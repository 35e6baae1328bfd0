// Starts and stops the making of tasks, in the queues, in C++ and for promises.

import * as native from 'native:runtime';
import { addPromiseHooks } from '../async_hooks/promise_hooks.js';
import { Task, watchers } from './tasks.js';

/** @type {WeakMap<object, Task>} */
const tasksByPromise = new WeakMap();

/** @type {(() => void) | undefined} */
let removePromiseHooks;
let watcherCount = 0;

/**
 * The task of a promise, made now if the promise is older than the watchers.
 * @param {Promise<unknown>} promise
 * @param {Promise<unknown>} [parent]
 */
function taskOfPromise(promise, parent) {
  let task = tasksByPromise.get(promise);
  if (task === undefined) {
    task = new PromiseTask(promise, parent && taskOfPromise(parent));
    tasksByPromise.set(promise, task);
    task.report('onSchedule');
    /** @type {PromiseTask} */ (task).parent = undefined; // Or a chain would never be freed.
  }
  return task;
}

export class PromiseTask extends Task {
  /**
   * @param {Promise<unknown>} promise
   * @param {Task | undefined} parent While it is being scheduled: the promise that it waits for.
   */
  constructor(promise, parent) {
    super('promise', undefined, promise);
    this.parent = parent;
  }
}

/** @param {import('./tasks.js').Watcher} watcher */
export function addWatcher(watcher) {
  watchers.push(watcher);
  if (++watcherCount > 1) return;
  native.watchCallbacks(true);
  removePromiseHooks = addPromiseHooks({
    init: taskOfPromise,
    before: (promise) => taskOfPromise(promise).report('onBegin'),
    after: (promise) => tasksByPromise.get(promise)?.report('onEnd'),
    settled: (promise) => tasksByPromise.get(promise)?.report('onRetire'),
  });
}

/** @param {import('./tasks.js').Watcher} watcher */
export function removeWatcher(watcher) {
  watchers.splice(watchers.indexOf(watcher), 1);
  if (--watcherCount > 0) return;
  native.watchCallbacks(false);
  removePromiseHooks?.();
}

// A task is one callback from the moment it is scheduled. Nothing makes tasks until something
// watches them: async_hooks, or the loop's diagnostics. Until then scheduling costs one test.

/** On a watched callback: its task. */
export const kTask = Symbol('task');

/**
 * @typedef {'tick' | 'microtask' | 'promise' | 'timer' | 'immediate' | 'request' | 'event'} Queue
 *
 * @typedef {object} Watcher
 * @property {(task: Task) => void} onSchedule
 * @property {(task: Task) => void} onBegin
 * @property {(task: Task) => void} onEnd
 * @property {(task: Task) => void} onRetire It has run for the last time, or was cancelled.
 */

/** @type {Watcher[]} */
export const watchers = [];

export class Task {
  /** @type {any} What async_hooks keeps of it. */
  identity;
  /** @type {any} What the loop's diagnostics keep of it. */
  origin;

  /**
   * @param {Queue} queue
   * @param {Function | undefined} callback
   * @param {any} resource The timer, the immediate or the promise, if it is one of those.
   */
  constructor(queue, callback, resource) {
    this.queue = queue;
    this.callback = callback;
    this.resource = resource;
  }

  /** @param {keyof Watcher} step */
  report(step) {
    for (let index = 0; index < watchers.length; index++) watchers[index][step](this);
  }
}

/**
 * Returns a function to schedule in place of `callback`, which tells the watchers when it runs.
 * @param {Queue} queue
 * @param {Function} callback
 * @param {object} [resource]
 * @returns {(...args: any[]) => any}
 */
export function watch(queue, callback, resource) {
  const task = new Task(queue, callback, resource);
  const runsOnce = queue !== 'timer' && queue !== 'event';

  /** @this {unknown} */
  function run() {
    task.report('onBegin');
    try {
      return Reflect.apply(callback, this, arguments);
    } finally {
      task.report('onEnd');
      if (runsOnce) task.report('onRetire');
    }
  }
  run[kTask] = task;
  task.report('onSchedule');
  return run;
}

/**
 * Tells the watchers that a callback will not run, or not again.
 * @param {any} callback
 */
export function retireTask(callback) {
  callback?.[kTask]?.report('onRetire');
}

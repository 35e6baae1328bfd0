// Notes where and when each task was scheduled, and tells the loop's observer when it runs.

import * as native from 'native:diagnostics';
import { PromiseTask } from '../loop/watch_tasks.js';

/** @typedef {import('../loop/tasks.js').Task} Task */

/**
 * For each queue: its number in src/bindings/diagnostics/trace.h, and how many frames of built-in
 * modules there may be below the program's for a task to count as the program's own.
 */
const QUEUES = {
  tick: { number: 0, farthest: 1 },
  microtask: { number: 1, farthest: 1 },
  promise: { number: 2, farthest: 0 },
  timer: { number: 3, farthest: 1000 },
  immediate: { number: 4, farthest: 1000 },
  request: { number: 5, farthest: 2 ** 30 },
  event: { number: 6, farthest: 2 ** 30 },
};

const UNKNOWN = -1;
let lastRequest = 0;

/** @type {WeakMap<Function, string>} */
const names = new WeakMap();

class Origin {
  scheduled = native.now();
  /** When it could have run first. */
  ready = this.scheduled;
  cause = native.runningSpan();
  site = UNKNOWN;
  request = 0;
  /** @type {Origin[] | undefined} For a pending promise: the jobs that wait for it. */
  followers;
  isSettled = false;
}

/** @param {Function | undefined} callback */
function nameOf(callback) {
  if (callback === undefined) return '';
  let name = names.get(callback);
  if (name === undefined) names.set(callback, (name = native.nameOf(callback)));
  return name;
}

/** @type {import('../loop/tasks.js').Watcher} */
export const originWatcher = {
  onSchedule(task) {
    const origin = new Origin();
    task.origin = origin;
    if (task instanceof PromiseTask) {
      const parent = task.parent?.origin;
      if (parent === undefined) return; // No job runs for a promise that follows none.
      if (!parent.isSettled) {
        parent.followers ??= [];
        parent.followers.push(origin);
      }
    }
    origin.site = native.captureSite(QUEUES[task.queue].farthest);
    if (task.queue === 'event' || task.queue === 'request') origin.ready = UNKNOWN;
    if (task.queue === 'request') {
      origin.request = lastRequest = (lastRequest % 2 ** 31) + 1;
      native.expectJob(origin.request);
    }
  },

  onBegin({ queue, origin, callback, resource }) {
    if (origin === undefined) return;
    const { site, request, cause, scheduled } = origin;
    const ready = queue === 'timer' ? scheduled + resource._idleTimeout : origin.ready;
    native.beginTask(
      QUEUES[queue].number,
      nameOf(callback),
      site,
      request,
      cause,
      scheduled,
      ready,
    );
  },

  onEnd({ queue, origin }) {
    if (origin === undefined) return;
    // A callback that runs again waits from now.
    if (queue === 'timer' || queue === 'event') {
      origin.scheduled = native.now();
      origin.cause = native.runningSpan();
    }
    native.endTask();
  },

  onRetire({ queue, origin }) {
    if (queue !== 'promise' || origin === undefined) return;
    origin.isSettled = true;
    for (const follower of origin.followers ?? []) {
      follower.ready = native.now();
      follower.cause = native.runningSpan();
    }
    origin.followers = undefined;
  },
};

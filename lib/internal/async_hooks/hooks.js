// createHook and the ids of what is running, on top of the loop's tasks.

import { codedError, invalidArgValue } from '../errors.js';
import { addWatcher, PromiseTask, removeWatcher } from '../loop/watch_tasks.js';
import { validateBoolean } from '../validators.js';
import * as execution from './execution.js';

const STEPS = /** @type {const} */ (['init', 'before', 'after', 'destroy', 'promiseResolve']);

export const TYPE_NAMES = {
  tick: 'TickObject',
  microtask: 'Microtask',
  promise: 'PROMISE',
  timer: 'Timeout',
  immediate: 'Immediate',
  request: 'REQUEST',
  event: 'HANDLE',
};

/** @type {import('../loop/tasks.js').Watcher} */
const watcher = {
  onSchedule(task) {
    if (execution.isOwnCallback(task.callback)) return;
    const parent = task instanceof PromiseTask ? task.parent : undefined;
    task.identity = execution.identify(task.resource ?? {}, parent?.identity?.id);
    execution.announce(task.identity, TYPE_NAMES[task.queue]);
    if (task.queue === 'promise' || task.queue === 'event') {
      execution.destroyWhenCollected(task.identity);
    }
  },
  onBegin: (task) => task.identity && execution.begin(task.identity),
  onEnd: (task) => task.identity && execution.end(task.identity),
  onRetire({ identity, queue }) {
    if (identity === undefined) return;
    if (queue === 'promise') execution.emit('promiseResolve', identity.resource, identity.id);
    else execution.destroy(identity);
  },
};

let isWatching = false;
/** A program that has asked what is running expects an answer from then on, hooks or none. */
let hasAsked = false;

function updateWatching() {
  if (isWatching === (hasAsked || execution.hasHooks())) return;
  isWatching = !isWatching;
  (isWatching ? addWatcher : removeWatcher)(watcher);
}

function askedIdentity() {
  hasAsked = true;
  updateWatching();
  return execution.currentIdentity();
}

export const executionAsyncId = () => askedIdentity().id;
export const triggerAsyncId = () => askedIdentity().triggerId;
export const executionAsyncResource = () => askedIdentity().resource;

/** @typedef {execution.Callbacks & { trackPromises?: boolean }} HookOptions */

class AsyncHook {
  /** @type {execution.Callbacks} */
  #callbacks = {};
  #tracksPromises;

  /** @param {HookOptions} options */
  constructor(options) {
    for (const step of STEPS) {
      const callback = options[step];
      if (callback !== undefined && typeof callback !== 'function') {
        throw codedError(TypeError, 'ERR_ASYNC_CALLBACK', `hook.${step} must be a function`);
      }
      this.#callbacks[step] = callback;
    }
    const { trackPromises = true } = options;
    validateBoolean(trackPromises, 'trackPromises');
    if (!trackPromises && options.promiseResolve) {
      throw invalidArgValue(
        'trackPromises',
        false,
        'must not be false when promiseResolve is enabled',
      );
    }
    this.#tracksPromises = trackPromises;
  }

  enable() {
    execution.setHook(this, this.#callbacks, this.#tracksPromises);
    updateWatching();
    return this;
  }

  disable() {
    execution.setHook(this, undefined);
    // The callback that is running still has to be seen to end.
    if (execution.isRunning()) hasAsked = true;
    updateWatching();
    return this;
  }
}

/** @param {HookOptions} options */
export function createHook(options) {
  return new AsyncHook(options);
}

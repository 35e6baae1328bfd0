// TaskController and TaskSignal: an abort signal that also carries a priority.

import { codedError, invalidThis } from '../errors.js';
import { DOMException } from '../events/dom_exception.js';
import { AbortController, AbortSignal, Event } from '../events/globals.js';

/** Most urgent first. */
export const PRIORITIES = /** @type {const} */ (['user-blocking', 'user-visible', 'background']);
export const DEFAULT_PRIORITY = 'user-visible';

/**
 * @typedef {(typeof PRIORITIES)[number]} Priority
 * @typedef {object} SignalState
 * @property {Priority} priority
 * @property {boolean} isChanging
 * @property {Set<() => void>} followers Called on a change, before the event.
 * @property {Function | null} handler
 */

/** @type {WeakMap<object, SignalState>} */
export const signalStates = new WeakMap();

/** @param {unknown} value */
export function toPriority(value) {
  const priority = PRIORITIES.find((each) => each === `${value}`);
  if (priority !== undefined) return priority;
  const message = `"${value}" is not a task priority. Use one of: ${PRIORITIES.join(', ')}`;
  throw codedError(TypeError, 'ERR_INVALID_ARG_VALUE', message);
}

/** @param {object} signal */
function stateOf(signal) {
  const state = signalStates.get(signal);
  if (state === undefined) throw invalidThis('TaskSignal');
  return state;
}

/** @type {(signal: any, priority: Priority) => TaskSignal} */
function toTaskSignal(signal, priority) {
  signalStates.set(signal, { priority, isChanging: false, followers: new Set(), handler: null });
  return Object.setPrototypeOf(signal, TaskSignal.prototype);
}

/** @type {(signal: any, priority: Priority) => void} */
function changePriority(signal, priority) {
  const state = stateOf(signal);
  if (state.isChanging) {
    throw new DOMException('The priority is already being changed', 'NotAllowedError');
  }
  const previousPriority = state.priority;
  if (priority === previousPriority) return;
  state.isChanging = true;
  state.priority = priority;
  for (const follow of state.followers) follow();
  signal.dispatchEvent(new TaskPriorityChangeEvent('prioritychange', { previousPriority }));
  state.isChanging = false;
}

/** @type {(this: object, event: Event) => void} */
function callHandler(event) {
  stateOf(this).handler?.call(this, event);
}

export class TaskPriorityChangeEvent extends Event {
  #previousPriority;

  /**
   * @param {string} type
   * @param {{ previousPriority: Priority, bubbles?: boolean, cancelable?: boolean }} init
   */
  constructor(type, init) {
    super(type, init);
    this.#previousPriority = toPriority(init?.previousPriority);
  }

  get previousPriority() {
    return this.#previousPriority;
  }
}

export class TaskSignal extends AbortSignal {
  /**
   * @param {any} signals
   * @param {{ priority?: Priority | TaskSignal }} [init]
   */
  static any(signals, { priority = DEFAULT_PRIORITY } = {}) {
    const source = typeof priority === 'object' ? signalStates.get(priority) : undefined;
    const signal = toTaskSignal(AbortSignal.any(signals), source?.priority ?? toPriority(priority));
    source?.followers.add(() => changePriority(signal, source.priority));
    return signal;
  }

  get priority() {
    return stateOf(this).priority;
  }

  get onprioritychange() {
    return stateOf(this).handler;
  }

  set onprioritychange(handler) {
    stateOf(this).handler = typeof handler === 'function' ? handler : null;
    this.addEventListener('prioritychange', callHandler);
  }
}

export class TaskController extends AbortController {
  /** @param {{ priority?: Priority }} [init] */
  constructor({ priority = DEFAULT_PRIORITY } = {}) {
    super();
    toTaskSignal(this.signal, toPriority(priority));
  }

  /** @param {Priority} priority */
  setPriority(priority) {
    changePriority(this.signal, toPriority(priority));
  }
}

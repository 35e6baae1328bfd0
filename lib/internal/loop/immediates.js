import { getAsyncContext, setAsyncContext } from '../async_context.js';
import { validateFunction } from '../validators.js';
import { IMMEDIATES, REFERENCED_IMMEDIATES, state } from './state.js';
import { retireTask, watch, watchers } from './tasks.js';
import { drain } from './ticks.js';

const kIsReferenced = Symbol('isReferenced');

/** @type {Immediate | null} */
let firstQueued = null;
/** @type {Immediate | null} */
let lastQueued = null;
/** @type {Immediate | null} The rest of the batch that is running. */
let nextToRun = null;
let isRunning = false;

export class Immediate {
  /** @type {Immediate | null} */
  #next = null;
  #context = getAsyncContext();
  // Not private, so that one behind a proxy, as in a reactive store, can still be cleared.
  [kIsReferenced] = true;

  /**
   * @param {Function} callback
   * @param {any[] | undefined} args
   */
  constructor(callback, args) {
    /** @type {Function | null} */
    this._onImmediate = callback;
    this._argv = args;
    this._destroyed = false;
    if (watchers.length > 0) this._onImmediate = watch('immediate', callback, this);
    if (lastQueued === null) firstQueued = this;
    else lastQueued.#next = this;
    lastQueued = this;
    state[IMMEDIATES]++;
    state[REFERENCED_IMMEDIATES]++;
  }

  ref() {
    if (!this[kIsReferenced] && !this._destroyed) {
      this[kIsReferenced] = true;
      state[REFERENCED_IMMEDIATES]++;
    }
    return this;
  }

  unref() {
    if (this[kIsReferenced]) {
      this[kIsReferenced] = false;
      state[REFERENCED_IMMEDIATES]--;
    }
    return this;
  }

  hasRef() {
    return this[kIsReferenced];
  }

  [Symbol.dispose]() {
    clearImmediate(this);
  }

  /** Every immediate that is still to run. */
  static *pending() {
    for (const first of [nextToRun, firstQueued]) {
      for (let each = first; each !== null; each = each.#next) {
        if (!each._destroyed) yield each;
      }
    }
  }

  /** Runs the first of the batch, unless it was cleared. */
  static runNext() {
    const immediate = /** @type {Immediate} */ (nextToRun);
    nextToRun = immediate.#next;
    immediate.#next = null;
    state[IMMEDIATES]--;
    const callback = immediate._onImmediate;
    if (immediate._destroyed || callback === null) return;
    immediate.unref();
    immediate._destroyed = true;
    setAsyncContext(immediate.#context);
    if (immediate._argv === undefined) immediate._onImmediate?.();
    else Reflect.apply(callback, immediate, immediate._argv);
    immediate._onImmediate = null;
  }
}

/**
 * Calls `callback` in this turn of the loop, after I/O.
 * @template {any[]} Arguments
 * @param {(...args: Arguments) => unknown} callback
 * @param {Arguments} args
 */
export function setImmediate(callback, ...args) {
  validateFunction(callback, 'callback');
  return new Immediate(callback, args.length > 0 ? args : undefined);
}

/** @param {unknown} immediate */
export function clearImmediate(immediate) {
  if (!(immediate instanceof Immediate)) return;
  if (watchers.length > 0 && !immediate._destroyed) retireTask(immediate._onImmediate);
  immediate.unref();
  immediate._destroyed = true;
  immediate._onImmediate = null;
}

/** Runs the immediates that were queued before this turn. After a throw it goes on behind it. */
export function runImmediates() {
  if (!isRunning) {
    isRunning = true;
    nextToRun = firstQueued;
    firstQueued = lastQueued = null;
  }
  while (nextToRun !== null) {
    Immediate.runNext();
    if (nextToRun !== null) drain();
  }
  isRunning = false;
}

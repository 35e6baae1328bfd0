import * as native from 'native:runtime';
import { getAsyncContext, setAsyncContext } from '../async_context.js';
import { process } from '../process/object.js';
import { kCustomInspect } from '../symbols.js';
import { validateFunction } from '../validators.js';
import { REFERENCED_TIMERS, state } from './state.js';
import { retireTask, watch, watchers } from './tasks.js';
import { drain } from './ticks.js';
import { dequeue, enqueue, firstDue } from './timer_queue.js';

export const TIMEOUT_MAX = 2 ** 31 - 1;

const kContext = Symbol('context');
const kIsReferenced = Symbol('isReferenced');
const kId = Symbol('id');

/** @type {Map<string, Timeout>} The timers that were turned into a number. */
const timersById = new Map();
let lastId = 0;

/** @type {Set<string>} */
const warningsGiven = new Set();

/** @param {number} delay */
function warnOfDelay(delay) {
  let [name, problem] = ['TimeoutOverflowWarning', 'does not fit into a 32-bit signed integer'];
  if (delay < 0) [name, problem] = ['TimeoutNegativeWarning', 'is a negative number'];
  if (Number.isNaN(delay)) [name, problem] = ['TimeoutNaNWarning', 'is not a number'];
  if (warningsGiven.has(name)) return;
  if (!(delay > 0)) warningsGiven.add(name);
  process.emitWarning(`${delay} ${problem}.\nTimeout duration was set to 1.`, name);
}

/** @param {any} given */
function toDelay(given) {
  const delay = given === undefined ? 1 : given * 1;
  if (delay >= 1 && delay <= TIMEOUT_MAX) return delay;
  if (!(delay >= 0 && delay < 1)) warnOfDelay(delay);
  return 1;
}

/** The fields with an underscore are ones that packages read. */
export class Timeout {
  [kContext] = getAsyncContext();
  [kIsReferenced] = true;
  [kId] = 0;

  /**
   * @param {Function} callback
   * @param {number} delay
   * @param {any[] | undefined} args
   * @param {boolean} repeats
   */
  constructor(callback, delay, args, repeats) {
    this._idleTimeout = delay;
    /** @type {any} */
    this._idlePrev = null;
    /** @type {any} */
    this._idleNext = null;
    this._idleStart = 0;
    /** @type {Function | null} */
    this._onTimeout = callback;
    this._timerArgs = args;
    this._repeat = repeats ? delay : null;
    this._destroyed = false;
    state[REFERENCED_TIMERS]++;
    enqueue(this, Math.trunc(delay), native.loopTime());
    if (watchers.length > 0) this._onTimeout = watch('timer', callback, this);
  }

  /** Starts the delay again from now, also after the timer has fired. */
  refresh() {
    if (this._idleTimeout < 0) return this;
    if (this._destroyed) {
      this._destroyed = false;
      if (this[kIsReferenced]) state[REFERENCED_TIMERS]++;
      if (this[kId] !== 0) timersById.set(`${this[kId]}`, this);
    }
    dequeue(this);
    enqueue(this, Math.trunc(this._idleTimeout), native.loopTime());
    return this;
  }

  ref() {
    if (!this[kIsReferenced] && !this._destroyed) state[REFERENCED_TIMERS]++;
    this[kIsReferenced] = true;
    return this;
  }

  unref() {
    if (this[kIsReferenced] && !this._destroyed) state[REFERENCED_TIMERS]--;
    this[kIsReferenced] = false;
    return this;
  }

  hasRef() {
    return this[kIsReferenced];
  }

  close() {
    clearTimeout(this);
    return this;
  }

  [Symbol.dispose]() {
    clearTimeout(this);
  }

  [Symbol.toPrimitive]() {
    if (this[kId] === 0) {
      this[kId] = ++lastId;
      if (!this._destroyed) timersById.set(`${lastId}`, this);
    }
    return this[kId];
  }

  /** @type {(depth: number, options: object, inspect: Function) => string} */
  [kCustomInspect](_depth, options, inspect) {
    return inspect(this, { ...options, depth: 0, customInspect: false });
  }
}

/** @param {Timeout} timer */
function retire(timer) {
  if (timer._destroyed) return;
  timer._destroyed = true;
  if (timer[kIsReferenced]) state[REFERENCED_TIMERS]--;
  if (timer[kId] !== 0) timersById.delete(`${timer[kId]}`);
  dequeue(timer);
  if (watchers.length > 0) retireTask(timer._onTimeout);
}

/**
 * @template {any[]} Arguments
 * @param {(...args: Arguments) => unknown} callback
 * @param {number} [delay]
 * @param {Arguments} args
 */
export function setTimeout(callback, delay, ...args) {
  validateFunction(callback, 'callback');
  return new Timeout(callback, toDelay(delay), args.length > 0 ? args : undefined, false);
}

/**
 * @template {any[]} Arguments
 * @param {(...args: Arguments) => unknown} callback
 * @param {number} [delay]
 * @param {Arguments} args
 */
export function setInterval(callback, delay, ...args) {
  validateFunction(callback, 'callback');
  return new Timeout(callback, toDelay(delay), args.length > 0 ? args : undefined, true);
}

/** @param {any} timer A timer or its number. Anything else is ignored. */
export function clearTimeout(timer) {
  if (typeof timer === 'number' || typeof timer === 'string') timer = timersById.get(`${timer}`);
  if (timer?.[kId] === undefined) return;
  retire(timer);
  timer._onTimeout = null;
  timer._idleTimeout = -1;
}

/** @param {any} timer */
export function clearInterval(timer) {
  clearTimeout(timer);
}

/** @param {Timeout} timer */
function fire(timer) {
  dequeue(timer);
  const start = timer._repeat ? native.loopTime() : 0;
  setAsyncContext(timer[kContext]);
  try {
    if (timer._timerArgs === undefined) timer._onTimeout?.();
    else if (timer._onTimeout) Reflect.apply(timer._onTimeout, timer, timer._timerArgs);
  } finally {
    const wasRefreshed = timer._idlePrev !== null;
    if (!wasRefreshed && timer._repeat && timer._onTimeout && timer._idleTimeout >= 0) {
      timer._idleTimeout = timer._repeat;
      enqueue(timer, Math.trunc(timer._repeat), start || native.loopTime());
    } else if (!wasRefreshed) {
      retire(timer);
    }
  }
}

/** The time of the batch that is running, or zero. Later timers wait, so that I/O gets its turn. */
let batchTime = 0;

/** Runs the timers that are due. After a throw it goes on behind it. */
export function runTimers() {
  batchTime ||= native.loopTime();
  for (let timer = firstDue(batchTime); timer !== null; timer = firstDue(batchTime)) {
    fire(timer);
    drain();
  }
  batchTime = 0;
}

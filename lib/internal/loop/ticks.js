import * as native from 'native:runtime';
import { getAsyncContext, setAsyncContext } from '../async_context.js';
import defer * as uncaught from '../process/uncaught.js';
import { validateFunction } from '../validators.js';
import { reportRejections } from './rejections.js';
import { HAS_TICKS, state } from './state.js';
import { watch, watchers } from './tasks.js';

// A ring of callbacks, each followed by its arguments and its async context, so that a tick
// allocates nothing. The size is a power of two.
const SLOTS_PER_TICK = 4;
const FIRST_SIZE = 64 * SLOTS_PER_TICK;

/** @type {any[]} */
let ring = new Array(FIRST_SIZE).fill(undefined);
let head = 0;
let tail = 0;

function grow() {
  const size = ring.length;
  const larger = new Array(size * 2);
  for (let index = 0; index < size; index++) larger[index] = ring[(head + index) & (size - 1)];
  ring = larger;
  head = 0;
  tail = size;
}

/**
 * Calls `callback` as soon as the current callback has returned, before any promise job.
 * @template {any[]} Arguments
 * @param {(...args: Arguments) => unknown} callback
 * @param {Arguments} args
 */
export function nextTick(callback, ...args) {
  validateFunction(callback, 'callback');
  if (watchers.length > 0) callback = watch('tick', callback);
  ring[tail] = callback;
  if (args.length > 0) ring[tail + 1] = args;
  ring[tail + 2] = getAsyncContext();
  tail = (tail + SLOTS_PER_TICK) & (ring.length - 1);
  if (tail === head) grow();
  state[HAS_TICKS] = 1;
}

export function queuedTicks() {
  return ((tail - head) & (ring.length - 1)) / SLOTS_PER_TICK;
}

function runNextTick() {
  const callback = ring[head];
  const args = ring[head + 1];
  setAsyncContext(ring[head + 2]);
  ring[head] = ring[head + 1] = ring[head + 2] = undefined;
  head = (head + SLOTS_PER_TICK) & (ring.length - 1);
  if (args === undefined) callback();
  else callback(...args);
}

/** Runs ticks and promise jobs until none is left. After a throw it can be called again. */
export function runTicks() {
  do {
    while (head !== tail) runNextTick();
    setAsyncContext(undefined);
    native.runMicrotasks();
  } while (head !== tail || reportRejections());
  state[HAS_TICKS] = 0;

  if (ring.length > FIRST_SIZE * 64) {
    ring = new Array(FIRST_SIZE).fill(undefined);
    head = tail = 0;
  }
}

/** What follows every callback of the loop. */
export function drain() {
  setAsyncContext(undefined);
  if (state[HAS_TICKS] === 0) native.runMicrotasks();
  if (state[HAS_TICKS] !== 0) runTicks();
}

// V8 compiles `then` inline, which takes half the time of a call into C++.
const settled = Promise.resolve();
const { then } = Promise.prototype;

/** @param {() => void} callback */
export function queueMicrotask(callback) {
  validateFunction(callback, 'callback');
  // Watchers would take the quicker way for a promise job.
  if (watchers.length > 0) return native.queueMicrotask(watch('microtask', callback));
  then.call(settled, () => {
    try {
      callback();
    } catch (error) {
      uncaught.raiseUncaught(error);
    }
  });
}

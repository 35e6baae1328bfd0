// Orders timers. Those of one duration fall due in the order they were started, so each duration
// has a list, and only the lists need a heap. Starting and stopping a timer take constant time.

import { NEXT_TIMER, state } from './state.js';

/**
 * @typedef {object} Entry
 * @property {any} _idlePrev The entry before, or the list. Null if the entry is not queued.
 * @property {any} _idleNext
 * @property {number} _idleStart
 */

/** The head of a ring of entries. */
class TimerList {
  /** @type {any} */
  _idlePrev = this;
  /** @type {any} */
  _idleNext = this;
  position = 0;
  order = ++lastOrder;

  /**
   * @param {number} duration
   * @param {number} due No later than the first entry's time.
   */
  constructor(duration, due) {
    this.duration = duration;
    this.due = due;
  }
}

/** @type {Map<number, TimerList>} */
const listsByDuration = new Map();
/** @type {TimerList[]} */
const heap = [];
let lastOrder = 0;

/** @type {(a: TimerList, b: TimerList) => boolean} */
const precedes = (a, b) => a.due < b.due || (a.due === b.due && a.order < b.order);

/** @type {(list: TimerList, position: number) => void} */
function place(list, position) {
  heap[position] = list;
  list.position = position;
}

/**
 * Moves `list` from `position` to where it belongs.
 * @param {TimerList} list
 * @param {number} position
 */
function sift(list, position) {
  while (position > 0 && precedes(list, heap[(position - 1) >> 1])) {
    place(heap[(position - 1) >> 1], position);
    position = (position - 1) >> 1;
  }
  for (let child = position * 2 + 1; child < heap.length; child = position * 2 + 1) {
    if (child + 1 < heap.length && precedes(heap[child + 1], heap[child])) child++;
    if (!precedes(heap[child], list)) break;
    place(heap[child], position);
    position = child;
  }
  place(list, position);
  state[NEXT_TIMER] = heap[0].due;
}

/** @param {TimerList} list */
function dropList(list) {
  listsByDuration.delete(list.duration);
  const last = /** @type {TimerList} */ (heap.pop());
  if (last !== list) sift(last, list.position);
  else if (heap.length === 0) state[NEXT_TIMER] = Infinity;
}

/**
 * @param {Entry} entry
 * @param {number} duration Whole milliseconds.
 * @param {number} start
 */
export function enqueue(entry, duration, start) {
  let list = listsByDuration.get(duration);
  if (list === undefined) {
    list = new TimerList(duration, start + duration);
    listsByDuration.set(duration, list);
    sift(list, heap.push(list) - 1);
  }
  entry._idleStart = start;
  entry._idlePrev = list._idlePrev;
  entry._idleNext = list;
  list._idlePrev._idleNext = entry;
  list._idlePrev = entry;
}

/** @param {Entry} entry */
export function dequeue(entry) {
  const before = entry._idlePrev;
  const after = entry._idleNext;
  if (before === null) return;
  entry._idlePrev = entry._idleNext = null;
  before._idleNext = after;
  after._idlePrev = before;
  if (before === after) dropList(before);
}

/**
 * The next entry that is due at `now`, or null.
 * @param {number} now
 * @returns {any}
 */
export function firstDue(now) {
  while (heap.length > 0 && heap[0].due <= now) {
    const list = heap[0];
    const due = list._idleNext._idleStart + list.duration;
    if (due <= now) return list._idleNext;
    list.due = due;
    list.order = ++lastOrder;
    sift(list, 0);
  }
  return null;
}

/** Every queued entry, in no particular order. */
export function* queuedEntries() {
  for (const list of heap) {
    for (let entry = list._idleNext; entry !== list; entry = entry._idleNext) yield entry;
  }
}

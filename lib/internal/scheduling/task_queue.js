// Runs posted tasks, one in each turn of the loop, so that timers and I/O get theirs in between.

import { setImmediate } from '../loop/immediates.js';
import { PRIORITIES } from './signals.js';

/**
 * @typedef {object} Posted
 * @property {() => void} run
 * @property {boolean} isContinuation Goes before new tasks of its priority.
 * @property {number} [order] Its place among all that were ever queued.
 * @property {number} [rank] The heap that it is in, if any.
 */

/**
 * One heap by `order` for each rank, most urgent first. An entry whose task has another rank by
 * now is stale, and is skipped.
 * @type {Required<Posted>[][]}
 */
const heaps = Array.from({ length: PRIORITIES.length * 2 }, () => []);
let lastOrder = 0;
let isScheduled = false;

/** @type {(heap: Required<Posted>[], task: Required<Posted>) => void} */
function push(heap, task) {
  let index = heap.length;
  for (; index > 0 && task.order < heap[(index - 1) >> 1].order; index = (index - 1) >> 1) {
    heap[index] = heap[(index - 1) >> 1];
  }
  heap[index] = task;
}

/** @param {Required<Posted>[]} heap Not empty. */
function pop(heap) {
  const first = heap[0];
  const last = /** @type {Required<Posted>} */ (heap.pop());
  if (heap.length === 0) return first;
  let index = 0;
  for (let child = 1; child < heap.length; index = child, child = child * 2 + 1) {
    if (heap[child + 1]?.order < heap[child].order) child++;
    if (last.order <= heap[child].order) break;
    heap[index] = heap[child];
  }
  heap[index] = last;
  return first;
}

function takeNext() {
  for (const [rank, heap] of heaps.entries()) {
    while (heap.length > 0) {
      const task = pop(heap);
      if (task.rank === rank) return task;
    }
  }
  return undefined;
}

function runNext() {
  const task = takeNext();
  isScheduled = task !== undefined;
  if (task === undefined) return;
  setImmediate(runNext);
  dequeue(task);
  task.run();
}

/**
 * Queues a task, or moves a queued one to another priority, where it keeps its age.
 * @param {Posted} task
 * @param {import('./signals.js').Priority} priority
 */
export function enqueue(task, priority) {
  task.order ??= ++lastOrder;
  task.rank = PRIORITIES.indexOf(priority) * 2 + (task.isContinuation ? 0 : 1);
  push(heaps[task.rank], /** @type {Required<Posted>} */ (task));
  if (!isScheduled) setImmediate(runNext);
  isScheduled = true;
}

/** @param {Posted} task */
export function dequeue(task) {
  task.rank = undefined;
}

// What the event loop is doing. Times are in milliseconds.

import * as native from 'native:loop_meter';
import { liveHandles } from '../internal/diagnostics/alive.js';
import { Immediate } from '../internal/loop/immediates.js';
import { queuedTicks } from '../internal/loop/ticks.js';
import { queuedEntries } from '../internal/loop/timer_queue.js';

/** @param {Iterator<unknown> & IteratorObject<unknown>} items */
const count = (items) => items.reduce((/** @type {number} */ sum) => sum + 1, 0);

function stats() {
  const [turns, elapsed, work, lastTurn, longestTurn] = native.readTurns();
  const [threads, queued, running, started, totalWait, longestWait] = native.readPool();
  return {
    turns,
    utilization: elapsed > 0 ? Math.min(work / elapsed, 1) : 0,
    lag: { last: lastTurn, mean: work / (turns + 1), max: longestTurn },
    queues: {
      ticks: queuedTicks(),
      immediates: count(Immediate.pending()),
      timers: count(queuedEntries()),
      requests: native.requestCount(),
    },
    pool: {
      threads,
      queued,
      running,
      started,
      wait: { mean: started > 0 ? totalWait / started : 0, max: longestWait },
    },
  };
}

function reset() {
  native.resetTurns();
}

// Turns are measured from the first import.
reset();

export default { stats, handles: liveHandles, reset };

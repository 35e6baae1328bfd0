// What the loop needs to know of the queues, in memory that src/runtime/scheduler.h reads.

export const HAS_TICKS = 0;
export const IMMEDIATES = 1;
export const REFERENCED_IMMEDIATES = 2;
export const REFERENCED_TIMERS = 3;
export const NEXT_TIMER = 4;

export const state = new Float64Array(new ArrayBuffer(5 * Float64Array.BYTES_PER_ELEMENT));
state[NEXT_TIMER] = Infinity;

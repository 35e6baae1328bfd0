// Notices promises that are rejected and still have no handler once the microtasks have run.

import { getAsyncContext, setAsyncContext } from '../async_context.js';
import defer * as policy from '../process/unhandled_rejection.js';
import { HAS_TICKS, state } from './state.js';

/** @type {Map<Promise<unknown>, { reason: unknown, context: unknown }>} */
const unreported = new Map();

/** @type {WeakMap<Promise<unknown>, number>} */
const reportedIds = new WeakMap();
let lastId = 0;

/** @type {Set<Promise<unknown>>} */
const handledLate = new Set();

/**
 * @param {Promise<unknown>} promise
 * @param {unknown} reason
 */
export function onRejected(promise, reason) {
  unreported.set(promise, { reason, context: getAsyncContext() });
  state[HAS_TICKS] = 1;
}

/** @param {Promise<unknown>} promise */
export function onHandled(promise) {
  if (unreported.delete(promise) || !reportedIds.has(promise)) return;
  handledLate.add(promise);
  state[HAS_TICKS] = 1;
}

/** Returns whether it told the program anything, which may have queued more work. */
export function reportRejections() {
  if (unreported.size === 0 && handledLate.size === 0) return false;
  for (const promise of handledLate) {
    handledLate.delete(promise);
    policy.reportHandledLate(promise, reportedIds.get(promise));
  }
  // A rejection that a handler causes gets its own chance to be handled first.
  let remaining = unreported.size;
  for (const [promise, { reason, context }] of unreported) {
    if (remaining-- === 0) break;
    unreported.delete(promise);
    reportedIds.set(promise, ++lastId);
    setAsyncContext(context);
    policy.reportUnhandled(promise, reason, lastId);
  }
  return true;
}

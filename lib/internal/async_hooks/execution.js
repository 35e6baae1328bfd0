// Which asynchronous resource is running, and the hooks that are told of each step.

import { setImmediate } from '../loop/immediates.js';
import defer * as uncaught from '../process/uncaught.js';

/**
 * @typedef {{ id: number, triggerId: number, resource: object, isDestroyed: boolean }} Identity
 * @typedef {'init' | 'before' | 'after' | 'destroy' | 'promiseResolve'} Step
 * @typedef {{ [step in Step]?: Function }} Callbacks
 */

const STACK_OVERFLOW = 'Maximum call stack size exceeded';

/** @type {Identity} */
const TOP_LEVEL = { id: 1, triggerId: 0, resource: {}, isDestroyed: false };

/** @type {Identity[]} */
const running = [];
let lastId = TOP_LEVEL.id;

/**
 * Replaced rather than changed, so that a hook may enable or disable hooks while it is called.
 * @type {{ owner: object, callbacks: Callbacks, tracksPromises: boolean }[]}
 */
let enabled = [];

/** @type {number[]} */
const awaitingDestroy = [];

/** @type {FinalizationRegistry<number> | undefined} */
let collected;

export const currentIdentity = () => running.at(-1) ?? TOP_LEVEL;
export const isRunning = () => running.length > 0;
export const hasHooks = () => enabled.length > 0;

/** @type {(owner: object, callbacks: Callbacks | undefined, tracksPromises?: boolean) => void} */
export function setHook(owner, callbacks, tracksPromises = true) {
  enabled = enabled.filter((hook) => hook.owner !== owner);
  if (callbacks !== undefined) enabled = [...enabled, { owner, callbacks, tracksPromises }];
}

/**
 * @param {Step} step
 * @param {object | undefined} resource
 * @param {...unknown} args
 */
export function emit(step, resource, ...args) {
  try {
    for (const { owner, callbacks, tracksPromises } of enabled) {
      if (tracksPromises || !(resource instanceof Promise)) callbacks[step]?.apply(owner, args);
    }
  } catch (error) {
    // A full stack is the program's doing, not the hook's.
    if (error instanceof RangeError && error.message === STACK_OVERFLOW) throw error;
    uncaught.failFatally(error); // Handlers are no help: each would run the hook again.
  }
}

/**
 * @param {object} resource
 * @param {number} [triggerId]
 * @returns {Identity}
 */
export function identify(resource, triggerId = currentIdentity().id) {
  return { id: ++lastId, triggerId, resource, isDestroyed: false };
}

/** @type {(identity: Identity, type: string) => void} */
export function announce({ id, triggerId, resource }, type) {
  emit('init', resource, id, type, triggerId, resource);
}

/** @param {Identity} identity */
export function begin(identity) {
  running.push(identity);
  if (enabled.length > 0) emit('before', identity.resource, identity.id);
}

/** @param {Identity} identity */
export function end(identity) {
  if (running.at(-1) !== identity) return; // It began before anything watched.
  if (enabled.length > 0) emit('after', identity.resource, identity.id);
  running.pop();
}

const wantsDestroy = () => enabled.some((hook) => hook.callbacks.destroy !== undefined);

/** The callback that reports destroyed resources must not count as one, or it would never end. */
export const isOwnCallback = (/** @type {unknown} */ callback) => callback === reportDestroyed;

function reportDestroyed() {
  for (const id of awaitingDestroy.splice(0)) emit('destroy', undefined, id);
}

/** @param {number} id */
function queueDestroy(id) {
  if (wantsDestroy() && awaitingDestroy.push(id) === 1) setImmediate(reportDestroyed);
}

/** @param {Identity} identity */
export function destroy(identity) {
  if (identity.isDestroyed) return;
  identity.isDestroyed = true;
  collected?.unregister(identity);
  queueDestroy(identity.id);
}

/** @param {Identity} identity */
export function destroyWhenCollected(identity) {
  if (!wantsDestroy()) return;
  collected ??= new FinalizationRegistry(queueDestroy);
  collected.register(identity.resource, identity.id, identity);
}

import { Control, thread } from './thread.js';

/** @typedef {import('native:messaging').Port} Port */

/**
 * The control port of each running worker of this thread, with the ids of all threads behind it.
 * @type {Map<Port, Set<number>>}
 */
export const children = new Map();

/**
 * @param {Port} control
 * @param {number} id
 * @param {boolean} isRunning
 */
export function noteDescendant(control, id, isRunning) {
  if (!children.has(control)) children.set(control, new Set());
  children.get(control)?.[isRunning ? 'add' : 'delete'](id);
  if (children.get(control)?.size === 0) children.delete(control);
  thread.controlPort?.post([Control.DESCENDANT, id, isRunning]);
}

/** @param {Port} control */
export function forgetChild(control) {
  for (const id of children.get(control) ?? []) noteDescendant(control, id, false);
}

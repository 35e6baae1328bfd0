// Callbacks for objects that are still alive when the program ends.

import { invalidArgType } from '../errors.js';
import { process } from './object.js';

/** @typedef {(target: object, event: string) => void} Finalizer */
/** @typedef {{ target: WeakRef<object>, event: string, finalize: Finalizer }} Entry */

/** @type {Set<Entry>} */
const entries = new Set();

/** @type {Set<string>} */
const watchedEvents = new Set();

/** @type {FinalizationRegistry<Entry>} */
const collected = new FinalizationRegistry((entry) => entries.delete(entry));

/** @param {string} event */
function runFinalizers(event) {
  for (const entry of entries) {
    if (entry.event !== event) continue;
    entries.delete(entry);
    const target = entry.target.deref();
    if (target !== undefined) entry.finalize(target, event);
  }
}

/** @type {(event: string, target: object, finalize: Finalizer) => void} */
function add(event, target, finalize) {
  if (Object(target) !== target) throw invalidArgType('obj', 'Object', target);
  if (!watchedEvents.has(event)) process.on(event, () => runFinalizers(event));
  watchedEvents.add(event);
  const entry = { target: new WeakRef(target), event, finalize };
  entries.add(entry);
  collected.register(target, entry, target);
}

export const finalization = {
  /** @type {(target: object, finalize: Finalizer) => void} */
  register: (target, finalize) => add('exit', target, finalize),

  /** @type {(target: object, finalize: Finalizer) => void} */
  registerBeforeExit: (target, finalize) => add('beforeExit', target, finalize),

  /** @param {object} target */
  unregister(target) {
    for (const entry of entries) {
      if (entry.target.deref() === target) entries.delete(entry);
    }
    collected.unregister(target);
  },
};

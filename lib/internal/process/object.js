// The `process` object, still empty, so that any module can import it without a cycle.

import { EventEmitter } from '../events/emitter.js';

// A function, because programs show its name and test `process instanceof process.constructor`.
const Process = function process() {};
Object.setPrototypeOf(Process.prototype, EventEmitter.prototype);

/** @type {Record<PropertyKey, any>} */
export const process = Object.create(Process.prototype);
Reflect.apply(EventEmitter, process, []);

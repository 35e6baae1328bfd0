import { invalidArgType } from './internal/errors.js';
import { addAbortListener } from './internal/events/abort_listener.js';
import defer * as resourceEmitter from './internal/events/async_resource_emitter.js';
import { on, once } from './internal/events/awaiting.js';
import { EventEmitter, errorMonitor } from './internal/events/emitter.js';
import defer * as targets from './internal/events/event_target.js';
import { defineLazyProperty } from './internal/lazy_property.js';
import { validateNumber } from './internal/validators.js';

/** @type {(value: unknown, name: string) => void} */
function validateTarget(value, name) {
  if (!targets.isEventTarget(value)) {
    throw invalidArgType(name, ['EventEmitter', 'EventTarget'], value);
  }
}

/** @type {(emitter: any, name: string | symbol) => unknown[]} */
function getEventListeners(emitter, name) {
  if (typeof emitter?.listeners === 'function') return emitter.listeners(name);
  validateTarget(emitter, 'emitter');
  return targets.listenersOf(emitter, String(name));
}

/** @type {(emitter: any, name: string | symbol) => number} */
function listenerCount(emitter, name) {
  if (typeof emitter?.listenerCount === 'function') return emitter.listenerCount(name);
  return getEventListeners(emitter, name).length;
}

/** @type {(emitter: any) => number} */
function getMaxListeners(emitter) {
  if (typeof emitter?.getMaxListeners === 'function') return emitter.getMaxListeners();
  validateTarget(emitter, 'emitter');
  return targets.listenerLimitOf(emitter);
}

/** @type {(limit?: number, ...emitters: any[]) => void} */
function setMaxListeners(limit = events.defaultMaxListeners, ...emitters) {
  validateNumber(limit, 'setMaxListeners', 0);
  if (emitters.length === 0) events.defaultMaxListeners = limit;
  for (const emitter of emitters) {
    if (typeof emitter?.setMaxListeners === 'function') {
      emitter.setMaxListeners(limit);
    } else {
      validateTarget(emitter, 'eventTargets');
      targets.setListenerLimit(emitter, limit);
    }
  }
}

/** @type {any} */
const events = Object.assign(EventEmitter, {
  EventEmitter,
  addAbortListener,
  captureRejectionSymbol: Symbol.for('nodejs.rejection'),
  errorMonitor,
  getEventListeners,
  getMaxListeners,
  listenerCount,
  on,
  once,
  setMaxListeners,
  usingDomains: false,
});
defineLazyProperty(
  events,
  'EventEmitterAsyncResource',
  () => resourceEmitter.EventEmitterAsyncResource,
);

export default events;

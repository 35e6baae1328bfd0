// EventEmitter. Packages read and write `_events`, `_eventsCount` and `_maxListeners`, so those
// have Node's shape: an entry of `_events` is one listener or an array of them.
//
// An array only ever grows at its end; any other change replaces it. `emit` can therefore walk
// it without making a copy.

import { kCustomInspect } from '../symbols.js';
import { validateBoolean, validateFunction, validateNumber } from '../validators.js';
import defer * as problems from './emitter_problems.js';

/** @typedef {string | symbol} EventName */
/** @typedef {((...args: any[]) => unknown) & { listener?: (...args: any[]) => unknown }} Listener */

export const errorMonitor = Symbol('events.errorMonitor');
export const kCapture = Symbol('kCapture');

let defaultMaxListeners = 10;

/** Events whose listeners come and go all the time. Their keys stay, as `delete` is slow. */
const RECURRING = new Set([
  'close',
  'data',
  'drain',
  'end',
  'error',
  'finish',
  'readable',
  'timeout',
]);

/** Inherits no names, like an object without a prototype, but is much cheaper to make. */
class ListenerTable {
  [kCustomInspect]() {
    return { __proto__: null, ...this };
  }
}
Object.setPrototypeOf(ListenerTable.prototype, null);
Reflect.deleteProperty(ListenerTable.prototype, 'constructor');

/**
 * @constructor
 * @this {any}
 * @param {{ captureRejections?: boolean }} [options]
 */
export function EventEmitter(options) {
  EventEmitter.init.call(this, options);
}

/** @type {(this: any, options?: { captureRejections?: boolean }) => void} */
EventEmitter.init = function init(options) {
  // After `Child.prototype = new EventEmitter()`, instances must not share the parent's table.
  if (this._events === undefined || !Object.hasOwn(this, '_events')) clear(this);
  this._maxListeners = this._maxListeners || undefined;
  if (options?.captureRejections) {
    validateBoolean(options.captureRejections, 'options.captureRejections');
    this[kCapture] = true;
  } else {
    this[kCapture] = prototype[kCapture];
  }
};

/** @type {any} */
/**
 * @typedef {(name: string | symbol, listener: (...args: any[]) => unknown) => any} Subscription
 * @typedef {object} EmitterMethods
 * @property {Subscription} on
 * @property {Subscription} once
 * @property {Subscription} off
 * @property {Subscription} removeListener
 * @property {(name?: string | symbol) => any} removeAllListeners
 * @property {(name: string | symbol, ...args: unknown[]) => boolean} emit
 * @property {(name: string | symbol) => number} listenerCount
 */

/** The same function, with the type that a class needs in order to extend it. */
export const Emitter = /** @type {new (options?: object) => EmitterMethods} */ (
  /** @type {unknown} */ (EventEmitter)
);

const prototype = EventEmitter.prototype;
prototype._events = undefined;
prototype._eventsCount = 0;
prototype._maxListeners = undefined;
Object.defineProperty(prototype, kCapture, { value: false, writable: true });

Object.defineProperties(EventEmitter, {
  captureRejections: {
    enumerable: true,
    get: () => prototype[kCapture],
    set(value) {
      validateBoolean(value, 'EventEmitter.captureRejections');
      prototype[kCapture] = value;
    },
  },
  defaultMaxListeners: {
    enumerable: true,
    get: getDefaultMaxListeners,
    set(value) {
      validateNumber(value, 'defaultMaxListeners', 0);
      defaultMaxListeners = value;
    },
  },
});

export function getDefaultMaxListeners() {
  return defaultMaxListeners;
}

/** @param {any} emitter */
function clear(emitter) {
  emitter._events = new ListenerTable();
  emitter._eventsCount = 0;
}

/** @param {Listener} listener */
const unwrap = (listener) => listener.listener ?? listener;

/**
 * @param {any} emitter
 * @param {EventName} name
 * @returns {Listener[]}
 */
function listenersOf(emitter, name) {
  const entry = emitter._events?.[name];
  if (entry === undefined) return [];
  return typeof entry === 'function' ? [entry] : entry;
}

/** @type {(emitter: any, name: EventName, listener: Listener, atFront: boolean) => any} */
function add(emitter, name, listener, atFront) {
  validateFunction(listener, 'listener');
  if (emitter._events === undefined) {
    clear(emitter);
  } else if (emitter._events.newListener !== undefined) {
    emitter.emit('newListener', name, unwrap(listener));
  }

  const table = emitter._events;
  let entry = table[name];
  if (entry === undefined) {
    table[name] = listener;
    emitter._eventsCount++;
    return emitter;
  }
  if (typeof entry === 'function') {
    entry = table[name] = atFront ? [listener, entry] : [entry, listener];
  } else if (atFront) {
    entry = table[name] = keepWarning(entry, [listener, ...entry]);
  } else {
    entry.push(listener);
  }

  const limit = emitter._maxListeners ?? defaultMaxListeners;
  if (entry.length > limit && limit > 0 && !entry.warned) {
    entry.warned = true;
    problems.warnOfLeak(emitter, name, entry.length, limit);
  }
  return emitter;
}

/** @type {(old: any, replacement: any) => Listener[]} */
function keepWarning(old, replacement) {
  if (old.warned) replacement.warned = true;
  return replacement;
}

/** @type {(emitter: any, name: EventName) => void} */
function dropEntry(emitter, name) {
  emitter._eventsCount--;
  if (RECURRING.has(/** @type {string} */ (name))) {
    emitter._events[name] = undefined;
  } else if (emitter._eventsCount === 0) {
    emitter._events = new ListenerTable();
  } else {
    delete emitter._events[name];
  }
}

/** @type {(emitter: any, name: EventName, listener: Listener) => Listener} */
function wrapOnce(emitter, name, listener) {
  validateFunction(listener, 'listener');
  let hasFired = false;
  /** @param {unknown[]} args */
  function onceWrapper(...args) {
    if (hasFired) return undefined;
    hasFired = true;
    emitter.removeListener(name, onceWrapper);
    return listener.apply(emitter, args);
  }
  onceWrapper.listener = listener;
  return onceWrapper;
}

/** @type {(this: any, limit: number) => any} */
prototype.setMaxListeners = function setMaxListeners(limit) {
  validateNumber(limit, 'setMaxListeners', 0);
  this._maxListeners = limit;
  return this;
};

/** @type {(this: any) => number} */
prototype.getMaxListeners = function getMaxListeners() {
  return this._maxListeners ?? defaultMaxListeners;
};

/** @type {(this: any, name: EventName, ...args: any[]) => boolean} */
prototype.emit = function emit(name, ...args) {
  const table = this._events;
  if (name === 'error') {
    if (table?.[errorMonitor] !== undefined) this.emit(errorMonitor, ...args);
    if (table?.error === undefined) throw problems.unhandledError(args[0]);
  }
  if (table === undefined) return false;
  const entry = table[name];
  if (entry === undefined) return false;

  if (typeof entry === 'function') {
    const result = entry.apply(this, args);
    if (result !== undefined && this[kCapture])
      problems.captureRejection(this, result, name, ...args);
    return true;
  }
  for (let index = 0, count = entry.length; index < count; index++) {
    const result = entry[index].apply(this, args);
    if (result !== undefined && this[kCapture])
      problems.captureRejection(this, result, name, ...args);
  }
  return true;
};

const { emit } = prototype;

/**
 * `stream.emit('data', chunk)`. As a call site of its own it sees only the few kinds of listener
 * that take data, which V8 can then inline.
 * @type {(stream: any, chunk: unknown) => void}
 */
export function emitData(stream, chunk) {
  const entry = stream._events?.data;
  if (typeof entry === 'function' && stream.emit === emit && !stream[kCapture]) {
    entry.call(stream, chunk);
  } else {
    stream.emit('data', chunk);
  }
}

/** @type {(this: any, name: EventName, listener: Listener) => any} */
prototype.addListener = function addListener(name, listener) {
  return add(this, name, listener, false);
};
prototype.on = prototype.addListener;

/** @type {(this: any, name: EventName, listener: Listener) => any} */
prototype.prependListener = function prependListener(name, listener) {
  return add(this, name, listener, true);
};

/** @type {(this: any, name: EventName, listener: Listener) => any} */
prototype.once = function once(name, listener) {
  this.on(name, wrapOnce(this, name, listener));
  return this;
};

/** @type {(this: any, name: EventName, listener: Listener) => any} */
prototype.prependOnceListener = function prependOnceListener(name, listener) {
  this.prependListener(name, wrapOnce(this, name, listener));
  return this;
};

/** @type {(this: any, name: EventName, listener: Listener) => any} */
prototype.removeListener = function removeListener(name, listener) {
  validateFunction(listener, 'listener');
  const table = this._events;
  const entry = table?.[name];
  if (entry === undefined) return this;

  let removed = entry;
  if (typeof entry === 'function') {
    if (entry !== listener && entry.listener !== listener) return this;
    dropEntry(this, name);
  } else {
    let index = entry.length - 1;
    while (index >= 0 && entry[index] !== listener && entry[index].listener !== listener) index--;
    if (index < 0) return this;
    removed = entry[index];
    table[name] =
      entry.length === 2 ? entry[1 - index] : keepWarning(entry, entry.toSpliced(index, 1));
  }
  if (table.removeListener !== undefined) this.emit('removeListener', name, unwrap(removed));
  return this;
};
prototype.off = prototype.removeListener;

/** @type {(this: any, name?: EventName) => any} */
prototype.removeAllListeners = function removeAllListeners(name) {
  const table = this._events;
  if (table === undefined) return this;
  const isObserved = table.removeListener !== undefined;

  if (arguments.length === 0) {
    if (isObserved) {
      for (const each of Reflect.ownKeys(table)) {
        if (each !== 'removeListener') this.removeAllListeners(each);
      }
      this.removeAllListeners('removeListener');
    }
    clear(this);
    return this;
  }
  const key = /** @type {EventName} */ (name);
  if (isObserved) {
    for (const listener of listenersOf(this, key).toReversed()) this.removeListener(key, listener);
  } else if (table[key] !== undefined) {
    dropEntry(this, key);
  }
  return this;
};

/** @type {(this: any, name: EventName) => Listener[]} */
prototype.listeners = function listeners(name) {
  return listenersOf(this, name).map(unwrap);
};

/** @type {(this: any, name: EventName) => Listener[]} */
prototype.rawListeners = function rawListeners(name) {
  return listenersOf(this, name).slice();
};

/** @type {(this: any, name: EventName, listener?: Listener) => number} */
prototype.listenerCount = function listenerCount(name, listener) {
  const entry = this._events?.[name];
  if (entry === undefined) return 0;
  if (listener === undefined || listener === null) {
    return typeof entry === 'function' ? 1 : entry.length;
  }
  return listenersOf(this, name).filter((each) => each === listener || each.listener === listener)
    .length;
};

/** @type {(this: any) => EventName[]} */
prototype.eventNames = function eventNames() {
  const table = this._events;
  if (table === undefined) return [];
  return Reflect.ownKeys(table).filter((name) => table[name] !== undefined);
};

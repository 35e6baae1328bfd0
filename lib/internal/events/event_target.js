import { codedError, invalidArgType, invalidThis, missingArgs } from '../errors.js';
import { nextTick } from '../loop/ticks.js';
import { process } from '../process/object.js';
import { behindProxies } from '../proxies.js';
import { kCustomInspect } from '../symbols.js';
import { validateAbortSignal } from '../validators.js';
import { addAbortListener, kUnstoppable } from './abort_listener.js';
import { getDefaultMaxListeners } from './emitter.js';
import defer * as problems from './emitter_problems.js';
import { eventState } from './event.js';
import { defineWebClass, showFields } from './web_class.js';

/** A method that a subclass may have. It gets a type and its new number of listeners. */
export const kListenersChanged = Symbol('listenersChanged');

/** An option of `addEventListener`: the listener takes the bare value that `deliver` is given. */
export const kTakesValue = Symbol('takesValue');

/** @typedef {import('./event.js').Event} Event */

class Registration {
  isRemoved = false;
  /** @type {Disposable | undefined} */
  abortWatch = undefined;

  /**
   * @param {any} callback
   * @param {Record<PropertyKey, any>} options
   */
  constructor(callback, options) {
    this.callback = callback;
    this.capture = Boolean(options.capture);
    this.once = Boolean(options.once);
    this.passive = Boolean(options.passive);
    this.isUnstoppable = options[kUnstoppable] === true;
    this.takesValue = options[kTakesValue] === true;
  }
}

/** The listeners of one target. As in EventEmitter, a list is replaced, not changed, on removal. */
class Registry {
  /** @type {Map<string, Registration[]>} */
  lists = new Map();
  /** @type {number | undefined} */
  limit = undefined;
  hasWarned = false;
}

const NO_OPTIONS = {};

/** @type {(value: any) => boolean} */
let isTarget;
/** @type {(target: EventTarget) => Registry} */
let registryOf;
/** @type {(target: EventTarget, type: string) => Registration[] | undefined} */
let listOf;

/** @param {unknown} error */
function reportLater(error) {
  nextTick(() => {
    throw error;
  });
}

/** @type {(target: any, type: string, registration: Registration) => void} */
function unregister(target, type, registration) {
  if (registration.isRemoved) return;
  registration.isRemoved = true;
  registration.abortWatch?.[Symbol.dispose]();
  const { lists } = registryOf(target);
  const rest = lists.get(type)?.filter((each) => each !== registration) ?? [];
  if (rest.length === 0) lists.delete(type);
  else lists.set(type, rest);
  target[kListenersChanged]?.(type, rest.length);
}

/** @type {(target: any, type: string, registration: Registration) => void} */
function register(target, type, registration) {
  const registry = registryOf(target);
  let list = registry.lists.get(type);
  if (list === undefined) registry.lists.set(type, (list = [registration]));
  else list.push(registration);

  const limit = listenerLimitOf(target);
  if (limit > 0 && list.length > limit && !registry.hasWarned) {
    registry.hasWarned = true;
    problems.warnOfLeak(target, type, list.length, limit, 'EventTarget');
  }
  target[kListenersChanged]?.(type, list.length);
}

/** @type {(target: EventTarget, type: string, callback: unknown, capture: boolean) => Registration | undefined} */
function find(target, type, callback, capture) {
  return listOf(target, type)?.find(
    (each) => each.callback === callback && each.capture === capture,
  );
}

/** @type {(target: EventTarget, type: string, registration: Registration, argument: unknown) => void} */
function invoke(target, type, registration, argument) {
  if (registration.once) unregister(target, type, registration);
  const { callback } = registration;
  try {
    const result =
      typeof callback === 'function'
        ? callback.call(target, argument)
        : callback.handleEvent?.(argument);
    if (typeof result?.then === 'function') result.then(undefined, reportLater);
  } catch (error) {
    reportLater(error);
  }
}

/** @type {(target: EventTarget, event: Event, value: unknown) => boolean} */
function dispatch(target, event, value) {
  const state = eventState(event);
  if (state === undefined) throw invalidArgType('event', 'Event', event);
  const { type } = state;
  if (state.isDispatching) {
    throw codedError(
      Error,
      'ERR_EVENT_RECURSION',
      `The event "${type}" is already being dispatched`,
    );
  }
  state.target = target;
  const list = listOf(target, type);
  if (list === undefined) return !state.isCanceled;

  state.isDispatching = true;
  for (let index = 0, count = list.length; index < count; index++) {
    const registration = list[index];
    if (registration.isRemoved || (state.isStoppedImmediately && !registration.isUnstoppable))
      continue;
    state.isInPassiveListener = registration.passive;
    invoke(target, type, registration, registration.takesValue ? value : event);
  }
  state.isDispatching = state.isInPassiveListener = false;
  return !state.isCanceled;
}

/** @param {unknown} callback */
function isCallback(callback) {
  if (callback === undefined || callback === null) return false;
  if (Object(callback) !== callback) throw invalidArgType('listener', 'EventListener', callback);
  return true;
}

/** @param {any} options @returns {Record<PropertyKey, any>} */
function toOptions(options) {
  if (options === undefined || options === null) return NO_OPTIONS;
  if (typeof options === 'boolean') return { capture: options };
  if (Object(options) !== options) throw invalidArgType('options', 'Object', options);
  return options;
}

export class EventTarget {
  /** @type {Registry | undefined} Most targets never get a listener. */
  #registry = undefined;

  static {
    /** @param {any} value */
    const hasRegistry = (value) =>
      typeof value === 'object' && value !== null && #registry in value;
    /** @param {EventTarget} target */
    const own = (target) => (hasRegistry(target) ? target : behindProxies(target));
    isTarget = (value) => hasRegistry(value) || hasRegistry(behindProxies(value));
    registryOf = (target) => (own(target).#registry ??= new Registry());
    listOf = (target, type) => own(target).#registry?.lists.get(type);
  }

  /** @type {(type: string, listener: any, options?: any) => void} */
  addEventListener(type, listener, options = undefined) {
    if (!isTarget(this)) throw invalidThis('EventTarget');
    if (arguments.length < 2) throw missingArgs('type', 'listener');
    const name = `${type}`;
    const settings = toOptions(options);
    const registration = new Registration(listener, settings);
    const { signal } = settings;
    validateAbortSignal(signal, 'options.signal');
    if (!isCallback(listener)) {
      const warning = new Error(`addEventListener called with ${listener} which has no effect.`);
      process.emitWarning(
        Object.assign(warning, { name: 'AddEventListenerArgumentTypeWarning', target: this, type }),
      );
      return;
    }
    if (signal?.aborted || find(this, name, listener, registration.capture)) return;
    if (signal)
      registration.abortWatch = removeOnAbort(
        signal,
        new WeakRef(this),
        name,
        new WeakRef(registration),
      );
    register(this, name, registration);
  }

  /** @type {(type: string, listener: any, options?: any) => void} */
  removeEventListener(type, listener, options = undefined) {
    if (!isTarget(this)) throw invalidThis('EventTarget');
    if (arguments.length < 2) throw missingArgs('type', 'listener');
    if (!isCallback(listener)) return;
    const registration = find(
      this,
      `${type}`,
      listener,
      options === true || Boolean(options?.capture),
    );
    if (registration !== undefined) unregister(this, `${type}`, registration);
  }

  /** @param {Event} event */
  dispatchEvent(event) {
    if (!isTarget(this)) throw invalidThis('EventTarget');
    if (arguments.length === 0) throw missingArgs('event');
    return dispatch(this, event, event);
  }

  /** @type {(depth: number, options: object) => string} */
  [kCustomInspect](depth, options) {
    return depth < 0 ? this.constructor.name : showFields(this, {}, depth, options);
  }
}
defineWebClass(EventTarget);

/**
 * The references are weak so that a lasting signal keeps no target alive.
 * @type {(signal: unknown, target: WeakRef<EventTarget>, type: string, registration: WeakRef<Registration>) => Disposable}
 */
function removeOnAbort(signal, target, type, registration) {
  return addAbortListener(signal, () => {
    const [owner, entry] = [target.deref(), registration.deref()];
    if (owner && entry) unregister(owner, type, entry);
  });
}

/** @param {unknown} value */
export const isEventTarget = (value) => isTarget(value);

/** @type {(target: EventTarget, type: string) => any[]} */
export const listenersOf = (target, type) =>
  listOf(target, type)?.map((each) => each.callback) ?? [];

/** @type {(target: EventTarget, type: string) => number} */
export const listenerCountOf = (target, type) => listOf(target, type)?.length ?? 0;

/** @param {EventTarget} target */
export const typesOf = (target) => [...registryOf(target).lists.keys()];

/** On a prototype: the limit of listeners that its instances start with. */
export const kListenerLimit = Symbol('listenerLimit');

/** @type {(target: any) => number} */
export const listenerLimitOf = (target) =>
  registryOf(target).limit ?? target[kListenerLimit] ?? getDefaultMaxListeners();

/** @type {(target: EventTarget, limit: number) => void} */
export function setListenerLimit(target, limit) {
  Object.assign(registryOf(target), { limit, hasWarned: false });
}

/** @type {(target: EventTarget, type: string) => void} */
export function removeListenersOf(target, type) {
  for (const registration of listOf(target, type) ?? []) unregister(target, type, registration);
}

/**
 * Gives `value` to the listeners that take one, and an event to the others, made only if needed.
 * @template T
 * @param {EventTarget} target
 * @param {string} type
 * @param {T} value
 * @param {(value: T, type: string) => Event} makeEvent
 * @returns {boolean} Whether there was a listener.
 */
export function deliver(target, type, value, makeEvent) {
  const list = listOf(target, type);
  if (list === undefined) return false;
  if (list.length === 1 && list[0].takesValue) invoke(target, type, list[0], value);
  else dispatch(target, makeEvent(value, type), value);
  return true;
}

/**
 * Defines a property such as `onabort`.
 * @param {object} prototype
 * @param {string} type
 */
export function defineEventHandler(prototype, type) {
  /** @type {WeakMap<object, { handler: any, listener: Function }>} */
  const slots = new WeakMap();
  /** @type {ThisType<EventTarget> & Record<string, any>} */
  const accessors = {
    get [`on${type}`]() {
      if (!isTarget(this)) throw invalidThis('EventTarget');
      return slots.get(this)?.handler ?? null;
    },
    set [`on${type}`](/** @type {any} */ handler) {
      if (!isTarget(this)) throw invalidThis('EventTarget');
      const slot = slots.get(this);
      if (Object(handler) !== handler) {
        if (slot) this.removeEventListener(type, slot.listener);
        slots.delete(this);
      } else if (slot) {
        slot.handler = handler;
      } else {
        /** @param {Event} event */
        const listener = (event) => slots.get(this)?.handler.call?.(this, event);
        slots.set(this, { handler, listener });
        this.addEventListener(type, listener);
      }
    },
  };
  Object.defineProperties(prototype, Object.getOwnPropertyDescriptors(accessors));
}

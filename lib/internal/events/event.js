import { now } from '../process/clock.js';
import { invalidThis, missingArgs } from '../errors.js';
import { behindProxies } from '../proxies.js';
import { kCustomInspect } from '../symbols.js';
import { validateObject } from '../validators.js';
import { defineWebClass, showFields } from './web_class.js';

const PHASES = { NONE: 0, CAPTURING_PHASE: 1, AT_TARGET: 2, BUBBLING_PHASE: 3 };

/** What an event knows, which its target changes while dispatching it. */
class EventState {
  /** @type {unknown} */
  target = null;
  isDispatching = false;
  isInPassiveListener = false;
  isCanceled = false;
  isStopped = false;
  isStoppedImmediately = false;
  isTrusted = false;
  timeStamp = now();

  /**
   * @param {string} type
   * @param {EventOptions} [options]
   */
  constructor(type, options) {
    this.type = type;
    this.bubbles = Boolean(options?.bubbles);
    this.cancelable = Boolean(options?.cancelable);
    this.composed = Boolean(options?.composed);
  }
}

/** @typedef {{ bubbles?: boolean, cancelable?: boolean, composed?: boolean }} EventOptions */

/** @type {(value: any) => EventState | undefined} */
let findState;

/** @param {unknown} event */
function stateOf(event) {
  const state = eventState(event);
  if (state === undefined) throw invalidThis('Event');
  return state;
}

export class Event {
  #state;

  static {
    findState = (value) =>
      typeof value === 'object' && value !== null && #state in value ? value.#state : undefined;
  }

  /**
   * @param {string} type
   * @param {EventOptions} [options]
   */
  constructor(type, options = undefined) {
    if (arguments.length === 0) throw missingArgs('type');
    if (options !== undefined && options !== null && Object(options) !== options)
      validateObject(options, 'options');
    this.#state = new EventState(`${type}`, options);
  }

  /** @type {(type: string, bubbles?: boolean, cancelable?: boolean) => void} */
  initEvent(type, bubbles = false, cancelable = false) {
    if (arguments.length === 0) throw missingArgs('type');
    if (!stateOf(this).isDispatching)
      this.#state = new EventState(`${type}`, { bubbles, cancelable });
  }

  stopPropagation() {
    stateOf(this).isStopped = true;
  }

  stopImmediatePropagation() {
    Object.assign(stateOf(this), { isStopped: true, isStoppedImmediately: true });
  }

  preventDefault() {
    const state = stateOf(this);
    if (state.cancelable && !state.isInPassiveListener) state.isCanceled = true;
  }

  composedPath() {
    const { isDispatching, target } = stateOf(this);
    return isDispatching ? [target] : [];
  }

  get type() {
    return stateOf(this).type;
  }

  get target() {
    return stateOf(this).target;
  }

  get bubbles() {
    return stateOf(this).bubbles;
  }

  get cancelable() {
    return stateOf(this).cancelable;
  }

  get composed() {
    return stateOf(this).composed;
  }

  get isTrusted() {
    return stateOf(this).isTrusted;
  }

  get timeStamp() {
    return stateOf(this).timeStamp;
  }

  get srcElement() {
    return stateOf(this).target;
  }

  get currentTarget() {
    return stateOf(this).isDispatching ? this.#state.target : null;
  }

  get eventPhase() {
    return stateOf(this).isDispatching ? PHASES.AT_TARGET : PHASES.NONE;
  }

  get defaultPrevented() {
    return stateOf(this).isCanceled;
  }

  get returnValue() {
    return !stateOf(this).isCanceled;
  }

  set returnValue(value) {
    if (!value) this.preventDefault();
  }

  get cancelBubble() {
    return stateOf(this).isStopped;
  }

  set cancelBubble(value) {
    stateOf(this).isStopped ||= Boolean(value);
  }

  /** @type {(depth: number, options: object) => string} */
  [kCustomInspect](depth, options) {
    const { type, isCanceled: defaultPrevented, cancelable, timeStamp } = stateOf(this);
    if (depth < 0) return this.constructor.name;
    return showFields(this, { type, defaultPrevented, cancelable, timeStamp }, depth, options);
  }
}
defineWebClass(Event, PHASES);

export class CustomEvent extends Event {
  #detail;

  /**
   * @param {string} type
   * @param {EventOptions & { detail?: unknown }} [options]
   */
  constructor(type, options = undefined) {
    if (arguments.length === 0) throw missingArgs('type');
    super(type, options);
    this.#detail = options?.detail ?? null;
  }

  get detail() {
    if (Object(this) !== this || !(#detail in this)) throw invalidThis('CustomEvent');
    return this.#detail;
  }
}
defineWebClass(CustomEvent);

/**
 * The state of an event, or undefined for anything else.
 * @param {unknown} value
 */
export const eventState = (value) => findState(value) ?? findState(behindProxies(value));

/**
 * Marks an event as one that the runtime made.
 * @template {Event} T
 * @param {T} event
 */
export function trusted(event) {
  stateOf(event).isTrusted = true;
  return event;
}

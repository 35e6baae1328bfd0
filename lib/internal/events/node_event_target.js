// An EventTarget with most of EventEmitter's methods, as MessagePort is.

import { validateNumber, validateString } from '../validators.js';
import { CustomEvent } from './event.js';
import * as targets from './event_target.js';

/** A method that a subclass may have: makes the event for a value and a type that are emitted. */
export const kMakeEvent = Symbol('makeEvent');

const EVERY_TIME = { [targets.kTakesValue]: true };
const ONCE = { [targets.kTakesValue]: true, once: true };

export class NodeEventTarget extends targets.EventTarget {
  /** @type {(detail: unknown, type: string) => import('./event.js').Event} */
  [kMakeEvent](detail, type) {
    return new CustomEvent(type, { detail });
  }

  /** @type {(type: string, value?: unknown) => boolean} */
  emit(type, value) {
    validateString(type, 'type');
    return targets.deliver(this, type, value, this[kMakeEvent]);
  }

  /** @type {(type: string, listener: Function) => this} */
  on(type, listener) {
    this.addEventListener(type, listener, EVERY_TIME);
    return this;
  }

  /** @type {(type: string, listener: Function) => this} */
  addListener(type, listener) {
    return this.on(type, listener);
  }

  /** @type {(type: string, listener: Function) => this} */
  once(type, listener) {
    this.addEventListener(type, listener, ONCE);
    return this;
  }

  /** @type {(type: string, listener: Function, options?: object) => this} */
  off(type, listener, options) {
    this.removeEventListener(type, listener, options);
    return this;
  }

  /** @type {(type: string, listener: Function, options?: object) => this} */
  removeListener(type, listener, options) {
    return this.off(type, listener, options);
  }

  /** @param {string} [type] */
  removeAllListeners(type) {
    for (const each of type === undefined ? this.eventNames() : [String(type)]) {
      targets.removeListenersOf(this, each);
    }
    return this;
  }

  eventNames() {
    return targets.typesOf(this);
  }

  /** @param {string} type */
  listenerCount(type) {
    return targets.listenerCountOf(this, String(type));
  }

  getMaxListeners() {
    return targets.listenerLimitOf(this);
  }

  /** @param {number} limit */
  setMaxListeners(limit) {
    validateNumber(limit, 'setMaxListeners', 0);
    targets.setListenerLimit(this, limit);
    return this;
  }
}

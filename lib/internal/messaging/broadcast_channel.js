import * as native from 'native:messaging';
import { invalidThis, missingArgs } from '../errors.js';
import defer * as exceptions from '../events/dom_exception.js';
import { defineEventHandler, deliver, EventTarget } from '../events/event_target.js';
import { defineWebClass, showFields } from '../events/web_class.js';
import { kCustomInspect } from '../symbols.js';
import { messageEventFor } from './message_event.js';
import { CLOSE, EVENT_NAMES, kPort } from './port_events.js';

export class BroadcastChannel extends EventTarget {
  #name;
  #port;

  /** @param {any} value */
  static #check(value) {
    if (!(#port in Object(value))) throw invalidThis('BroadcastChannel');
    return /** @type {BroadcastChannel} */ (value);
  }

  /** @param {string} name */
  constructor(name) {
    if (arguments.length === 0) throw missingArgs('name');
    super();
    this.#name = `${name}`;
    this.#port = native.joinBroadcast(this.#name);
    this.#port.listen((event, value) => {
      if (event !== CLOSE)
        deliver(this, EVENT_NAMES[event], value, (data, type) => messageEventFor(type, data));
    });
    this.#port.setStarted(true);
    this.#port.setReferenced(true);
  }

  get [kPort]() {
    return this.#port;
  }

  get name() {
    return BroadcastChannel.#check(this).#name;
  }

  close() {
    BroadcastChannel.#check(this).#port.setStarted(false);
    this.#port.close();
  }

  /** @param {unknown} message */
  postMessage(message) {
    const port = BroadcastChannel.#check(this).#port;
    if (arguments.length === 0) throw missingArgs('message');
    if (!port.isOpen())
      throw new exceptions.DOMException('BroadcastChannel is closed.', 'InvalidStateError');
    port.post(message);
  }

  ref() {
    BroadcastChannel.#check(this).#port.setReferenced(true);
    return this;
  }

  unref() {
    BroadcastChannel.#check(this).#port.setReferenced(false);
    return this;
  }

  /** @type {(depth: number | null, options: object) => string} */
  [kCustomInspect](depth, options) {
    const active = BroadcastChannel.#check(this).#port.isOpen();
    if (depth !== null && depth < 0) return 'BroadcastChannel';
    return showFields(this, { name: this.#name, active }, depth, options);
  }
}
defineWebClass(BroadcastChannel);
defineEventHandler(BroadcastChannel.prototype, 'message');
defineEventHandler(BroadcastChannel.prototype, 'messageerror');

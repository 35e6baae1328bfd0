import { Event } from '../events/event.js';
import { defineWebClass } from '../events/web_class.js';
import defer * as inspection from '../util/inspect.js';
import defer * as ports from './message_port.js';

/** @type {(port: unknown, name: string) => void} */
function validatePort(port, name) {
  if (ports.isMessagePort(port)) return;
  const shown = inspection.inspect(port);
  throw new TypeError(
    `MessageEvent constructor: Expected eventInitDict.${name} ("${shown}") to be an instance of MessagePort.`,
  );
}

/** @param {any} given */
function readPorts(given) {
  if (Object(given) !== given || !(Symbol.iterator in given)) {
    throw new TypeError(
      `MessageEvent constructor: eventInitDict.ports (${inspection.inspect(given)}) is not iterable.`,
    );
  }
  const list = [...given];
  for (const [index, port] of list.entries()) validatePort(port, `ports[${index}]`);
  return list;
}

/** @type {typeof messageEventFor} */
let createMessageEvent;

export class MessageEvent extends Event {
  #data;
  #origin;
  #lastEventId;
  #source;
  /** @type {readonly object[] | undefined} */
  #ports;

  /**
   * @param {string} type
   * @param {Record<string, any> | null} [init]
   */
  constructor(type, init = undefined) {
    if (arguments.length === 0)
      throw new TypeError('MessageEvent constructor: 1 argument required, but 0 found.');
    super(type, init ?? undefined);
    const { data = null, origin = '', lastEventId = '', source = null, ports } = init ?? {};
    if (source !== null) validatePort(source, 'source');
    this.#data = data;
    this.#origin = `${origin}`;
    this.#lastEventId = `${lastEventId}`;
    this.#source = source;
    if (ports !== undefined) this.#ports = Object.freeze(readPorts(ports));
  }

  static {
    createMessageEvent = (type, data, ports) => {
      const event = new MessageEvent(type);
      event.#data = data;
      event.#ports = ports && Object.freeze(ports);
      return event;
    };
  }

  get data() {
    return this.#data;
  }

  get origin() {
    return this.#origin;
  }

  get lastEventId() {
    return this.#lastEventId;
  }

  get source() {
    return this.#source;
  }

  get ports() {
    this.#ports ??= Object.freeze([]);
    return this.#ports;
  }

  /** @param {[type: string, bubbles?: boolean, cancelable?: boolean, ...rest: any[]]} values */
  initMessageEvent(...values) {
    const [type, bubbles, cancelable, data, origin, lastEventId, source, ports] = values;
    return new MessageEvent(type, {
      bubbles,
      cancelable,
      data,
      origin,
      lastEventId,
      source,
      ports,
    });
  }
}
defineWebClass(MessageEvent);

/**
 * The event for a message that has arrived, whose data may be undefined.
 * @type {(type: string, data: unknown, ports?: object[]) => MessageEvent}
 */
export function messageEventFor(type, data, ports) {
  return createMessageEvent(type, data, ports);
}

import * as native from 'native:messaging';
import { codedError } from '../errors.js';
import { Event } from '../events/event.js';
import { defineEventHandler, deliver, kListenersChanged } from '../events/event_target.js';
import { kMakeEvent, NodeEventTarget } from '../events/node_event_target.js';
import { showFields } from '../events/web_class.js';
import { process } from '../process/object.js';
import { kCustomInspect, kTransfer } from '../symbols.js';
import defer * as contexts from '../vm/contexts.js';
import defer * as hostObjects from './host_objects.js';
import defer * as messageEvents from './message_event.js';
import { CLOSE, EVENT_NAMES, kPort, kTransferObstacle } from './port_events.js';
import defer * as transferList from './transfer_list.js';

/** @typedef {import('native:messaging').Port} Port */

/** @type {(data: unknown, type: string) => Event} */
const makeEvent = (data, type) =>
  type.startsWith('message')
    ? messageEvents.messageEventFor(type, data)
    : NodeEventTarget.prototype[kMakeEvent](data, type);

const notAPort = () =>
  codedError(
    TypeError,
    'ERR_INVALID_ARG_TYPE',
    'The "port" argument must be a MessagePort instance',
  );

class LivePort extends NodeEventTarget {
  #port;
  #isHeard = false;

  /** @param {Port} port */
  constructor(port) {
    super();
    this.#port = port;
    port.listen((event, value, transferred) => {
      if (event === CLOSE) return this.#announceClose();
      if (transferred === undefined) return deliver(this, EVENT_NAMES[event], value, makeEvent);
      const ports = transferred.filter(isMessagePort);
      return deliver(this, 'message', value, () =>
        messageEvents.messageEventFor('message', value, ports),
      );
    });
  }

  #announceClose() {
    deliver(this, 'close', undefined, () => new Event('close'));
  }

  get [kPort]() {
    return #port in this ? this.#port : undefined;
  }

  /**
   * @param {unknown} value
   * @param {Iterable<object> | { transfer?: Iterable<object> } | null} [transfer]
   */
  postMessage(value, transfer) {
    if (arguments.length === 0) {
      throw codedError(
        TypeError,
        'ERR_MISSING_ARGS',
        'Not enough arguments to MessagePort.postMessage',
      );
    }
    const transfers =
      transfer === undefined || transfer === null
        ? undefined
        : transferList.transfersOfMessage(transfer);
    if (transfers?.includes(this))
      throw hostObjects.dataCloneError('Transfer list contains source port');
    if (this.#port.post(value, transfers)) return;
    process.emitWarning(
      'The target port was posted to itself, and the communication channel was lost',
    );
  }

  start() {
    this.#port.setStarted(true);
  }

  /** @param {() => void} [callback] */
  close(callback) {
    if (typeof callback === 'function') this.once('close', callback);
    this.#port.close();
  }

  ref() {
    this.#port.setReferenced(true);
  }

  unref() {
    this.#port.setReferenced(false);
  }

  hasRef() {
    return this.#port.isReferenced();
  }

  /** @type {(type: string, count: number) => void} */
  [kListenersChanged](type, count) {
    if (type !== 'message' || count > 1 || this.#isHeard === (count === 1)) return;
    this.#isHeard = count === 1;
    this.#port.setStarted(this.#isHeard);
    this.#port.setReferenced(this.#isHeard);
  }

  [kTransferObstacle]() {
    return this.#port.isOpen() ? undefined : 'MessagePort in transfer list is already detached';
  }

  [kTransfer]() {
    return { module: 'internal/messaging/message_port', revive: 'adoptPort', data: this.#port };
  }

  /** @type {(depth: number, options: object) => string} */
  [kCustomInspect](depth, options) {
    if (!(#port in this)) return 'MessagePort {}';
    return showFields(this, { active: this.#port.isOpen(), refed: this.hasRef() }, depth, options);
  }
}

/** Only a channel makes ports, and calling this without `new` has to give the same error. */
export function MessagePort() {
  throw codedError(TypeError, 'ERR_CONSTRUCT_CALL_INVALID', 'Constructor cannot be called');
}
MessagePort.prototype = LivePort.prototype;
Object.defineProperties(LivePort.prototype, {
  constructor: { value: MessagePort },
  [kMakeEvent]: { value: makeEvent },
});
defineEventHandler(LivePort.prototype, 'message');
defineEventHandler(LivePort.prototype, 'messageerror');

/** @param {Port} port */
export function adoptPort(port) {
  return new LivePort(port);
}

/** @param {unknown} value */
export function isMessagePort(value) {
  return value instanceof LivePort && value[kPort] !== undefined;
}

/** @this {{ port1: LivePort, port2: LivePort }} */
export function MessageChannel() {
  if (new.target === undefined) {
    throw codedError(
      TypeError,
      'ERR_CONSTRUCT_CALL_REQUIRED',
      'Cannot call constructor without `new`',
    );
  }
  [this.port1, this.port2] = native.createChannel().map(adoptPort);
}

/** @param {any} port A MessagePort or a BroadcastChannel. */
export function receiveMessageOnPort(port) {
  if (port?.[kPort] === undefined) throw notAPort();
  const received = port[kPort].receive();
  return received && { message: received[0] };
}

/**
 * Gives a new port in place of `port`, whose messages are made of the context's own objects.
 * @type {(port: any, sandbox: object) => LivePort}
 */
export function moveMessagePortToContext(port, sandbox) {
  if (!isMessagePort(port)) throw notAPort();
  if (!port[kPort].isOpen()) {
    throw codedError(Error, 'ERR_CLOSED_MESSAGE_PORT', 'Cannot send data on closed MessagePort');
  }
  const context = contexts.contextOf(sandbox, 'contextifiedSandbox');
  const moved = native.clone(port[kPort]);
  moved.setContext(context.global());
  return adoptPort(moved);
}

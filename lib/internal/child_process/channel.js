// The message channel between a parent and its child. Both ends use it, and it speaks to Node too.

import { getAsyncContext, setAsyncContext } from '../async_context.js';
import { FastBuffer } from '../buffer/globals.js';
import { codedError, invalidArgType, missingArgs } from '../errors.js';
import { EventEmitter } from '../events/emitter.js';
import { nextTick } from '../loop/ticks.js';
import { DATA, DRAIN, QUEUED } from '../net/stream_events.js';
import { Queue } from '../queue.js';
import { errnoError } from '../system_errors.js';
import { validateObject } from '../validators.js';
import { createFraming } from './framing.js';
import defer * as parcels from './parcels.js';

/**
 * @typedef {object} Outgoing
 * @property {(string | Uint8Array)[]} chunks
 * @property {import('./parcels.js').Parcel} [parcel]
 * @property {(error: Error | null) => void} [callback]
 * @property {boolean} isQuiet Whether a failure goes unreported.
 * @property {unknown} context
 */

/** `send` returns false once this many bytes wait. */
const HIGH_WATER_MARK = 128 * 1024;
const SENDABLE = ['string', 'object', 'number', 'boolean'];

/** @param {any} message */
const isInternal = (message) => typeof message?.cmd === 'string' && /^NODE_./.test(message.cmd);

export class Channel {
  #target;
  #handle;
  #framing;
  #onClose;
  /** @type {Outgoing[]} */
  #inFlight = [];
  /**
   * A descriptor goes out alone, so it waits for what is in flight and the rest waits for it.
   * @type {Queue<Outgoing>}
   */
  #waiting = new Queue();
  /**
   * Messages that came before anyone listened.
   * @type {unknown[][]}
   */
  #unheard = [];
  /**
   * The servers of the connections that the other side holds.
   * @type {Map<number, any>}
   */
  #lent = new Map();
  #lastLoan = 0;
  #interest = 0;
  #isRefChosen = false;

  /**
   * Gives `target` its `send`, `disconnect`, `connected` and `channel`.
   * @param {any} target A ChildProcess, or `process`.
   * @param {import('native:net').Socket} handle
   * @param {string} serialization
   * @param {() => void} [onClose]
   */
  static install(target, handle, serialization, onClose) {
    const channel = new Channel(target, handle, serialization, onClose);
    target.connected = true;
    target.channel = Object.assign(new /** @type {any} */ (EventEmitter)(), {
      fd: handle.descriptor(),
      ref: () => channel.#chooseRef(true),
      unref: () => channel.#chooseRef(false),
      refCounted: () => channel.countInterest(1),
      unrefCounted: () => channel.countInterest(-1),
    });
    target.send = (/** @type {any[]} */ ...args) => channel.#send(args);
    target.disconnect = () => channel.#disconnect();
    target.on('newListener', (/** @type {unknown} */ name) => {
      if (name === 'message' && channel.#unheard.length > 0) nextTick(() => channel.#replay());
    });
    handle.onEvent((event, value) => channel.#onEvent(event, value));
    handle.setReading(true);
    return channel;
  }

  /**
   * @param {any} target
   * @param {import('native:net').Socket} handle
   * @param {string} serialization
   * @param {() => void} [onClose]
   */
  constructor(target, handle, serialization, onClose) {
    this.#target = target;
    this.#handle = handle;
    this.#framing = createFraming(serialization);
    this.#onClose = onClose;
  }

  /**
   * Keeps the loop alive while the count is positive, unless the program has chosen.
   * @param {number} change
   */
  countInterest(change) {
    this.#interest += change;
    if (!this.#isRefChosen) this.#handle.setRef(this.#interest > 0);
  }

  /** @param {boolean} ref */
  #chooseRef(ref) {
    this.#isRefChosen = true;
    this.#handle.setRef(ref);
  }

  /** @type {(event: number, value: any) => void} */
  #onEvent(event, value) {
    if (event === DRAIN) this.#onDrain(value);
    else if (event !== DATA) this.#close();
    else for (const message of this.#framing.read(new FastBuffer(value))) this.#receive(message);
  }

  /** @param {any} message */
  #receive(message) {
    const command = message?.cmd;
    if (command === 'NODE_HANDLE') this.#receiveParcel(message);
    else if (command === 'NODE_SOCKET_RETURNED') this.#endLoan(message.loan);
    else if (command !== 'NODE_HANDLE_ACK') this.#announce(message, undefined);
  }

  /** @param {any} envelope */
  #receiveParcel(envelope) {
    const { msg: message, loan } = envelope;
    const fd = this.#handle.takeDescriptor();
    this.#notify({ cmd: 'NODE_HANDLE_ACK' });
    /** @param {any} value */
    const onReady = (value) => {
      if (loan !== undefined) {
        const giveBack = () => this.#notify({ cmd: 'NODE_SOCKET_RETURNED', loan });
        if (value) value.once('close', giveBack);
        else giveBack();
      }
      this.#announce(message, value);
    };
    // The kernel drops a descriptor that there is no room for.
    if (fd < 0) onReady(undefined);
    else parcels.unpack(envelope, fd, onReady);
  }

  /** @type {(message: unknown, value: unknown) => void} */
  #announce(message, value) {
    nextTick(() => {
      const target = this.#target;
      if (isInternal(message)) target.emit('internalMessage', message, value);
      else if (this.#unheard.length > 0 || !target.emit('message', message, value)) {
        this.#unheard.push([message, value]);
      }
    });
  }

  #replay() {
    if (this.#target.listenerCount('message') === 0) return;
    for (const args of this.#unheard.splice(0)) this.#target.emit('message', ...args);
  }

  /** @param {number} loan */
  #endLoan(loan) {
    this.#lent.get(loan)?._connectionClosed();
    this.#lent.delete(loan);
  }

  /** @param {object} message */
  #notify(message) {
    if (!this.#handle.isOpen()) return;
    this.#enqueue({ chunks: this.#framing.encode(message), isQuiet: true, context: undefined });
  }

  /** @param {any[]} args The message, and then a handle, options and a callback, all optional. */
  #send([message, ...rest]) {
    const at = rest.findIndex((argument) => typeof argument === 'function');
    const callback = rest[at];
    const [value, options = {}] = at < 0 ? rest : rest.slice(0, at);
    validateObject(options, 'options');
    /** @type {Outgoing} */
    const outgoing = {
      chunks: [],
      callback,
      isQuiet: Boolean(options.swallowErrors),
      context: getAsyncContext(),
    };
    if (!this.#target.connected) {
      this.#settle(outgoing, codedError(Error, 'ERR_IPC_CHANNEL_CLOSED', 'Channel closed'));
      return false;
    }
    if (message === undefined) throw missingArgs('message');
    if (!SENDABLE.includes(typeof message)) throw invalidArgType('message', SENDABLE, message);

    // The message is encoded first, so that one that cannot be costs no socket.
    outgoing.chunks = this.#framing.encode(message);
    const parcel = value ? parcels.pack(value, options) : undefined;
    if (parcel?.handle) {
      const loan = parcel.server ? ++this.#lastLoan : undefined;
      if (loan) this.#lent.set(loan, parcel.server);
      outgoing.chunks = this.#framing.encode({
        cmd: 'NODE_HANDLE',
        ...parcel.label,
        loan,
        msg: message,
      });
      outgoing.parcel = parcel;
    }
    const isSent = this.#enqueue(outgoing);
    return isSent && this.#waiting.length <= 1 && this.#handle.queuedBytes() < HIGH_WATER_MARK;
  }

  /** @param {Outgoing} outgoing */
  #mustWait(outgoing) {
    return this.#inFlight.length > 0 && Boolean(outgoing.parcel ?? this.#inFlight[0].parcel);
  }

  /** @param {Outgoing} outgoing */
  #enqueue(outgoing) {
    if (this.#waiting.length === 0 && !this.#mustWait(outgoing)) return this.#write(outgoing);
    this.#waiting.push(outgoing);
    return true;
  }

  /** @param {Outgoing} outgoing */
  #write(outgoing) {
    const { chunks, parcel } = outgoing;
    const handle = this.#handle;
    let status = parcel?.handle ? handle.attachDescriptor(parcel.handle.fd) : 0;
    if (status === 0)
      status = chunks.length === 1 ? handle.write(chunks[0]) : handle.writeList(chunks);
    outgoing.chunks = [];
    if (status === QUEUED) this.#inFlight.push(outgoing);
    else this.#settle(outgoing, status === 0 ? null : errnoError(status, 'write'));
    return status >= 0;
  }

  /** @type {(outgoing: Outgoing, error: Error | null) => void} */
  #settle({ parcel, callback, isQuiet, context }, error) {
    if (parcel?.isGivenUp) /** @type {any} */ (parcel.handle).close();
    if (!callback && (!error || isQuiet)) return;
    const outer = getAsyncContext();
    setAsyncContext(context);
    nextTick(
      callback ?? ((/** @type {unknown} */ failure) => this.#target.emit('error', failure)),
      error,
    );
    setAsyncContext(outer);
  }

  /** @param {number} status */
  #onDrain(status) {
    for (const outgoing of this.#inFlight.splice(0)) {
      outgoing.isQuiet = true;
      this.#settle(outgoing, status === 0 ? null : errnoError(status, 'write'));
    }
    while (this.#waiting.length > 0 && !this.#mustWait(this.#waiting.peek())) {
      this.#write(this.#waiting.shift());
    }
    if (!this.#target.connected && this.#inFlight.length === 0) this.#close();
  }

  #disconnect() {
    if (!this.#target.connected) {
      const message = 'IPC channel is already disconnected';
      return void this.#target.emit('error', codedError(Error, 'ERR_IPC_DISCONNECTED', message));
    }
    this.#target.connected = false;
    if (this.#inFlight.length === 0) this.#close();
  }

  #close() {
    if (!this.#handle.isOpen()) return;
    this.#handle.close();
    this.#target.connected = false;
    this.#target.channel = null;
    for (const outgoing of [...this.#inFlight.splice(0), ...this.#waiting.takeAll()]) {
      outgoing.isQuiet = true;
      this.#settle(outgoing, codedError(Error, 'ERR_IPC_CHANNEL_CLOSED', 'Channel closed'));
    }
    for (const loan of [...this.#lent.keys()]) this.#endLoan(loan);
    nextTick(() => {
      this.#target.emit('disconnect');
      this.#onClose?.();
    });
  }
}

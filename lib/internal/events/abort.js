// AbortController and AbortSignal.

import { codedError, illegalConstructor, invalidArgType, invalidThis } from '../errors.js';
import { load } from '../library.js';
import { clearTimeout, setTimeout } from '../loop/timers.js';
import { behindProxies } from '../proxies.js';
import { kCustomInspect, kTransfer } from '../symbols.js';
import { validateUint32 } from '../validators.js';
import { addAbortListener } from './abort_listener.js';
import defer * as exceptions from './dom_exception.js';
import { Event, trusted } from './event.js';
import {
  defineEventHandler,
  deliver,
  EventTarget,
  kListenerLimit,
  kListenersChanged,
} from './event_target.js';
import { defineWebClass, showFields } from './web_class.js';

/** What lets lib/ call the constructor of AbortSignal. */
const kCreateSignal = Symbol('createSignal');

/**
 * A signal that timers or other signals abort is held weakly by them, so that it can be collected
 * once the program lets go of it. While it has listeners, its `Tether` holds it strongly.
 */
class Tether {
  /** @type {AbortSignal | undefined} */
  held = undefined;
  /** @type {AbortSignal[]} */
  sources = [];
  /** @type {(() => void) | undefined} */
  cancelTimer = undefined;

  /** @param {AbortSignal} signal */
  constructor(signal) {
    this.signal = new WeakRef(signal);
    collected.register(signal, this);
  }

  cut() {
    this.cancelTimer?.();
    for (const source of this.sources) dependentsOf(source).delete(this);
    this.sources = [];
    this.held = this.cancelTimer = undefined;
  }
}

/** The registry's own hold is weak too, or a tether's strong one would last for ever. */
const collected = {
  registry: new FinalizationRegistry((/** @type {WeakRef<Tether>} */ tether) =>
    tether.deref()?.cut(),
  ),
  /** @type {(signal: AbortSignal, tether: Tether) => void} */
  register(signal, tether) {
    this.registry.register(signal, new WeakRef(tether));
  },
};

/** @type {(value: any) => boolean} */
let isSignal;
/** @type {(signal: AbortSignal) => Set<Tether>} */
let dependentsOf;
/** @type {(signal: AbortSignal, reason: unknown) => void} */
let abort;

const abortEvent = () => trusted(new Event('abort'));
const defaultReason = () => new exceptions.DOMException('This operation was aborted', 'AbortError');

export const timeoutReason = () =>
  new exceptions.DOMException('The operation was aborted due to timeout', 'TimeoutError');

/** @param {AbortSignal} signal */
function checked(signal) {
  if (isSignal(signal)) return signal;
  const target = behindProxies(signal);
  if (!isSignal(target)) throw invalidThis('AbortSignal');
  return target;
}

export class AbortSignal extends EventTarget {
  #isAborted = false;
  /** @type {unknown} */
  #reason = undefined;
  /** @type {Set<Tether> | undefined} */
  #dependents = undefined;
  /** @type {Tether | undefined} */
  #tether = undefined;

  static {
    isSignal = (value) => typeof value === 'object' && value !== null && #isAborted in value;
    dependentsOf = (signal) => (signal.#dependents ??= new Set());
    abort = (signal, reason) => signal.#abort(reason);
  }

  /** @param {symbol} [key] */
  constructor(key = undefined) {
    if (key !== kCreateSignal) throw illegalConstructor();
    super();
  }

  get aborted() {
    return checked(this).#isAborted;
  }

  get reason() {
    return checked(this).#reason;
  }

  throwIfAborted() {
    const signal = checked(this);
    if (signal.#isAborted) throw signal.#reason;
  }

  /** @param {unknown} [reason] */
  static abort(reason = defaultReason()) {
    const signal = new AbortSignal(kCreateSignal);
    signal.#abort(reason);
    return signal;
  }

  /** @param {number} delay */
  static timeout(delay) {
    validateUint32(delay, 'delay');
    const signal = new AbortSignal(kCreateSignal);
    signal.#tether = new Tether(signal);
    startTimer(signal.#tether, delay);
    return signal;
  }

  /** @param {Iterable<AbortSignal>} signals */
  static any(signals) {
    return AbortSignal[kCreateSignal](new AbortSignal(kCreateSignal), signals);
  }

  /**
   * Makes `signal` abort with the first of `signals`.
   * @type {(signal: AbortSignal, signals: Iterable<AbortSignal>) => AbortSignal}
   */
  static [kCreateSignal](signal, signals) {
    if (typeof signals !== 'object' || typeof signals?.[Symbol.iterator] !== 'function') {
      throw invalidArgType('signals', 'Iterable', signals);
    }
    const sources = Array.from(signals, (each) => (isSignal(each) ? each : behindProxies(each)));
    for (const [index, source] of sources.entries()) {
      if (!isSignal(source)) {
        throw codedError(
          TypeError,
          'ERR_INVALID_ARG_TYPE',
          `signals[${index}] is not of type AbortSignal.`,
        );
      }
    }
    const aborted = sources.find((source) => source.#isAborted);
    if (aborted !== undefined) {
      signal.#abort(aborted.#reason);
      return signal;
    }
    const tether = new Tether(signal);
    for (const source of sources) {
      const roots = source.#tether?.sources;
      tether.sources.push(...(roots?.length ? roots : [source]));
    }
    for (const source of tether.sources) {
      dependentsOf(source).add(tether);
      // A timeout has to fire for its dependents even if nothing else refers to it.
      if (source.#tether) source.#tether.held = source;
    }
    signal.#tether = tether;
    return signal;
  }

  /** @param {unknown} reason */
  #abort(reason) {
    if (this.#isAborted) return;
    const affected = [/** @type {AbortSignal} */ (this)];
    for (const tether of this.#dependents ?? []) {
      const dependent = tether.signal.deref();
      if (dependent !== undefined) affected.push(dependent);
    }
    for (const signal of affected) {
      signal.#isAborted = true;
      signal.#reason = reason;
      signal.#tether?.cut();
    }
    for (const signal of affected) deliver(signal, 'abort', undefined, abortEvent);
  }

  /** @type {(type: string, count: number) => void} */
  [kListenersChanged](type, count) {
    const signal = checked(this);
    if (type !== 'abort' || signal.#tether === undefined) return;
    signal.#tether.held = count > 0 || signal.#dependents?.size ? signal : undefined;
  }

  /** @type {(depth: number, options: object) => string} */
  [kCustomInspect](depth, options) {
    return showFields(this, { aborted: this.aborted }, depth, options);
  }
}
defineEventHandler(AbortSignal.prototype, 'abort');
defineWebClass(AbortSignal);
// One signal often governs many operations, which is no sign of a leak.
Object.defineProperty(AbortSignal.prototype, kListenerLimit, { value: 0 });

/** @type {(tether: Tether, delay: number) => void} */
function startTimer(tether, delay) {
  const timer = setTimeout(() => {
    const signal = tether.signal.deref();
    if (signal) abort(signal, timeoutReason());
  }, delay);
  timer.unref();
  tether.cancelTimer = () => clearTimeout(timer);
}

export class AbortController {
  #signal = new AbortSignal(kCreateSignal);

  get signal() {
    return this.#signal;
  }

  /** @param {unknown} [reason] */
  abort(reason = undefined) {
    if (!this.#signal.aborted) abort(this.#signal, reason === undefined ? defaultReason() : reason);
  }

  /** @type {(depth: number, options: object) => string} */
  [kCustomInspect](depth, options) {
    return showFields(this, { signal: this.signal }, depth, options);
  }
}
defineWebClass(AbortController);

/** @this {AbortSignal} */
function transferSignal() {
  const transferred = { module: 'internal/events/abort', revive: 'reviveSignal' };
  if (this.aborted) return { ...transferred, data: { reason: this.reason } };
  const { port1, port2 } = new (load('internal/messaging/globals').MessageChannel)();
  addAbortListener(this, () => {
    port1.postMessage(this.reason);
    port1.close();
  });
  return { ...transferred, data: { port: port2 }, transfer: [port2] };
}

/** @param {{ reason?: unknown, port?: any }} data */
export function reviveSignal({ reason, port }) {
  if (port === undefined) return transferableAbortSignal(AbortSignal.abort(reason));
  const signal = transferableAbortSignal(new AbortSignal(kCreateSignal));
  port.once('message', (/** @type {unknown} */ cause) => abort(signal, cause));
  port.unref();
  return signal;
}

/** @param {AbortSignal} signal */
export function transferableAbortSignal(signal) {
  if (!isSignal(signal)) throw invalidArgType('signal', 'AbortSignal', signal);
  return Object.defineProperty(signal, kTransfer, { value: transferSignal });
}

export function transferableAbortController() {
  const controller = new AbortController();
  transferableAbortSignal(controller.signal);
  return controller;
}

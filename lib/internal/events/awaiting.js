// Events as promises and async iterators: `events.once` and `events.on`.

import { AbortError, invalidArgType } from '../errors.js';
import { validateAbortSignal, validateInteger, validateObject } from '../validators.js';
import { addAbortListener } from './abort_listener.js';

const AsyncIteratorPrototype = Object.getPrototypeOf(
  Object.getPrototypeOf(async function* () {}).prototype,
);

/** @param {any} signal */
const abortErrorOf = (signal) => new AbortError(undefined, { cause: signal.reason });

/** The listeners that one wait has put on an emitter or an event target. */
class Subscriptions {
  /** @type {(() => void)[]} */
  #undo = [];
  #source;

  /** @param {any} source */
  constructor(source) {
    this.#source = source;
  }

  /** @type {(name: string | symbol, listener: (...args: any[]) => void, once?: boolean) => void} */
  listen(name, listener, once = false) {
    const source = this.#source;
    if (typeof source?.on === 'function') {
      source[once ? 'once' : 'on'](name, listener);
      // Some packages pass an object that only forwards `on` and `once`.
      this.#undo.push(() => source.removeListener?.(name, listener));
    } else if (typeof source?.addEventListener === 'function') {
      source.addEventListener(name, listener, { once });
      this.#undo.push(() => source.removeEventListener(name, listener));
    } else {
      throw invalidArgType('emitter', 'EventEmitter', source);
    }
  }

  /** @type {(name: string | symbol, signal: any, fail: (error: unknown) => void) => void} */
  listenForFailure(name, signal, fail) {
    if (name !== 'error' && typeof this.#source.on === 'function') this.listen('error', fail);
    if (signal) {
      this.#undo.push(addAbortListener(signal, () => fail(abortErrorOf(signal)))[Symbol.dispose]);
    }
  }

  end() {
    for (const undo of this.#undo) undo();
    this.#undo = [];
  }
}

/** @param {unknown} options */
function signalOf(options) {
  validateObject(options, 'options');
  const { signal } = options;
  validateAbortSignal(signal, 'options.signal');
  if (signal?.aborted) throw abortErrorOf(signal);
  return signal;
}

/**
 * @param {any} emitter
 * @param {string | symbol} name
 * @param {{ signal?: any }} [options]
 * @returns {Promise<any[]>}
 */
export async function once(emitter, name, options = {}) {
  const signal = signalOf(options);
  return new Promise((resolve, reject) => {
    const subscriptions = new Subscriptions(emitter);
    /** @param {unknown[]} args */
    const onEvent = (...args) => {
      subscriptions.end();
      resolve(args);
    };
    subscriptions.listen(name, onEvent, true);
    subscriptions.listenForFailure(name, signal, (error) => {
      subscriptions.end();
      reject(error);
    });
  });
}

/**
 * A queue whose `shift` takes constant time.
 * @template T
 */
class Backlog {
  /** @type {T[]} */
  #arriving = [];
  /** @type {T[]} */
  #leaving = [];

  get size() {
    return this.#arriving.length + this.#leaving.length;
  }

  /** @param {T} item */
  push(item) {
    this.#arriving.push(item);
  }

  shift() {
    if (this.#leaving.length === 0) {
      [this.#leaving, this.#arriving] = [this.#arriving.reverse(), this.#leaving];
    }
    return /** @type {T} */ (this.#leaving.pop());
  }
}

/**
 * @param {any} emitter
 * @param {string | symbol} name
 * @param {Record<PropertyKey, any>} [options]
 * @returns {AsyncIterableIterator<any>}
 */
export function on(emitter, name, options = {}) {
  const signal = signalOf(options);
  const high = options.highWaterMark ?? options.highWatermark ?? Number.MAX_SAFE_INTEGER;
  const low = options.lowWaterMark ?? options.lowWatermark ?? 1;
  validateInteger(high, 'options.highWaterMark', 1);
  validateInteger(low, 'options.lowWaterMark', 1);

  /** @type {Backlog<unknown>} */
  const values = new Backlog();
  /** @type {Backlog<PromiseWithResolvers<IteratorResult<unknown>>>} */
  const readers = new Backlog();
  const subscriptions = new Subscriptions(emitter);
  let isPaused = false;
  let isDone = false;
  /** @type {{ error: unknown } | undefined} */
  let failure;

  /** @param {unknown} value */
  function deliver(value) {
    if (readers.size > 0) return readers.shift().resolve({ value, done: false });
    values.push(value);
    if (!isPaused && values.size > high) {
      isPaused = true;
      emitter.pause();
    }
  }

  function finish() {
    subscriptions.end();
    isDone = true;
    while (readers.size > 0) readers.shift().resolve({ value: undefined, done: true });
    return Promise.resolve({ value: undefined, done: true });
  }

  /** @param {unknown} error */
  function fail(error) {
    if (readers.size > 0) readers.shift().reject(error);
    else failure = { error };
    finish();
  }

  function next() {
    if (values.size > 0) {
      const value = values.shift();
      if (isPaused && values.size < low) {
        isPaused = false;
        emitter.resume();
      }
      return Promise.resolve({ value, done: false });
    }
    if (failure) {
      const { error } = failure;
      failure = undefined;
      return Promise.reject(error);
    }
    if (isDone) return finish();
    const reader = Promise.withResolvers();
    readers.push(reader);
    return reader.promise;
  }

  subscriptions.listen(name, (...args) => deliver(args));
  subscriptions.listenForFailure(name, signal, fail);
  for (const closing of options.close ?? []) subscriptions.listen(closing, finish);

  return Object.assign(Object.create(AsyncIteratorPrototype), {
    next,
    return: finish,
    /** @param {unknown} error */
    throw(error) {
      if (!(error instanceof Error)) {
        throw invalidArgType('EventEmitter.AsyncIterator', 'Error', error);
      }
      fail(error);
    },
  });
}

import { invalidArgType } from '../errors.js';
import { nextTick } from '../loop/ticks.js';
import { validateFunction } from '../validators.js';

/** @typedef {string | symbol} Name */
/** @typedef {(message: any, name: Name) => void} Subscriber */
/** @typedef {{ run(value: unknown, fn: () => any): any, withScope(value: unknown): Disposable }} Store */

/** @type {Map<Name, WeakRef<Channel>>} */
const channels = new Map();

/** A channel that someone listens to must outlive its last reference. @type {Set<Channel>} */
const active = new Set();

/** @type {FinalizationRegistry<Name>} */
const collected = new FinalizationRegistry((name) => {
  if (channels.get(name)?.deref() === undefined) channels.delete(name);
});

/**
 * An observer's fault must not change what it observes.
 * @param {unknown} error
 */
function throwLater(error) {
  nextTick(() => {
    throw error;
  });
}

export class Channel {
  /** Replaced and never changed, so that a subscriber may leave while it is called. @type {Subscriber[]} */
  #subscribers = [];

  /** @type {Map<Store, ((message: any) => unknown) | undefined> | undefined} */
  #stores;

  #isActive = false;

  /** @param {Name} name */
  constructor(name) {
    this.name = name;
    channels.set(name, new WeakRef(this));
    collected.register(this, name);
  }

  get hasSubscribers() {
    return this.#isActive;
  }

  /** @param {Subscriber} subscriber */
  subscribe(subscriber) {
    validateFunction(subscriber, 'subscription');
    this.#subscribers = [...this.#subscribers, subscriber];
    this.#review();
  }

  /** @param {Subscriber} subscriber */
  unsubscribe(subscriber) {
    const index = this.#subscribers.indexOf(subscriber);
    if (index < 0) return false;
    this.#subscribers = this.#subscribers.toSpliced(index, 1);
    this.#review();
    return true;
  }

  /** @type {(store: Store, transform?: (message: any) => unknown) => void} */
  bindStore(store, transform) {
    this.#stores ??= new Map();
    this.#stores.set(store, transform);
    this.#review();
  }

  /** @param {Store} store */
  unbindStore(store) {
    const wasBound = this.#stores?.delete(store) ?? false;
    this.#review();
    return wasBound;
  }

  /** @param {unknown} message */
  publish(message) {
    if (!this.#isActive) return;
    for (const subscriber of this.#subscribers) {
      try {
        subscriber(message, this.name);
      } catch (error) {
        throwLater(error);
      }
    }
  }

  /** @type {(message: unknown, fn: Function, thisArg?: unknown, ...args: unknown[]) => any} */
  runStores(message, fn, thisArg, ...args) {
    let run = () => {
      this.publish(message);
      return Reflect.apply(fn, thisArg, args);
    };
    for (const [store, value] of this.#storeValues(message)) {
      const inner = run;
      run = () => store.run(value, inner);
    }
    return run();
  }

  /** @type {(message: unknown) => Disposable} */
  withStoreScope(message) {
    const scopes = new DisposableStack();
    for (const [store, value] of this.#storeValues(message)) scopes.use(store.withScope(value));
    this.publish(message);
    return scopes;
  }

  /** @type {(message: unknown) => [Store, unknown][]} */
  #storeValues(message) {
    /** @type {[Store, unknown][]} */
    const values = [];
    for (const [store, transform] of this.#stores ?? []) {
      try {
        values.push([store, transform ? transform(message) : message]);
      } catch (error) {
        throwLater(error);
      }
    }
    return values;
  }

  #review() {
    this.#isActive = this.#subscribers.length > 0 || Boolean(this.#stores?.size);
    if (this.#isActive) active.add(this);
    else active.delete(this);
  }
}

/** @param {Name} name */
export function channel(name) {
  const known = channels.get(name)?.deref();
  if (known !== undefined) return known;
  if (typeof name !== 'string' && typeof name !== 'symbol') {
    throw invalidArgType('channel', ['string', 'symbol'], name);
  }
  return new Channel(name);
}

/** @param {Name} name */
export function hasSubscribers(name) {
  return channels.get(name)?.deref()?.hasSubscribers ?? false;
}

// The async context is an immutable list with one binding for each storage that has a store.

import { getAsyncContext, setAsyncContext } from '../async_context.js';
import { validateFunction, validateObject } from '../validators.js';
import defer * as resource from './resource.js';

/** @typedef {{ key: object, store: unknown, rest: Bindings } | undefined} Bindings */

/**
 * @param {Bindings} bindings
 * @param {object} key
 * @returns {Bindings}
 */
function without(bindings, key) {
  let found = bindings;
  while (found !== undefined && found.key !== key) found = found.rest;
  if (found === undefined) return bindings;

  let { rest } = found;
  for (let each = bindings; each !== undefined && each !== found; each = each.rest) {
    rest = { key: each.key, store: each.store, rest };
  }
  return rest;
}

/** @template T */
export class AsyncLocalStorage {
  /** Stands for this storage in contexts, which so never keep the storage itself alive. */
  #key = {};
  #defaultValue;
  #name;

  /** @param {{ defaultValue?: T, name?: string }} [options] */
  constructor(options = {}) {
    validateObject(options, 'options');
    this.#defaultValue = options.defaultValue;
    this.#name = options.name === undefined ? '' : `${options.name}`;
  }

  /** @param {(...args: any[]) => unknown} fn */
  static bind(fn) {
    validateFunction(fn, 'fn');
    return resource.AsyncResource.bind(fn);
  }

  static snapshot() {
    return AsyncLocalStorage.bind((fn, ...args) => fn(...args));
  }

  get name() {
    return this.#name;
  }

  disable() {
    setAsyncContext(without(getAsyncContext(), this.#key));
  }

  /** @param {T | undefined} store */
  enterWith(store) {
    setAsyncContext({ key: this.#key, store, rest: without(getAsyncContext(), this.#key) });
  }

  /**
   * @param {T | undefined} store
   * @param {(...args: any[]) => any} fn
   * @param {any[]} args
   */
  run(store, fn, ...args) {
    const outer = getAsyncContext();
    const inner = { key: this.#key, store, rest: without(outer, this.#key) };
    setAsyncContext(inner);
    try {
      return Reflect.apply(fn, null, args);
    } finally {
      if (getAsyncContext() === inner) setAsyncContext(outer);
      else this.#restore(outer);
    }
  }

  /**
   * @param {(...args: any[]) => any} fn
   * @param {any[]} args
   */
  exit(fn, ...args) {
    return this.run(undefined, fn, ...args);
  }

  /** @returns {T | undefined} */
  getStore() {
    return this.#storeIn(getAsyncContext());
  }

  /** @param {T} store */
  withScope(store) {
    const outer = getAsyncContext();
    this.enterWith(store);
    return new RunScope(() => this.#restore(outer));
  }

  /** @param {Bindings} bindings */
  #storeIn(bindings) {
    for (let each = bindings; each !== undefined; each = each.rest) {
      if (each.key === this.#key) return /** @type {T} */ (each.store);
    }
    return this.#defaultValue;
  }

  /**
   * Goes back to this storage's store in `outer`, and keeps what other storages entered since.
   * @param {Bindings} outer
   */
  #restore(outer) {
    this.enterWith(this.#storeIn(outer));
  }
}

class RunScope {
  /** @type {(() => void) | undefined} */
  #leave;

  /** @param {() => void} leave */
  constructor(leave) {
    this.#leave = leave;
  }

  dispose() {
    this.#leave?.();
    this.#leave = undefined;
  }

  [Symbol.dispose]() {
    this.dispose();
  }
}

import { getAsyncContext, setAsyncContext } from '../async_context.js';
import { codedError } from '../errors.js';
import { validateFunction, validateString } from '../validators.js';
import * as execution from './execution.js';

export class AsyncResource {
  #context = getAsyncContext();
  #identity;

  /**
   * @param {string} type
   * @param {number | { triggerAsyncId?: number, requireManualDestroy?: boolean }} [options]
   */
  constructor(type, options = {}) {
    validateString(type, 'type');
    const { triggerAsyncId = execution.currentIdentity().id, requireManualDestroy = false } =
      typeof options === 'number' ? { triggerAsyncId: options } : options;
    if (!Number.isSafeInteger(triggerAsyncId) || triggerAsyncId < -1) {
      const message = `Invalid triggerAsyncId value: ${triggerAsyncId}`;
      throw codedError(RangeError, 'ERR_INVALID_ASYNC_ID', message);
    }
    this.#identity = execution.identify(this, triggerAsyncId);
    if (!execution.hasHooks()) return;

    if (type === '')
      throw codedError(TypeError, 'ERR_ASYNC_TYPE', 'Invalid name for async "type": ');
    execution.announce(this.#identity, type);
    if (!requireManualDestroy) execution.destroyWhenCollected(this.#identity);
  }

  /**
   * @param {(...args: any[]) => unknown} fn
   * @param {string} [type]
   * @param {unknown} [thisArg]
   */
  static bind(fn, type, thisArg) {
    return new AsyncResource(type || fn?.name || 'bound-anonymous-fn').bind(fn, thisArg);
  }

  /**
   * @param {(...args: any[]) => any} fn
   * @param {unknown} [thisArg]
   * @param {any[]} args
   */
  runInAsyncScope(fn, thisArg, ...args) {
    const outer = getAsyncContext();
    setAsyncContext(this.#context);
    execution.begin(this.#identity);
    try {
      return Reflect.apply(fn, thisArg, args);
    } finally {
      setAsyncContext(outer);
      execution.end(this.#identity);
    }
  }

  emitDestroy() {
    execution.destroy(this.#identity);
    return this;
  }

  asyncId() {
    return this.#identity.id;
  }

  triggerAsyncId() {
    return this.#identity.triggerId;
  }

  /**
   * @param {(...args: any[]) => unknown} fn
   * @param {unknown} [thisArg]
   */
  bind(fn, thisArg) {
    validateFunction(fn, 'fn');
    const resource = this;
    /** @type {(this: unknown, ...args: any[]) => any} */
    const bound = function (...args) {
      return resource.runInAsyncScope(fn, thisArg === undefined ? this : thisArg, ...args);
    };
    return Object.defineProperty(bound, 'length', { value: fn.length });
  }
}

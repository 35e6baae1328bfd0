// Mocked functions and properties, and the record of their use.

import { invalidArgValue } from '../../errors.js';
import { validateFunction, validateInteger } from '../../validators.js';

/** What `mock` is on a mocked function. */
export class MockFunctionContext {
  /** @type {object[]} */
  #calls = [];
  /** @type {Map<number, Function>} By the number of the call. */
  #single = new Map();
  #original;
  #implementation;
  #times;
  #undo;

  /**
   * @param {Function} original
   * @param {Function} implementation
   * @param {number} times The calls after which the original is back.
   * @param {() => void} [undo] Takes the mock off the object that it was put on.
   */
  constructor(original, implementation, times, undo) {
    this.#original = original;
    this.#implementation = implementation;
    this.#times = times;
    this.#undo = undo;
  }

  /** @param {MockFunctionContext} context */
  static createMock(context) {
    return new Proxy(context.#original, {
      apply: (_original, self, args) => context.#call(args, self, undefined),
      construct: (original, args, newTarget) => context.#call(args, undefined, newTarget, original),
      get: (original, key, receiver) =>
        key === 'mock' ? context : Reflect.get(original, key, receiver),
    });
  }

  /** @type {(args: unknown[], self: unknown, newTarget?: Function, target?: Function) => any} */
  #call(args, self, newTarget, target) {
    const number = this.#calls.length;
    const implementation = this.#single.get(number) ?? this.#implementation;
    this.#single.delete(number);
    if (number + 1 === this.#times) this.restore();
    let result;
    let error;
    try {
      result = newTarget
        ? Reflect.construct(implementation, args, newTarget)
        : Reflect.apply(implementation, self, args);
      return result;
    } catch (thrown) {
      error = thrown;
      throw thrown;
    } finally {
      const stack = new Error();
      this.#calls.push({
        arguments: args,
        error,
        result,
        stack,
        target,
        this: newTarget ? result : self,
      });
    }
  }

  get calls() {
    return [...this.#calls];
  }

  callCount() {
    return this.#calls.length;
  }

  /** @param {Function} implementation */
  mockImplementation(implementation) {
    validateFunction(implementation, 'implementation');
    this.#implementation = implementation;
  }

  /** @type {(implementation: Function, onCall?: number) => void} */
  mockImplementationOnce(implementation, onCall = this.#calls.length) {
    validateFunction(implementation, 'implementation');
    validateInteger(onCall, 'onCall', this.#calls.length);
    this.#single.set(onCall, implementation);
  }

  resetCalls() {
    this.#calls = [];
  }

  restore() {
    this.#implementation = this.#original;
    this.#undo?.();
    this.#undo = undefined;
  }
}

/** What `mock` is for a mocked property. */
export class MockPropertyContext {
  /** @type {object[]} */
  #accesses = [];
  /** @type {Map<number, unknown>} By the number of the access. */
  #single = new Map();
  #object;
  #key;
  #descriptor;
  #value;

  /**
   * @param {any} object
   * @param {string | symbol} key
   * @param {unknown[]} replacement The mocked value, if there is one.
   */
  constructor(object, key, replacement) {
    const descriptor = Object.getOwnPropertyDescriptor(object, key);
    if (descriptor === undefined)
      throw invalidArgValue('propertyName', key, 'is not a property of the object');
    this.#object = object;
    this.#key = key;
    this.#descriptor = descriptor;
    const original = object[key];
    this.#value = replacement.length > 0 ? replacement[0] : original;
    Object.defineProperty(object, key, {
      get: () => this.#record('get', this.#value),
      set: (value) => this.mockImplementation(value),
    });
  }

  /** @type {(type: 'get' | 'set', usual: unknown) => unknown} */
  #record(type, usual) {
    const number = this.#accesses.length;
    const value = this.#single.has(number) ? this.#single.get(number) : usual;
    this.#single.delete(number);
    this.#accesses.push({ type, value, stack: new Error() });
    return value;
  }

  get accesses() {
    return [...this.#accesses];
  }

  accessCount() {
    return this.#accesses.length;
  }

  /** @param {unknown} value */
  mockImplementation(value) {
    if (!this.#descriptor.writable && !this.#descriptor.set) {
      throw invalidArgValue('propertyName', this.#key, 'cannot be set');
    }
    this.#value = this.#record('set', value);
  }

  /** @type {(value: unknown, onAccess?: number) => void} */
  mockImplementationOnce(value, onAccess = this.#accesses.length) {
    validateInteger(onAccess, 'onAccess', this.#accesses.length);
    this.#single.set(onAccess, value);
  }

  resetAccesses() {
    this.#accesses = [];
  }

  restore() {
    Object.defineProperty(this.#object, this.#key, this.#descriptor);
  }
}

// `mock`: makes mocks and remembers them, so that all can be undone together.

import { invalidArgType, invalidArgValue } from '../../errors.js';
import {
  validateBoolean,
  validateFunction,
  validateInteger,
  validateObject,
} from '../../validators.js';
import { MockFunctionContext, MockPropertyContext } from './functions.js';
import defer * as modules from './modules.js';
import defer * as timers from './timers.js';

/** @param {unknown} value */
const isOptions = (value) => typeof value === 'object' && value !== null;

/** @param {unknown} options */
function timesOf(options) {
  validateObject(options, 'options');
  const { times = Infinity } = options;
  if (times !== Infinity) validateInteger(times, 'options.times', 1);
  return times;
}

/** @type {(key: unknown, name: string) => asserts key is string | symbol} */
function validateKey(key, name) {
  if (typeof key !== 'string' && typeof key !== 'symbol')
    throw invalidArgType(name, ['string', 'symbol'], key);
}

/** @type {(object: object | null, key: PropertyKey) => PropertyDescriptor | undefined} */
const findDescriptor = (object, key) =>
  object === null
    ? undefined
    : (Object.getOwnPropertyDescriptor(object, key) ??
      findDescriptor(Object.getPrototypeOf(object), key));

export class MockTracker {
  /** @type {{ restore(): void }[]} */
  #mocks = [];
  /** @type {timers.MockTimers | undefined} */
  #timers = undefined;

  get timers() {
    this.#timers ??= new timers.MockTimers();
    return this.#timers;
  }

  /** @param {any[]} args The original, the implementation and the options; each may be left out. */
  fn(...args) {
    const optionsAt = args.findIndex(isOptions);
    const [original = function () {}, implementation = original, options = {}] =
      optionsAt < 0 || optionsAt > 1
        ? args
        : [optionsAt > 0 ? args[0] : undefined, undefined, args[optionsAt]];
    validateFunction(original, 'original');
    validateFunction(implementation, 'implementation');
    const context = new MockFunctionContext(original, implementation, timesOf(options));
    this.#mocks.push(context);
    return MockFunctionContext.createMock(context);
  }

  /** @type {(object: any, key: string | symbol, implementation?: any, options?: any) => Function} */
  method(object, key, implementation, options = {}) {
    if (isOptions(implementation)) return this.method(object, key, undefined, implementation);
    validateKey(key, 'methodName');
    if (typeof object !== 'function') validateObject(object, 'object');
    if (implementation !== undefined) validateFunction(implementation, 'implementation');
    const times = timesOf(options);
    const { getter = false, setter = false } = options;
    validateBoolean(getter, 'options.getter');
    validateBoolean(setter, 'options.setter');
    if (getter && setter)
      throw invalidArgValue('options.setter', setter, "cannot be used with 'options.getter'");

    const slot = getter ? 'get' : setter ? 'set' : 'value';
    // A built-in module makes some of its functions when they are first read.
    if (slot === 'value') Reflect.get(object, key);
    const descriptor = findDescriptor(object, key);
    const original = descriptor?.[slot];
    if (typeof original !== 'function')
      throw invalidArgValue('methodName', original, 'must be a method');

    const undo = Object.hasOwn(object, key)
      ? () => Object.defineProperty(object, key, { [slot]: original })
      : () => Reflect.deleteProperty(object, key);
    const context = new MockFunctionContext(original, implementation ?? original, times, undo);
    const mock = MockFunctionContext.createMock(context);
    const inherited = Object.hasOwn(object, key) ? undefined : { configurable: true };
    Object.defineProperty(object, key, { ...descriptor, ...inherited, [slot]: mock });
    this.#mocks.push(context);
    return mock;
  }

  /** @type {(object: any, key: string | symbol, implementation?: any, options?: any) => Function} */
  getter(object, key, implementation, options) {
    return this.#accessor('getter', object, key, implementation, options);
  }

  /** @type {(object: any, key: string | symbol, implementation?: any, options?: any) => Function} */
  setter(object, key, implementation, options) {
    return this.#accessor('setter', object, key, implementation, options);
  }

  /** @type {(kind: string, object: any, key: string | symbol, implementation?: any, options?: any) => Function} */
  #accessor(kind, object, key, implementation, options = {}) {
    if (isOptions(implementation))
      return this.#accessor(kind, object, key, undefined, implementation);
    validateObject(options, 'options');
    if (options[kind] === false) throw invalidArgValue(`options.${kind}`, false, 'cannot be false');
    return this.method(object, key, implementation, { [kind]: true, ...options });
  }

  /** @type {(object: any, key: string | symbol, ...value: unknown[]) => object} */
  property(object, key, ...value) {
    validateObject(object, 'object');
    validateKey(key, 'propertyName');
    const context = new MockPropertyContext(object, key, value);
    this.#mocks.push(context);
    return new Proxy(object, {
      get: (target, name, receiver) =>
        name === 'mock' ? context : Reflect.get(target, name, receiver),
    });
  }

  /** @type {(specifier: string | object, options?: object) => { restore(): void }} */
  module(specifier, options = {}) {
    const context = modules.mockModule(specifier, options, MockTracker.prototype.module);
    this.#mocks.push(context);
    return context;
  }

  restoreAll() {
    for (const mock of this.#mocks.toReversed()) mock.restore();
  }

  reset() {
    this.restoreAll();
    this.#mocks = [];
    this.#timers?.reset();
  }
}

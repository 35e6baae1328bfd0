// What all web streams share. Each public object is a shell that checks arguments; its core, under
// `kCore`, holds the state and runs the algorithms of the Streams Standard.

import { invalidArgType, invalidArgValue, invalidState, invalidThis } from '../errors.js';
import { defineWebClass } from '../events/web_class.js';
import { Queue } from '../queue.js';
import { kCustomInspect } from '../symbols.js';
import defer * as inspection from '../util/inspect.js';
import { validateFunction } from '../validators.js';

export const kCore = Symbol('core');
/** Passed to a constructor, it says that the next argument is a ready-made core. */
export const kAdopt = Symbol('adopt');

/** @typedef {(chunk: any) => number} Measure */
/** @typedef {{ highWaterMark: number, size: Measure | undefined }} Strategy */

export const nothing = () => {};
const RESOLVED = Promise.resolve();

/** @param {() => void} job */
export function soon(job) {
  RESOLVED.then(job);
}

/**
 * Reacts to what an underlying source or sink returned, always from a later promise job.
 * @type {(result: unknown, onDone: () => void, onError: (error: any) => void) => void}
 */
export function upon(result, onDone, onError) {
  if (result === undefined) RESOLVED.then(onDone);
  else Promise.resolve(result).then(onDone, onError);
}

/**
 * Calls an optional method of a source or sink, and turns a throw into a rejection.
 * @type {(method: Function | undefined, owner: unknown, ...args: unknown[]) => unknown}
 */
export function attempt(method, owner, ...args) {
  try {
    return method?.call(owner, ...args);
  } catch (error) {
    return Promise.reject(error);
  }
}

/** @param {string} reason */
export const wrongState = (reason) => invalidState(reason, TypeError);

/**
 * @template Core
 * @param {any} shell
 * @param {abstract new (...args: any[]) => Core} Type
 * @param {string} name
 * @returns {Core}
 */
export function coreOf(shell, Type, name) {
  const core = shell?.[kCore];
  if (core instanceof Type) return core;
  throw invalidThis(name);
}

/** @type {(value: any, name: string) => any} A WebIDL dictionary. */
export function dictionary(value, name) {
  if (value == null) return {};
  if (typeof value === 'object' || typeof value === 'function') return value;
  throw invalidArgType(name, 'Object', value);
}

/** @type {(value: unknown, name: string) => any} */
export function optionalFunction(value, name) {
  if (value !== undefined) validateFunction(value, name);
  return value;
}

/** @type {(given: any, defaultMark: number, name?: string) => Strategy} */
export function toStrategy(given, defaultMark, name = 'strategy') {
  if (given === undefined) return { highWaterMark: defaultMark, size: undefined };
  const { highWaterMark = defaultMark, size } = dictionary(given, name);
  const mark = +highWaterMark;
  optionalFunction(size, `${name}.size`);
  if (!(mark >= 0)) throw invalidArgValue(`${name}.highWaterMark`, mark, undefined, RangeError);
  return { highWaterMark: mark, size };
}

/** Chunks with their sizes, as measured by a queuing strategy. */
export class SizedQueue {
  /** @type {Queue<any>} */
  chunks = new Queue();
  /** @type {Queue<number> | null} Null if every chunk counts as one. */
  #sizes;
  total = 0;

  /** @param {Strategy} strategy */
  constructor({ size }) {
    this.#sizes = size === undefined ? null : new Queue();
  }

  /** @type {(chunk: unknown, size: number) => void} */
  push(chunk, size) {
    if (this.#sizes !== null) {
      if (!(size >= 0 && size < Infinity)) {
        throw invalidArgValue('size', size, undefined, RangeError);
      }
      this.#sizes.push(size);
    }
    this.chunks.push(chunk);
    this.total += size;
  }

  shift() {
    this.total = Math.max(0, this.total - (this.#sizes === null ? 1 : this.#sizes.shift()));
    return this.chunks.shift();
  }

  clear() {
    this.chunks.clear();
    this.#sizes?.clear();
    this.total = 0;
  }
}

/** A promise that is only made if someone asks for it, and never counts as unhandled. */
export class Milestone {
  /** @type {'pending' | 'fulfilled' | 'rejected'} */
  state = 'pending';
  /** @type {() => unknown} */
  #makeError = nothing;
  /** @type {PromiseWithResolvers<void> | null} */
  #made = null;

  get promise() {
    if (this.#made === null) {
      this.#made = Promise.withResolvers();
      this.#publish();
    }
    return this.#made.promise;
  }

  #publish() {
    if (this.state === 'fulfilled') this.#made?.resolve();
    if (this.state !== 'rejected') return;
    this.#made?.promise.catch(nothing);
    this.#made?.reject(this.#makeError());
  }

  resolve() {
    if (this.state !== 'pending') return;
    this.state = 'fulfilled';
    this.#publish();
  }

  /**
   * Rejects the promise, or puts a rejected one in the place of one that has settled.
   * @param {unknown} error
   */
  reject(error) {
    this.rejectLazily(() => error);
  }

  /** @param {() => unknown} makeError Spares the cost of an error that nobody looks at. */
  rejectLazily(makeError) {
    if (this.state !== 'pending') this.reset();
    this.state = 'rejected';
    this.#makeError = makeError;
    this.#publish();
  }

  reset() {
    this.state = 'pending';
    this.#made = null;
  }
}

/**
 * Gives a class the looks of a WebIDL interface.
 * @param {Function} Type
 * @param {(self: any) => object} describe What `inspect` shows.
 */
export function defineInterface(Type, describe) {
  const { prototype, name } = Type;
  defineWebClass(Type);
  /** @type {(this: any, depth: number, options: any) => unknown} */
  function value(depth, options) {
    const fields = describe(this);
    if (depth < 0) return this;
    const nested = { ...options, depth };
    return `${name} ${inspection.inspect(fields, nested)}`;
  }
  Object.defineProperty(prototype, kCustomInspect, { value, writable: true, configurable: true });
}

/** @type {(value: any, name: string) => number} A WebIDL `[EnforceRange] unsigned long long`. */
export function toUnsigned(value, name) {
  const number = Math.trunc(+value);
  if (number >= 0 && number <= Number.MAX_SAFE_INTEGER) return number;
  throw invalidArgValue(name, value);
}

/**
 * Runs a method that returns a promise, and so must not throw.
 * @type {<T>(method: () => Promise<T>) => Promise<T>}
 */
export function rejecting(method) {
  try {
    return method();
  } catch (error) {
    return Promise.reject(error);
  }
}

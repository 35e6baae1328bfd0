// `map`, `filter`, `reduce` and the other array-like methods of a readable.

import { codedError, outOfRange } from '../errors.js';
import defer * as events from '../events/globals.js';
import { Queue } from '../queue.js';
import {
  validateAbortSignal,
  validateFunction,
  validateInteger,
  validateObject,
} from '../validators.js';
import { abortedBy } from './errors.js';
import { finishedPromise } from './finished.js';
import { Readable } from './readable.js';

/** @typedef {{ signal?: any, concurrency?: number, highWaterMark?: number }} Options */
/** @typedef {(value: any, options: { signal: any }) => any} Visitor */
/** @typedef {(source: any, fn: Visitor, options?: Options) => any} Operator */

const SKIP = Symbol('skip');
const END = Symbol('end');

/** @param {any} value */
const isThenable = (value) => typeof value?.then === 'function';

/** @param {Options | undefined} options */
function validateOptions(options) {
  if (options == null) return;
  validateObject(options, 'options');
  if (options.signal != null) validateAbortSignal(options.signal, 'options.signal');
}

/** @param {any} signal */
function throwIfAborted(signal) {
  if (signal?.aborted) throw abortedBy(signal);
}

/** A signal for callbacks, which is aborted with `outer` or when the operator is over. */
class Scope {
  #controller = new events.AbortController();
  signal = this.#controller.signal;

  /** @param {any} outer */
  constructor(outer) {
    const abort = () => this.#controller.abort(outer.reason);
    if (outer?.aborted) abort();
    else outer?.addEventListener('abort', abort, { signal: this.signal });
  }

  end() {
    this.#controller.abort();
  }
}

/** Lets one party wait until another says that something has changed. */
class Bell {
  ring = () => {};

  wait() {
    return new Promise((resolve) => {
      this.ring = () => resolve(undefined);
    });
  }
}

/**
 * Runs `fn` on up to `concurrency` values at a time, and yields the results in order.
 * @type {(source: any, fn: Visitor, concurrency: number, backlog: number, outer: any) => AsyncGenerator}
 */
async function* mapInOrder(source, fn, concurrency, backlog, outer) {
  const scope = new Scope(outer);
  const { signal } = scope;
  /** @type {Queue<unknown>} */
  const results = new Queue();
  const [produced, consumed] = [new Bell(), new Bell()];
  let running = 0;
  let isOver = false;

  const onSettled = () => {
    running--;
    consumed.ring();
  };
  const onFailed = () => {
    isOver = true;
    onSettled();
  };
  /** @param {unknown} result */
  const add = (result) => {
    if (isThenable(result)) {
      running++;
      const promise = Promise.resolve(result);
      promise.then(onSettled, onFailed);
      results.push(promise);
    } else results.push(result);
    produced.ring();
  };
  const produce = async () => {
    for await (const value of source) {
      if (isOver) return;
      throwIfAborted(signal);
      const result = fn(value, { signal });
      if (result !== SKIP) add(result);
      while (!isOver && (running >= concurrency || results.length >= backlog))
        await consumed.wait();
    }
  };
  produce().then(
    () => add(END),
    (error) => add(Promise.reject(error)),
  );

  try {
    while (true) {
      if (results.length === 0) await produced.wait();
      const next = results.peek();
      const result = next instanceof Promise ? await next : next;
      if (result === END) return;
      throwIfAborted(signal);
      if (result !== SKIP) yield result;
      results.shift();
      consumed.ring();
    }
  } finally {
    isOver = true;
    scope.end();
    consumed.ring();
  }
}

/** @type {(source: any, fn: Visitor, outer: any) => AsyncGenerator} */
async function* mapOneByOne(source, fn, outer) {
  const scope = new Scope(outer);
  const { signal } = scope;
  try {
    for await (const value of source) {
      throwIfAborted(outer);
      let result = fn(value, { signal });
      if (isThenable(result)) result = await result;
      throwIfAborted(outer);
      if (result !== SKIP) yield result;
    }
  } finally {
    scope.end();
  }
}

/** @type {Operator} */
function mapped(source, fn, options) {
  validateOptions(options);
  const concurrency = Math.floor(options?.concurrency ?? 1);
  const highWaterMark = Math.floor(options?.highWaterMark ?? concurrency - 1);
  validateInteger(concurrency, 'options.concurrency', 1);
  validateInteger(highWaterMark, 'options.highWaterMark', 0);
  if (concurrency + highWaterMark === 1) return mapOneByOne(source, fn, options?.signal);
  return mapInOrder(source, fn, concurrency, concurrency + highWaterMark, options?.signal);
}

/**
 * Yields `pick(value, verdict)` for each verdict of `fn`.
 * @type {(source: any, fn: Visitor, options: Options | undefined, pick: (value: any, verdict: any) => unknown) => any}
 */
function judged(source, fn, options, pick) {
  validateFunction(fn, 'fn');
  /** @type {Visitor} */
  const visit = (value, context) => {
    const verdict = fn(value, context);
    if (!isThenable(verdict)) return pick(value, verdict);
    return Promise.resolve(verdict).then((settled) => pick(value, settled));
  };
  return mapped(source, visit, options);
}

/** @type {(value: unknown, verdict: unknown) => unknown} */
const keepIfTrue = (value, verdict) => (verdict ? value : SKIP);

/** @param {AsyncIterable<unknown>} values */
async function isEmpty(values) {
  for await (const _ of values) return false;
  return true;
}

/** @param {unknown} value */
function toCount(value) {
  const count = Number(value) || 0;
  if (count < 0) throw outOfRange('number', '>= 0', count);
  return count;
}

/** @type {(source: any, from: number, to: number, signal: any) => AsyncGenerator} */
async function* slice(source, from, to, signal) {
  throwIfAborted(signal);
  let index = 0;
  for await (const value of source) {
    throwIfAborted(signal);
    if (index >= from && index < to) yield value;
    if (++index >= to) return;
  }
}

/** @param {AsyncIterable<any>} groups */
async function* flatten(groups) {
  for await (const group of groups) yield* group;
}

/** @type {(source: any, ...args: any[]) => Promise<unknown>} */
async function reduce(source, ...args) {
  const [reducer, initial, options] = args;
  validateFunction(reducer, 'reducer');
  validateOptions(options);
  if (options?.signal?.aborted) {
    const error = abortedBy(options.signal);
    await finishedPromise(source.destroy(error));
    throw error;
  }
  const scope = new Scope(options?.signal);
  let total = args.length > 1 ? initial : SKIP;
  try {
    for await (const value of source) {
      throwIfAborted(options?.signal);
      total = total === SKIP ? value : reducer(total, value, { signal: scope.signal });
      if (isThenable(total)) total = await total;
    }
  } finally {
    scope.end();
  }
  if (total !== SKIP) return total;
  const message = 'Reduce of an empty stream requires an initial value';
  throw codedError(TypeError, 'ERR_MISSING_ARGS', message);
}

/** @type {Record<string, (source: any, ...args: any[]) => unknown>} */
export const byName = {
  reduce,

  map(source, fn, options) {
    validateFunction(fn, 'fn');
    return Readable.from(mapped(source, fn, options));
  },

  flatMap(source, fn, options) {
    validateFunction(fn, 'fn');
    return Readable.from(flatten(mapped(source, fn, options)));
  },

  filter: (source, fn, options) => Readable.from(judged(source, fn, options, keepIfTrue)),

  drop(source, count, options) {
    validateOptions(options);
    return Readable.from(slice(source, toCount(count), Infinity, options?.signal));
  },

  take(source, count, options) {
    validateOptions(options);
    return Readable.from(slice(source, 0, toCount(count), options?.signal));
  },

  some: async (source, fn, options) => !(await isEmpty(judged(source, fn, options, keepIfTrue))),

  every: async (source, fn, options) =>
    isEmpty(judged(source, fn, options, (value, verdict) => keepIfTrue(value, !verdict))),

  async find(source, fn, options) {
    for await (const value of judged(source, fn, options, keepIfTrue)) return value;
    return undefined;
  },

  async forEach(source, fn, options) {
    await isEmpty(judged(source, fn, options, () => SKIP));
  },

  async toArray(source, options) {
    validateOptions(options);
    const values = [];
    for await (const value of source) {
      throwIfAborted(options?.signal);
      values.push(value);
    }
    return values;
  },
};

import { Buffer } from '../buffer/globals.js';
import { invalidArgType } from '../errors.js';
import { nextTick } from '../loop/ticks.js';
import { combineErrors, nullValues } from './errors.js';
import { isAsyncIterable, isIterable } from './status.js';

/** @param {any} value */
const isThenable = (value) => typeof value?.then === 'function';

/**
 * Lets a generator run its `catch` and `finally` blocks.
 * @type {(iterator: any, error: unknown) => Promise<void>}
 */
async function closeIterator(iterator, error) {
  if (error != null && typeof iterator.throw === 'function') {
    const { value, done } = await iterator.throw(error);
    await value;
    if (done) return;
  }
  if (typeof iterator.return === 'function') await (await iterator.return()).value;
}

/**
 * Makes a stream of class `Type` that yields the values of `iterable`.
 * @type {(Type: any, iterable: any, options?: object) => any}
 */
export function fromIterable(Type, iterable, options) {
  if (typeof iterable === 'string' || iterable instanceof Buffer) {
    const read = () => {
      whole.push(iterable);
      whole.push(null);
    };
    const whole = new Type({ objectMode: true, ...options, read });
    return whole;
  }
  if (!isIterable(iterable)) throw invalidArgType('iterable', ['Iterable'], iterable);

  const isAsync = isAsyncIterable(iterable);
  const iterator = iterable[isAsync ? Symbol.asyncIterator : Symbol.iterator]();
  const stream = new Type({ objectMode: true, highWaterMark: 1, ...options });
  let isPulling = false;

  /** @param {unknown} error */
  const onError = (error) => void stream.destroy(error);

  /** @type {(value: unknown) => boolean} Whether to go on at once. */
  function offer(value) {
    if (value === null) throw nullValues();
    if (stream.push(value)) return true;
    isPulling = false;
    return false;
  }

  /** @type {(step: IteratorResult<any>) => boolean} Whether to go on at once. */
  function accept({ value, done }) {
    if (done) stream.push(null);
    else if (isThenable(value)) Promise.resolve(value).then(onValue, onError);
    else return offer(value);
    return false;
  }

  /** @type {<T>(handle: (input: T) => boolean) => (input: T) => void} */
  const thenPull = (handle) => (input) => {
    try {
      if (handle(input)) pull();
    } catch (error) {
      onError(error);
    }
  };
  const onValue = thenPull(offer);
  const onStep = thenPull(accept);

  function pull() {
    if (isAsync) Promise.resolve(iterator.next()).then(onStep, onError);
    else while (accept(iterator.next()));
  }

  stream._read = () => {
    if (isPulling) return;
    isPulling = true;
    pull();
  };
  /** @type {(error: unknown, callback: (error: unknown) => void) => void} */
  stream._destroy = (error, callback) => {
    closeIterator(iterator, error).then(
      () => nextTick(callback, error),
      (failure) => nextTick(callback, combineErrors(failure, error)),
    );
  };
  return stream;
}

// The readers of a ReadableStream, and its async iterator.

import { invalidArgType, invalidArgValue, invalidThis, outOfRange } from '../errors.js';
import { validateBuffer } from '../validators.js';
import { ByteFeed } from './byte_feed.js';
import { NO_CHUNK, ReadableCore, ReaderCore } from './readable_core.js';
import { defineInterface, dictionary, kCore, rejecting, wrongState } from './support.js';

/** @typedef {IteratorResult<any>} Step */

/** A read that answers through a promise. */
class PromisedRead {
  /** @type {(step: Step) => void} */
  #resolve = /** @type {any} */ (undefined);
  /** @type {(error: unknown) => void} */
  #reject = /** @type {any} */ (undefined);
  /** @type {Promise<Step>} */
  promise = new Promise((resolve, reject) => {
    this.#resolve = resolve;
    this.#reject = reject;
  });
  #onAnswer;

  /** @param {(isLast: boolean) => void} [onAnswer] */
  constructor(onAnswer) {
    this.#onAnswer = onAnswer;
  }

  /** @param {unknown} value */
  onChunk(value) {
    this.#onAnswer?.(false);
    this.#resolve({ value, done: false });
  }

  /** @param {unknown} value */
  onClose(value) {
    this.#onAnswer?.(true);
    this.#resolve({ value, done: true });
  }

  /** @param {unknown} error */
  onError(error) {
    this.#onAnswer?.(true);
    this.#reject(error);
  }
}

/** @param {ReadableCore} stream */
function readFrom(stream) {
  stream.disturbed = true;
  const value = stream.feed.take();
  if (value !== NO_CHUNK) return Promise.resolve({ value, done: false });
  const request = new PromisedRead();
  stream.read(request);
  return request.promise;
}

/** @type {(stream: any, name: string) => ReadableCore} */
export function readableArgument(stream, name) {
  if (stream?.[kCore] instanceof ReadableCore) return stream[kCore];
  throw invalidArgType(name, 'ReadableStream', stream);
}

/** @type {(shell: any, isByob: boolean) => ReaderCore} */
function readerOf(shell, isByob) {
  const reader = shell?.[kCore];
  if (reader instanceof ReaderCore && reader.isByob === isByob) return reader;
  throw invalidThis(isByob ? 'ReadableStreamBYOBReader' : 'ReadableStreamDefaultReader');
}

/** @param {ReaderCore} reader */
function lockedStream({ stream }) {
  if (stream === null) throw wrongState('The reader is not attached to a stream');
  return stream;
}

export class ReadableStreamDefaultReader {
  /** @type {ReaderCore} */
  [kCore];

  /** @param {unknown} stream */
  constructor(stream) {
    this[kCore] = new ReaderCore(readableArgument(stream, 'stream'));
  }

  read() {
    try {
      return readFrom(lockedStream(readerOf(this, false)));
    } catch (error) {
      return Promise.reject(error);
    }
  }

  releaseLock() {
    readerOf(this, false).release();
  }

  get closed() {
    return rejecting(() => readerOf(this, false).closed.promise);
  }

  cancel(/** @type {unknown} */ reason = undefined) {
    return rejecting(() => lockedStream(readerOf(this, false)).cancel(reason));
  }
}

export class ReadableStreamBYOBReader {
  /** @type {ReaderCore} */
  [kCore];

  /** @param {unknown} stream */
  constructor(stream) {
    const core = readableArgument(stream, 'stream');
    if (core.reader === null && !(core.feed instanceof ByteFeed)) {
      throw invalidArgValue('stream', stream, 'must be a byte stream');
    }
    this[kCore] = new ReaderCore(core, true);
  }

  /**
   * @param {ArrayBufferView & { length?: number }} view
   * @param {{ min?: number }} [options]
   */
  read(view, options = undefined) {
    return rejecting(() => {
      const reader = readerOf(this, true);
      validateBuffer(view, 'view');
      const { min = 1 } = dictionary(options, 'options');
      if (view.byteLength === 0) {
        throw wrongState('View or Viewed ArrayBuffer is zero-length or detached');
      }
      if (typeof min !== 'number') throw invalidArgType('options.min', 'number', min);
      if (!Number.isInteger(min) || min < 1) {
        throw invalidArgValue('options.min', min, 'must be an integer greater than 0');
      }
      if (min > (view.length ?? view.byteLength)) {
        throw outOfRange('options.min', '<= view.length', min);
      }
      const request = new PromisedRead();
      /** @type {ByteFeed} */ (lockedStream(reader).feed).readInto(view, min, request);
      return request.promise;
    });
  }

  releaseLock() {
    readerOf(this, true).release();
  }

  get closed() {
    return rejecting(() => readerOf(this, true).closed.promise);
  }

  cancel(/** @type {unknown} */ reason = undefined) {
    return rejecting(() => lockedStream(readerOf(this, true)).cancel(reason));
  }
}

for (const Type of [ReadableStreamDefaultReader, ReadableStreamBYOBReader]) {
  defineInterface(Type, (reader) => ({
    readRequests: reader[kCore].stream?.requests.length ?? 0,
    close: reader.closed,
  }));
}

export class ValueIterator {
  #reader;
  #preventsCancel;
  /** @type {Promise<Step> | null} The last step, while it or one before it is unsettled. */
  #latest = null;
  #unsettled = 0;

  /**
   * @param {ReadableCore} stream
   * @param {boolean} preventsCancel
   */
  constructor(stream, preventsCancel) {
    this.#reader = new ReaderCore(stream);
    this.#preventsCancel = preventsCancel;
  }

  /** @returns {Promise<Step>} */
  next() {
    return this.#latest === null ? this.#step() : this.#afterLatest(() => this.#step());
  }

  /** @param {unknown} [value] */
  return(value) {
    /** @returns {Promise<Step>} */
    const leave = async () => {
      const { stream } = this.#reader;
      const cancelled = this.#preventsCancel ? undefined : stream?.cancel(value);
      this.#reader.release();
      await cancelled;
      return { value, done: true };
    };
    return this.#afterLatest(leave);
  }

  /** @param {() => Promise<Step>} action */
  #afterLatest(action) {
    const step = this.#latest === null ? action() : this.#latest.then(action, action);
    this.#unsettled++;
    this.#latest = step.finally(() => this.#onSettled());
    return this.#latest;
  }

  #onSettled() {
    if (--this.#unsettled === 0) this.#latest = null;
  }

  /** @returns {Promise<Step>} */
  #step() {
    const reader = this.#reader;
    const { stream } = reader;
    if (stream === null) return Promise.resolve({ value: undefined, done: true });
    stream.disturbed = true;
    const value = stream.feed.take();
    if (value !== NO_CHUNK) return Promise.resolve({ value, done: false });

    const request = new PromisedRead(this.#onRead);
    this.#unsettled++;
    this.#latest ??= request.promise;
    stream.read(request);
    return request.promise;
  }

  /** @param {boolean} isLast */
  #onRead = (isLast) => {
    this.#onSettled();
    if (isLast) this.#reader.release();
  };
}
Object.setPrototypeOf(
  ValueIterator.prototype,
  Object.getPrototypeOf(Object.getPrototypeOf(async function* () {}).prototype),
);
Object.defineProperty(ValueIterator.prototype, Symbol.toStringTag, {
  value: 'ReadableStream AsyncIterator',
  configurable: true,
});

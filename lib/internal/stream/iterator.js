// `for await` over a readable. It is written by hand because an async generator spends three
// promise jobs on each chunk, where this spends one.

import { Queue } from '../queue.js';
import { combineErrors } from './errors.js';
import { finished } from './finished.js';
import { destroyAny } from './lifecycle.js';
import { Readable } from './readable.js';

/** @typedef {IteratorResult<any>} Step */
/** @typedef {{ resolve(step: Step | Promise<Step>): void, leave?: () => Promise<Step> }} Request */

export const AsyncIteratorPrototype = Object.getPrototypeOf(
  Object.getPrototypeOf(async function* () {}).prototype,
);

class ChunkIterator {
  /** @type {Queue<Request>} */
  #requests = new Queue();
  /** @type {(() => void) | null} */
  #stopWatching = null;
  /** @type {any} Undefined while the stream goes on, null after a clean end. */
  #outcome = undefined;
  #isDone = false;
  #isWakeScheduled = false;
  #destroysOnReturn;

  /**
   * @param {any} stream
   * @param {boolean} destroysOnReturn
   */
  constructor(stream, destroysOnReturn) {
    this.stream = stream;
    this.#destroysOnReturn = destroysOnReturn;
  }

  /** @returns {Promise<Step>} */
  next() {
    if (this.#stopWatching === null && !this.#isDone) this.#start();
    const step = this.#requests.length === 0 ? this.#tryStep() : undefined;
    return step ?? new Promise((resolve) => this.#requests.push({ resolve }));
  }

  /** @param {unknown} [value] */
  return(value) {
    return this.#inTurn(async () => {
      this.#close();
      return { value: await value, done: true };
    });
  }

  /** @param {unknown} error */
  throw(error) {
    return this.#inTurn(() => this.#fail(error));
  }

  /** @type {(leave: () => Promise<Step>) => Promise<Step>} */
  #inTurn(leave) {
    if (this.#requests.length === 0) return leave();
    return new Promise((resolve) => this.#requests.push({ resolve, leave }));
  }

  #start() {
    if (typeof this.stream.read !== 'function') {
      this.stream = Readable.wrap(this.stream, { objectMode: true });
    }
    this.stream.on('readable', this.#wake);
    this.#stopWatching = finished(this.stream, { writable: false }, (error) => {
      this.#outcome = error || null;
      this.#wake();
    });
  }

  // It reads from a promise job, so that the stream's own events for this turn come first.
  #wake = () => {
    if (this.#isWakeScheduled || this.#requests.length === 0) return;
    this.#isWakeScheduled = true;
    Promise.resolve().then(this.#serve);
  };

  #serve = () => {
    this.#isWakeScheduled = false;
    while (this.#requests.length > 0) {
      const { resolve, leave } = this.#requests.peek();
      const step = leave === undefined ? this.#tryStep() : leave();
      if (step === undefined) return;
      this.#requests.shift();
      resolve(step);
    }
  };

  /** @returns {Promise<Step> | undefined} Undefined if the stream has to be waited for. */
  #tryStep() {
    if (!this.#isDone) {
      let value;
      try {
        value = this.stream.destroyed ? null : this.stream.read();
      } catch (error) {
        return this.#fail(error);
      }
      if (value !== null) {
        if (typeof value?.then !== 'function') return Promise.resolve({ value, done: false });
        return this.#unwrap(value);
      }
      if (this.#outcome === undefined) return undefined;
      if (this.#outcome !== null) return this.#fail(this.#outcome);
      this.#close();
    }
    return Promise.resolve({ value: undefined, done: true });
  }

  /** @type {(promise: PromiseLike<unknown>) => Promise<Step>} */
  async #unwrap(promise) {
    try {
      return { value: await promise, done: false };
    } catch (error) {
      return this.#fail(error);
    }
  }

  /** @param {unknown} error */
  #fail(error) {
    this.#outcome = combineErrors(this.#outcome, error);
    this.#close();
    return Promise.reject(this.#outcome);
  }

  #close() {
    if (this.#isDone) return;
    this.#isDone = true;
    if (this.#stopWatching === null) return;
    const { stream } = this;
    const outcome = this.#outcome;
    const mayDestroy = outcome === undefined || stream._readableState.autoDestroy;
    // A duplex that was read to its end may still be written to.
    const isHalfOpen = outcome === null && stream.allowHalfOpen === true && stream.writable;
    if ((outcome || this.#destroysOnReturn) && mayDestroy && !isHalfOpen) destroyAny(stream, null);
    else {
      stream.off('readable', this.#wake);
      this.#stopWatching();
    }
  }
}
Object.setPrototypeOf(ChunkIterator.prototype, AsyncIteratorPrototype);

/** @type {(stream: any, destroysOnReturn: boolean) => AsyncIterableIterator<any>} */
export function iterate(stream, destroysOnReturn) {
  return /** @type {any} */ (new ChunkIterator(stream, destroysOnReturn));
}

import { Queue } from '../queue.js';

/** With more lines than this unread, the input is paused. */
const MOST_UNREAD = 1024;

/** `for await` over the lines of an interface. */
export class LineIterator {
  /** @type {Queue<string>} */
  #lines = new Queue();
  /** @type {Queue<PromiseWithResolvers<IteratorResult<string>>>} */
  #readers = new Queue();
  /** @type {{ error: unknown } | null} */
  #failure = null;
  #hasPaused = false;
  #isOver = false;
  #rl;

  /** @param {any} rl */
  constructor(rl) {
    this.#rl = rl;
    this.#isOver = Boolean(rl.closed);
    if (!this.#isOver)
      rl.on('line', this.#onLine).on('error', this.#onError).on('close', this.#end);
  }

  /** @param {string} value */
  #onLine = (value) => {
    if (this.#readers.length > 0) return this.#readers.shift().resolve({ value, done: false });
    this.#lines.push(value);
    if (this.#hasPaused || this.#lines.length <= MOST_UNREAD) return;
    this.#hasPaused = true;
    this.#rl.pause();
  };

  /** @param {unknown} error */
  #onError = (error) => {
    this.#failure = { error };
    this.#end();
  };

  #end = () => {
    this.#isOver = true;
    this.#rl.off('line', this.#onLine).off('error', this.#onError).off('close', this.#end);
    for (const reader of this.#readers.takeAll()) reader.resolve(this.next());
  };

  /** @returns {Promise<IteratorResult<string>>} */
  next() {
    if (this.#lines.length > 0) return Promise.resolve({ value: this.#lines.shift(), done: false });
    if (this.#isOver) {
      const failure = this.#failure;
      this.#failure = null;
      if (failure) return Promise.reject(failure.error);
      return Promise.resolve({ value: undefined, done: true });
    }
    /** @type {PromiseWithResolvers<IteratorResult<string>>} */
    const reader = Promise.withResolvers();
    this.#readers.push(reader);
    if (this.#hasPaused) {
      this.#hasPaused = false;
      this.#rl.resume();
    }
    return reader.promise;
  }

  /** @returns {Promise<IteratorResult<string>>} */
  async return() {
    this.#end();
    return { value: undefined, done: true };
  }

  [Symbol.asyncIterator]() {
    return this;
  }
}

import { clearTimeout, setTimeout } from '../loop/timers.js';
import { validateFunction, validateNumber } from '../validators.js';

/** Emits 'timeout' on a session or a stream that has had no traffic for a while. */
export class IdleWatch {
  #owner;
  #progress;
  #lastProgress = 0;
  /** @type {any} */
  #timer;

  /**
   * @param {any} owner
   * @param {() => number} progress Changes while a long write is going out.
   */
  constructor(owner, progress) {
    this.#owner = owner;
    this.#progress = progress;
  }

  /** @type {(msecs: unknown, callback: unknown) => void} */
  set(msecs, callback) {
    validateNumber(msecs, 'msecs', 0);
    if (callback !== undefined) validateFunction(callback, 'callback');
    this.stop();
    this.#owner.timeout = msecs;
    if (msecs > 0)
      this.#timer = setTimeout(() => this.#expire(), Math.min(msecs, 2 ** 31 - 1)).unref();
    if (callback !== undefined)
      this.#owner[msecs > 0 ? 'once' : 'removeListener']('timeout', callback);
  }

  touch() {
    this.#timer?.refresh();
  }

  stop() {
    clearTimeout(this.#timer);
    this.#timer = undefined;
  }

  #expire() {
    const progress = this.#progress();
    const isMoving = progress > this.#lastProgress;
    this.#lastProgress = progress;
    if (isMoving) this.touch();
    else this.#owner.emit('timeout');
  }
}

import { nextTick } from '../loop/ticks.js';
import { Duplex } from './duplex.js';

/** @typedef {(error?: unknown) => void} Callback */

class DuplexSide extends Duplex {
  /** @type {DuplexSide} */
  #other = this;
  /** @type {Callback | null} Ends the other side's write, once this side is read. */
  #onRead = null;

  /** @param {object} [options] */
  static pair(options) {
    const [one, other] = [
      Reflect.construct(DuplexSide, [options]),
      Reflect.construct(DuplexSide, [options]),
    ];
    one.#other = other;
    other.#other = one;
    return [one, other];
  }

  _read() {
    const callback = this.#onRead;
    this.#onRead = null;
    callback?.();
  }

  /** @type {(chunk: any, encoding: string, callback: Callback) => void} */
  _write(chunk, _encoding, callback) {
    if (!this.writableObjectMode && chunk.length === 0) return nextTick(callback);
    this.#other.push(chunk);
    this.#other.#onRead = callback;
  }

  /** @param {Callback} callback */
  _final(callback) {
    this.#other.on('end', callback);
    this.#other.push(null);
  }

  /** @type {(error: unknown, callback: Callback) => void} */
  _destroy(error, callback) {
    const other = this.#other;
    // The error is this side's own: the other one may have no listener for it.
    nextTick(() => (error ? other.destroy() : other.push(null)));
    callback(error);
  }
}

/**
 * Two duplexes, each of which reads what the other is written.
 * @param {object} [options]
 */
export const duplexPair = (options) => DuplexSide.pair(options);

import { AbortError } from '../errors.js';
import { Duplex } from './duplex.js';
import { finished } from './finished.js';
import { destroyAny } from './lifecycle.js';

/** @typedef {(error?: any) => void} Callback */

/** A duplex that writes to one stream and reads from another. Either may be absent. */
export class JoinedDuplex extends Duplex {
  #input;
  #output;
  /** @type {Callback | null} */
  #onDrain = null;
  /** @type {Callback | null} */
  #onFinish = null;
  /** @type {Callback | null} */
  #onOver = null;
  #isOver = false;
  #wantsData = false;

  /**
   * @param {any} input What is written to.
   * @param {any} output What is read from.
   * @param {object} [options]
   */
  constructor(input, output, options) {
    super({
      readable: Boolean(output),
      writable: Boolean(input),
      readableObjectMode: Boolean(output?.readableObjectMode),
      writableObjectMode: Boolean(input?.writableObjectMode),
      ...options,
    });
    this.#input = input;
    this.#output = output;
    input?.on('drain', () => {
      const callback = this.#onDrain;
      this.#onDrain = null;
      callback?.();
    });
    output?.on('readable', () => this.#wantsData && this._read());
    output?.on('end', () => this.push(null));
  }

  /**
   * Joins two streams that know nothing of each other, so that a failure of one ends both.
   * @type {(input: any, output: any) => JoinedDuplex}
   */
  static ofPair(input, output) {
    const duplex = new JoinedDuplex(input, output);
    const sides = [input, output].filter(Boolean);
    let open = sides.length;
    input?.on('finish', () => duplex.reportFinish());
    for (const side of sides) {
      finished(side, (/** @type {unknown} */ error) => {
        if (error || --open === 0) duplex.reportOver(error);
      });
    }
    if (open === 0) duplex.reportOver();
    return duplex;
  }

  /** Says that all that was written has been dealt with. */
  reportFinish() {
    const callback = this.#onFinish;
    this.#onFinish = null;
    callback?.();
  }

  /**
   * Says that the inner streams have ended or failed.
   * @param {unknown} [error]
   */
  reportOver(error) {
    if (this.#isOver) return;
    this.#isOver = true;
    if (this.#onOver) this.#onOver(error);
    else if (error || !(this.#input || this.#output)) this.destroy(error);
  }

  /** @type {(chunk: unknown, encoding: string, callback: Callback) => void} */
  _write(chunk, encoding, callback) {
    if (this.#input.write(chunk, encoding)) callback();
    else this.#onDrain = callback;
  }

  /** @param {Callback} callback */
  _final(callback) {
    this.#onFinish = callback;
    this.#input.end();
  }

  _read() {
    this.#wantsData = false;
    for (let chunk = this.#output.read(); chunk !== null; chunk = this.#output.read()) {
      if (!this.push(chunk)) return;
    }
    this.#wantsData = true;
  }

  /** @type {(error: unknown, callback: Callback) => void} */
  _destroy(error, callback) {
    const isComplete = this.readableEnded && this.writableFinished;
    const reason = error ?? (this.#isOver || isComplete ? null : new AbortError());
    this.#onDrain = this.#onFinish = null;
    this.#wantsData = false;
    if (this.#isOver) callback(reason);
    else this.#onOver = (failure) => callback(failure ?? reason);
    destroyAny(this.#input, reason);
    destroyAny(this.#output, reason);
  }
}

import { invalidArgType } from '../internal/errors.js';
import { nextTick } from '../internal/loop/ticks.js';
import { byDistance, CLEAR_DOWN, clearing, toPosition } from '../internal/readline/cursor.js';
import { ask, BaseInterface } from '../internal/readline/interface.js';
import { isWritable } from '../internal/stream/status.js';
import { validateBoolean, validateInteger } from '../internal/validators.js';

class Interface extends BaseInterface {
  /** @type {(query: string, options?: { signal?: unknown }) => Promise<string>} */
  question(query, options) {
    return new Promise((resolve, reject) => ask(this, query, options?.signal, resolve, reject));
  }
}

/** Collects cursor movements, to send them in one write. */
class Readline {
  #stream;
  #commitsItself;
  #pending = '';

  /**
   * @param {any} stream
   * @param {{ autoCommit?: boolean }} [options]
   */
  constructor(stream, options) {
    if (!isWritable(stream)) throw invalidArgType('stream', 'Writable', stream);
    this.#stream = stream;
    this.#commitsItself = options?.autoCommit ?? false;
    validateBoolean(this.#commitsItself, 'options.autoCommit');
  }

  /** @param {string} sequence */
  #add(sequence) {
    if (!this.#commitsItself) this.#pending += sequence;
    else if (sequence !== '') nextTick(() => this.#stream.write(sequence));
    return this;
  }

  /** @type {(x: number, y?: number) => this} */
  cursorTo(x, y) {
    validateInteger(x, 'x');
    if (y != null) validateInteger(y, 'y');
    return this.#add(toPosition(x, y));
  }

  /** @type {(dx: number, dy: number) => this} */
  moveCursor(dx, dy) {
    if (!dx && !dy) return this;
    validateInteger(dx, 'dx');
    validateInteger(dy, 'dy');
    return this.#add(byDistance(dx, dy));
  }

  /** @param {number} direction */
  clearLine(direction) {
    validateInteger(direction, 'dir', -1, 1);
    return this.#add(clearing(direction));
  }

  clearScreenDown() {
    return this.#add(CLEAR_DOWN);
  }

  commit() {
    const sequences = this.#pending;
    this.rollback();
    return new Promise((resolve) => this.#stream.write(sequences, resolve));
  }

  rollback() {
    this.#pending = '';
    return this;
  }
}

/** @param {unknown[]} args */
const createInterface = (...args) => Reflect.construct(Interface, args);

export default { Interface, Readline, createInterface };

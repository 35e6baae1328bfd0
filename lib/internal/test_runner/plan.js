// `t.plan()`: how many assertions and subtests a test is to run.

import { invalidArgType } from '../errors.js';
import { clearTimeout, setTimeout, TIMEOUT_MAX } from '../loop/timers.js';
import { validateNumber, validateUint32 } from '../validators.js';
import { testFailure } from './failure.js';

export class Plan {
  #expected;
  #wait;
  #actual = 0;
  /** @type {(() => void) | undefined} */
  #onMet = undefined;

  /**
   * @param {number} count
   * @param {unknown} [wait] Whether, or for how many milliseconds, to wait for the rest.
   */
  constructor(count, wait = false) {
    validateUint32(count, 'count');
    if (typeof wait === 'number') validateNumber(wait, 'options.wait', 0, TIMEOUT_MAX);
    else if (typeof wait !== 'boolean')
      throw invalidArgType('options.wait', ['boolean', 'number'], wait);
    this.#expected = count;
    this.#wait = wait;
  }

  count() {
    if (++this.#actual === this.#expected) this.#onMet?.();
  }

  async check() {
    const wait = this.#wait;
    if (wait !== false && this.#actual < this.#expected) {
      const { promise, resolve, reject } = Promise.withResolvers();
      const message = () =>
        `plan timed out after ${wait}ms with ${this.#actual} assertions when expecting ${this.#expected}`;
      const timer =
        wait === true
          ? undefined
          : setTimeout(() => reject(testFailure(message(), 'testTimeoutFailure')), wait);
      this.#onMet = () => resolve(undefined);
      await promise;
      clearTimeout(timer);
    }
    if (this.#actual === this.#expected) return;
    throw testFailure(
      `plan expected ${this.#expected} assertions but received ${this.#actual}`,
      'testCodeFailure',
    );
  }
}

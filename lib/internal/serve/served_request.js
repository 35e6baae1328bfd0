import defer * as events from '../events/globals.js';
import { RequestState } from '../fetch/request.js';
import defer * as urls from '../url/globals.js';

/** @typedef {InstanceType<typeof events.AbortController>} AbortController */

/** A target without these is already as the URL parser would write it. */
const NEEDS_NORMALIZING = /[^\w!$%&()*+,\-./:;=?@~]|\/\.|%2e/i;

/** A request that a server has received. Its URL and its signal are made when they are asked for. */
export class ServedRequest extends RequestState {
  /** @type {AbortController | null} */
  #controller = null;
  #isAbandoned = false;
  #origin;
  #target;

  /**
   * @param {string} origin
   * @param {string} target A path, with its query.
   */
  constructor(origin, target) {
    super();
    this.#origin = origin;
    this.#target = target;
  }

  href() {
    if (this.url === '') {
      const whole = this.#origin + this.#target;
      this.url = NEEDS_NORMALIZING.test(this.#target) ? new urls.URL(whole).href : whole;
    }
    return this.url;
  }

  abortCause() {
    if (this.#controller === null) {
      this.#controller = new events.AbortController();
      if (this.#isAbandoned) this.#controller.abort();
    }
    return this.#controller.signal;
  }

  /** The client has gone without its response. */
  abandon() {
    this.#isAbandoned = true;
    this.#controller?.abort();
  }
}

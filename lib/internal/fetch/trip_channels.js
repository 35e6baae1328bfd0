// Tells tracers, such as OpenTelemetry's and Sentry's, of the requests of fetch. They listen on the
// channels that Node's fetch uses.

import { Buffer } from '../buffer/globals.js';
import { channel } from '../diagnostics/channel.js';
import { hasInvalidCharacter, isToken } from '../http/syntax.js';
import { listFromBlock, STRIDE } from './header_list.js';

/** @import { HeaderList } from './header_list.js' */
/** @import { Trip } from './trip.js' */

const channels = ['create', 'headers', 'trailers', 'error'].map((step) =>
  channel(`undici:request:${step}`),
);
const [created, answered, completed, failed] = channels;

/** @param {HeaderList} list */
const namesAndValues = (list) => list.filter((_, index) => index % STRIDE !== 0);

/** What subscribers see of a trip. */
class TracedRequest {
  completed = false;
  aborted = false;

  /** @param {Trip} trip */
  constructor(trip) {
    this.origin = trip.url.origin;
    this.method = trip.method;
    this.path = trip.url.pathname + trip.url.search;
    this.contentLength = trip.length < 0 ? null : trip.length;
    /** Names and values in turn. Subscribers also change this directly. */
    this.headers = namesAndValues(trip.headers);
  }

  /** @type {(name: string, value: string) => this} */
  addHeader(name, value) {
    this.headers.push(name, value);
    return this;
  }
}

/** @param {TracedRequest} request */
function headerListOf(request) {
  const headers = request.headers.map(String);
  /** @type {HeaderList} */
  const list = [];
  for (let index = 0; index < headers.length; index += 2) {
    const [name, value = ''] = headers.slice(index, index + 2);
    if (!isToken(name) || hasInvalidCharacter(value)) throw new TypeError(`invalid ${name} header`);
    list.push(name.toLowerCase(), name, value);
  }
  return list;
}

export class TripTrace {
  #request;
  #isOver = false;

  /** @param {Trip} trip Not sent yet. */
  constructor(trip) {
    this.#request = new TracedRequest(trip);
    created.publish({ request: this.#request });
    try {
      trip.replaceHeaders(headerListOf(this.#request));
    } catch (error) {
      this.onFailure(error);
      throw error;
    }
  }

  /** @type {(statusCode: number, statusText: string, fields: string | HeaderList) => void} */
  onHead(statusCode, statusText, fields) {
    const list = typeof fields === 'string' ? listFromBlock(fields) : fields;
    const headers = namesAndValues(list).map((text) => Buffer.from(text, 'latin1'));
    answered.publish({ request: this.#request, response: { statusCode, statusText, headers } });
  }

  onEnd() {
    if (this.#isOver) return;
    this.#isOver = this.#request.completed = true;
    completed.publish({ request: this.#request, trailers: [] });
  }

  /** @param {unknown} error */
  onFailure(error) {
    if (this.#isOver) return;
    this.#isOver = this.#request.aborted = true;
    failed.publish({ request: this.#request, error });
  }
}

/** @param {Trip} trip */
export function traceIfHeard(trip) {
  return channels.some((each) => each.hasSubscribers) ? new TripTrace(trip) : null;
}

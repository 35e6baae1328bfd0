// EventSource, which `--experimental-eventsource` makes a global.

import { Buffer } from '../buffer/globals.js';
import { missingArgs } from '../errors.js';
import { AbortController } from '../events/abort.js';
import { DOMException } from '../events/dom_exception.js';
import { Event } from '../events/event.js';
import { defineEventHandler, EventTarget } from '../events/event_target.js';
import { defineWebClass } from '../events/web_class.js';
import { clearTimeout, setTimeout, TIMEOUT_MAX } from '../loop/timers.js';
import { MessageEvent } from '../messaging/message_event.js';
import { TextDecoder } from '../text/globals.js';
import { URL } from '../url/globals.js';
import { EventStreamParser } from './event_stream.js';
import { startFetch } from './fetch.js';

/** @import { Response } from './response.js' */

const CONNECTING = 0;
const OPEN = 1;
const CLOSED = 2;
const DEFAULT_RETRY_MS = 3000;

/** @param {Response} response */
function isEventStream({ status, headers }) {
  return status === 200 && /^text\/event-stream\s*(;|$)/i.test(headers.get('content-type') ?? '');
}

export class EventSource extends EventTarget {
  #url;
  #withCredentials;
  #dispatcher;
  #state = CONNECTING;
  #closing = new AbortController();
  #lastEventId = '';
  #retry = DEFAULT_RETRY_MS;
  /** @type {object | undefined} */
  #timer;

  /**
   * @param {unknown} url
   * @param {{ withCredentials?: boolean, dispatcher?: object } | null} [init]
   */
  constructor(url, init = undefined) {
    if (arguments.length === 0) throw missingArgs('url');
    const parsed = URL.parse(url);
    if (parsed === null) throw new DOMException(`Invalid URL: ${url}`, 'SyntaxError');
    super();
    this.#url = parsed.href;
    this.#withCredentials = Boolean(init?.withCredentials);
    this.#dispatcher = init?.dispatcher;
    this.#connect();
  }

  get url() {
    return this.#url;
  }

  get withCredentials() {
    return this.#withCredentials;
  }

  get readyState() {
    return this.#state;
  }

  close() {
    this.#state = CLOSED;
    this.#closing.abort();
    clearTimeout(this.#timer);
  }

  async #connect() {
    const headers = [['accept', 'text/event-stream']];
    if (this.#lastEventId !== '') {
      headers.push(['last-event-id', Buffer.from(this.#lastEventId).toString('latin1')]);
    }
    const { signal } = this.#closing;
    try {
      const init = { headers, signal, cache: 'no-store', dispatcher: this.#dispatcher };
      const response = await startFetch(this.#url, init);
      if (signal.aborted) return;
      if (isEventStream(response)) await this.#read(response);
      else return this.#giveUp();
    } catch {
      // A connection that fails is tried again, like one that ends.
    }
    if (signal.aborted) return;
    this.#state = CONNECTING;
    this.#timer = setTimeout(() => this.#connect(), Math.min(this.#retry, TIMEOUT_MAX));
    this.dispatchEvent(new Event('error'));
  }

  #giveUp() {
    this.close();
    this.dispatchEvent(new Event('error'));
  }

  /** @param {Response & { body?: AsyncIterable<Uint8Array> | null }} response */
  async #read(response) {
    const { origin } = new URL(response.url);
    const [decoder, parser] = [new TextDecoder(), new EventStreamParser(this.#lastEventId)];
    this.#state = OPEN;
    this.dispatchEvent(new Event('open'));
    for await (const chunk of response.body ?? []) {
      for (const { type, ...fields } of parser.read(decoder.decode(chunk, { stream: true }))) {
        if (this.#state === CLOSED) return;
        this.dispatchEvent(new MessageEvent(type, { ...fields, origin }));
      }
      this.#lastEventId = parser.lastEventId;
      this.#retry = parser.retry ?? this.#retry;
    }
  }
}
for (const type of ['open', 'message', 'error']) defineEventHandler(EventSource.prototype, type);
defineWebClass(EventSource, { CONNECTING, OPEN, CLOSED });

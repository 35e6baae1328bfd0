// One call of fetch: its redirects, its abort signal, and the making of its response.

import { commonNumber, findField } from '../http/field_block.js';
import { Buffer } from '../buffer/globals.js';
import { isLoaded } from '../library.js';
import { sizeOf } from './body_sender.js';
import defer * as decoding from './decompress.js';
import defer * as dispatchers from './dispatcher.js';
import { deleteHeader, getHeader, hasHeader } from './header_list.js';
import defer * as integrity from './integrity.js';
import defer * as local from './local_schemes.js';
import { sendPooled } from './pool.js';
import { makeRequestState } from './request.js';
import { isNullBodyStatus, REDIRECT_STATUSES, ResponseState, responseAround } from './response.js';
import { Trip } from './trip.js';
import defer * as tripChannels from './trip_channels.js';
import { parseUrl, withoutFragment } from './urls.js';

/** @import { URL } from '../url/globals.js' */
/** @import { Body } from './body_sender.js' */
/** @import { HeaderList } from './header_list.js' */
/** @import { Inflow } from './inflow.js' */
/** @import { RequestState } from './request.js' */
/** @import { Response } from './response.js' */

const MAX_REDIRECTS = 20;
const CONTENT_ENCODING = commonNumber('content-encoding');
const BODY_HEADERS = [
  'content-encoding',
  'content-language',
  'content-length',
  'content-location',
  'content-type',
];
const CREDENTIAL_HEADERS = ['authorization', 'cookie', 'proxy-authorization'];

/** Where the undici package keeps what `setGlobalDispatcher` was given. */
const kDispatcher = Symbol.for('undici.globalDispatcher.2');
const kOlderDispatcher = Symbol.for('undici.globalDispatcher.1');

/** A response that is dropped unread gives up its connection. */
const dropped = new FinalizationRegistry((/** @type {Inflow} */ body) => {
  if (!body.isBeingRead) body.cancel(undefined);
});

/** @param {URL} url */
const isHttp = ({ protocol }) => protocol === 'http:' || protocol === 'https:';

class Fetch {
  /** @type {Trip | null} */
  #trip = null;
  /** @type {Inflow | null} */
  #responseBody = null;
  /** @type {PromiseWithResolvers<Response> | null} Null once settled, to let go of the response. */
  #outcome;
  #redirects = 0;
  #isCrossOrigin = false;
  /** @type {any} */
  #signal;
  #policy;
  #method;
  #url;
  #headers;
  /** @type {Body | null} */
  #body;

  /**
   * @param {RequestState} request
   * @param {PromiseWithResolvers<Response>} outcome
   */
  constructor(request, outcome) {
    this.#outcome = outcome;
    this.#policy = request.policy;
    this.#signal = request.cause;
    this.#method = request.method;
    this.#url = request.parsedUrl ?? parseUrl(request.url);
    this.#headers = request.headerList();
    this.#body = request.takeBody();
  }

  start() {
    if (this.#signal?.aborted) return this.handleEvent();
    this.#signal?.addEventListener('abort', this);
    try {
      if (!isHttp(this.#url)) return this.#deliver(local.fetchLocally(this.#url, this.#method));
      this.#addPolicyHeaders();
      this.#send();
    } catch (cause) {
      this.#fail(cause);
    }
  }

  #addPolicyHeaders() {
    const { cache, referrer, referrerPolicy } = this.#policy;
    /** @type {(key: string, value: string) => unknown} */
    const add = (key, value) =>
      hasHeader(this.#headers, key) || this.#headers.push(key, key, value);
    if (cache === 'no-cache') add('cache-control', 'max-age=0');
    if (cache === 'no-store' || cache === 'reload') {
      add('pragma', 'no-cache');
      add('cache-control', 'no-cache');
    }
    if (!referrer.startsWith('http') || referrerPolicy === 'no-referrer') return;
    const { origin, pathname, search } = parseUrl(referrer);
    const isWhole = referrerPolicy === 'unsafe-url' || origin === this.#url.origin;
    if (!isWhole && referrerPolicy === 'same-origin') return;
    add(
      'referer',
      isWhole && !/^(strict-)?origin$/.test(referrerPolicy)
        ? origin + pathname + search
        : `${origin}/`,
    );
  }

  #send() {
    const trip = new Trip(this, this.#method, this.#url, this.#body);
    trip.setHeaders(this.#headers, this.#policy.mode);
    this.#trip = trip;
    const scope = /** @type {any} */ (globalThis);
    const dispatcher = this.#policy.dispatcher ?? scope[kDispatcher] ?? scope[kOlderDispatcher];
    // A dispatcher publishes for itself.
    if (dispatcher) return dispatchers.sendDispatched(dispatcher, trip);
    if (isLoaded('diagnostics_channel')) trip.trace = tripChannels.traceIfHeard(trip);
    sendPooled(trip);
  }

  /** @type {(trip: Trip, status: number, reason: string, fields: string | HeaderList) => void} */
  onResponse(trip, status, reason, fields) {
    const state = new ResponseState();
    state.status = status;
    state.statusText = reason;
    if (typeof fields === 'string') state.block = fields;
    else state.list = fields;
    try {
      if (REDIRECT_STATUSES.includes(status) && this.#redirect(trip, state)) return;
      if (this.#method === 'HEAD' || isNullBodyStatus(status)) trip.inflow.discard();
      else this.#attachBody(state, trip.inflow);
      this.#deliver(state);
    } catch (cause) {
      trip.cancel(cause);
      this.#fail(cause);
    }
  }

  /** @type {(state: ResponseState, received: Inflow) => void} */
  #attachBody(state, received) {
    const isCoded = state.list !== null || findField(state.block, CONTENT_ENCODING) !== undefined;
    const codings = isCoded ? getHeader(state.headerList(), 'content-encoding') : null;
    const body = codings === null ? received : decoding.decompress(received, codings);
    state.wasDecoded = body !== received;
    state.signal = this.#signal;
    state.source = this.#responseBody = body;
    // Most bodies come with their head, and are complete by the next promise job.
    Promise.resolve().then(() => body.isComplete || dropped.register(state, body));
  }

  /** @param {ResponseState} state */
  #deliver(state) {
    state.type = this.#isCrossOrigin ? 'cors' : 'basic';
    state.url = this.#url.href;
    state.redirected = this.#redirects > 0;
    state.isImmutable = true;
    if (this.#trip === null) this.#signal?.removeEventListener('abort', this);
    if (this.#policy.integrity === '') this.#resolve(state);
    else this.#verify(state).catch((cause) => this.#fail(cause));
  }

  /** @param {ResponseState} state */
  #resolve(state) {
    this.#outcome?.resolve(responseAround(state));
    this.#outcome = null;
  }

  /** @param {ResponseState} state */
  async #verify(state) {
    const bytes = await state.readBytes();
    integrity.checkIntegrity(bytes, this.#policy.integrity);
    state.source = bytes;
    state.wasTaken = false;
    this.#resolve(state);
  }

  /**
   * Returns false if the response is the program's to see.
   * @type {(trip: Trip, response: ResponseState) => boolean}
   */
  #redirect(trip, response) {
    if (this.#policy.redirect === 'error') throw new Error('unexpected redirect');
    const location = getHeader(response.headerList(), 'location');
    if (this.#policy.redirect === 'manual' || location === null) return false;
    const url = parseUrl(
      Buffer.from(location, 'latin1').toString(),
      withoutFragment(this.#url.href),
    );
    if (!isHttp(url)) throw new Error('URL scheme must be a HTTP(S) scheme');
    if (url.username !== '' || url.password !== '')
      throw new Error('a redirect must not have credentials');
    if (++this.#redirects > MAX_REDIRECTS) throw new Error('redirect count exceeded');

    const { status } = response;
    if (status !== 303 && this.#body !== null && sizeOf(this.#body) < 0) {
      throw new Error('a streamed body cannot follow a redirect');
    }
    if (status === 303 ? this.#method !== 'HEAD' : status <= 302 && this.#method === 'POST') {
      this.#method = 'GET';
      this.#body = null;
      for (const key of BODY_HEADERS) deleteHeader(this.#headers, key);
    }
    if (url.origin !== this.#url.origin) {
      this.#isCrossOrigin = true;
      for (const key of CREDENTIAL_HEADERS) deleteHeader(this.#headers, key);
    }
    this.#url = url;
    this.#trip = null;
    // By the next promise job a short body has arrived, and its connection can carry the next trip.
    Promise.resolve()
      .then(() => {
        trip.inflow.cancel(undefined);
        if (this.#outcome !== null) this.#send();
      })
      .catch((cause) => this.#fail(cause));
    return true;
  }

  /** @type {(trip: Trip, error: unknown) => void} */
  onOver(trip, error) {
    if (trip !== this.#trip) return;
    this.#trip = null;
    if (error === undefined) this.#signal?.removeEventListener('abort', this);
    else this.#reject(error);
  }

  /** The signal has been aborted. */
  handleEvent() {
    const { reason } = this.#signal;
    const body = /** @type {any} */ (this.#body);
    if (body?.locked !== true) Promise.resolve(body?.cancel?.(reason)).catch(() => {});
    this.#responseBody?.fail(reason);
    this.#trip?.inflow.fail(reason);
    this.#trip?.cancel(reason);
    this.#reject(reason);
  }

  /** @param {unknown} cause */
  #fail(cause) {
    this.#reject(new TypeError('fetch failed', { cause }));
  }

  /** @param {unknown} error */
  #reject(error) {
    this.#signal?.removeEventListener('abort', this);
    this.#outcome?.reject(error);
    this.#outcome = null;
  }
}

/** @type {(input: unknown, init: unknown) => Promise<Response>} */
export function startFetch(input, init) {
  /** @type {PromiseWithResolvers<Response>} */
  const outcome = Promise.withResolvers();
  try {
    new Fetch(makeRequestState(input, init), outcome).start();
  } catch (error) {
    outcome.reject(error);
  }
  return outcome.promise;
}

// The "http" entries of a PerformanceObserver. They cost nothing while there is none.

import { kCreate, PerformanceNodeEntry } from '../performance/entries.js';
import { now } from '../process/clock.js';
import {
  clientRequestCreated,
  clientResponseFinish,
  serverRequestStart,
  serverResponseFinish,
} from './channels.js';

/** @typedef {{ request: any, response: any }} Exchange */

/** @type {WeakMap<object, number>} */
const startTimes = new WeakMap();

/** @type {((entry: PerformanceNodeEntry) => void) | null} */
let report = null;

/** @param {Exchange} exchange */
function begin({ request }) {
  startTimes.set(request, now());
}

/** @type {(name: string, exchange: Exchange, url: string, sent: object, answered: object) => void} */
function end(name, { request, response }, url, sent, answered) {
  const start = startTimes.get(request);
  if (start === undefined) return;
  /** @type {any} */
  const detail = {
    req: { method: request.method, url, headers: sent },
    res: {
      statusCode: response.statusCode,
      statusMessage: response.statusMessage,
      headers: answered,
    },
  };
  report?.(new PerformanceNodeEntry(kCreate, name, 'http', start, now() - start, detail));
}

/** @param {Exchange} exchange */
function endServed(exchange) {
  const { request, response } = exchange;
  end('HttpRequest', exchange, request.url, request.headers, response.getHeaders());
}

/** @param {Exchange} exchange */
function endSent(exchange) {
  const { request, response } = exchange;
  const url = `${request.protocol}//${request.getHeader('host') ?? request.host}${request.path}`;
  end('HttpClient', exchange, url, request.getHeaders(), response.headers);
}

/** @type {[channel: any, listener: (exchange: Exchange) => void][]} */
const SUBSCRIPTIONS = [
  [serverRequestStart, begin],
  [serverResponseFinish, endServed],
  [clientRequestCreated, begin],
  [clientResponseFinish, endSent],
];

/** @param {typeof report} listener Gets the entries; null stops them. */
export function setTiming(listener) {
  report = listener;
  for (const [channel, each] of SUBSCRIPTIONS) {
    if (listener === null) channel.unsubscribe(each);
    else channel.subscribe(each);
  }
}

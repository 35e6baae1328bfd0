// Lets a dispatcher of the undici package, such as a proxy or a mock, carry a request.

import { asStream, isAtHand } from './body_sender.js';
import { STRIDE } from './header_list.js';

/** @import { Trip } from './trip.js' */

/** @type {(entries: [string, unknown][]) => string[]} */
function toList(entries) {
  return entries.flatMap(([name, values]) =>
    [values].flat().flatMap((value) => [name.toLowerCase(), name, `${value}`]),
  );
}

/** @param {Trip} trip */
function optionsFor({ url, method, body, length, headers: list }) {
  /** @type {Record<string, string>} */
  const headers = length < 0 ? {} : { 'content-length': `${length}` };
  for (let index = 0; index < list.length; index += STRIDE) {
    if (list[index] !== 'connection') headers[list[index + 1]] = list[index + 2];
  }
  const content = body === null || isAtHand(body) ? body : asStream(body)[Symbol.asyncIterator]();
  return { origin: url.origin, path: url.pathname + url.search, method, headers, body: content };
}

/** @type {(dispatcher: any, trip: Trip) => void} */
export function sendDispatched(dispatcher, trip) {
  /** @type {any} */
  let control = null;
  let isPaused = false;
  const tap = {
    pause() {
      isPaused = true;
      control?.pause?.();
    },
    resume() {
      if (!isPaused) return;
      isPaused = false;
      control?.resume?.();
    },
    cancel: (/** @type {unknown} */ reason) => control?.abort(reason),
  };
  trip.tap = tap;

  const handler = {
    /** @param {any} controller */
    onRequestStart(controller) {
      control = controller;
      if (trip.tap !== tap) control.abort();
    },
    /** @type {(controller: unknown, status: number, headers: object, reason?: string) => void} */
    onResponseStart(_controller, status, headers, reason = '') {
      if (status >= 200) trip.receiveHead(status, reason, toList(Object.entries(headers)));
    },
    /** @type {(controller: unknown, chunk: Uint8Array) => void} */
    onResponseData(_controller, chunk) {
      if (chunk.length > 0) trip.inflow.write(new Uint8Array(chunk));
    },
    onResponseEnd: () => trip.receiveEnd(),
    /** @type {(controller: unknown, error: unknown) => void} */
    onResponseError: (_controller, error) => trip.fail(error),

    // Up to version 6, undici calls these.
    onConnect: (/** @type {Function} */ abort) => handler.onRequestStart({ abort }),
    /** @type {(status: number, raw: any[], resume: Function, reason: string) => boolean} */
    onHeaders(status, raw, resume, reason) {
      control = { abort: control?.abort, resume };
      const texts = raw.map((part) => part.toString('latin1'));
      const list = texts.flatMap((text, index) =>
        index % 2 === 0 ? [text.toLowerCase(), text] : [text],
      );
      if (status >= 200) trip.receiveHead(status, reason ?? '', list);
      return true;
    },
    /** @param {Uint8Array} chunk */
    onData(chunk) {
      handler.onResponseData(null, chunk);
      return !isPaused;
    },
    onComplete: () => trip.receiveEnd(),
    onError: (/** @type {unknown} */ error) => trip.fail(error),
  };
  dispatcher.dispatch(optionsFor(trip), handler);
}

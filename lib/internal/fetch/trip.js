// One request of a fetch and its response, whatever carries them.

import { AbortError } from '../errors.js';
import { sizeOf } from './body_sender.js';
import { hasHeader, STRIDE } from './header_list.js';
import { Inflow } from './inflow.js';

/** @import { URL } from '../url/globals.js' */
/** @import { Body } from './body_sender.js' */
/** @import { HeaderList } from './header_list.js' */
/** @import { Tap } from './inflow.js' */

/**
 * @typedef {object} Traveller Who sent the request.
 * @property {(trip: Trip, status: number, reason: string, fields: string | HeaderList) => void} onResponse
 * @property {(trip: Trip, error: unknown) => void} onOver The trip has ended, or failed with `error`.
 */

const EXPECTS_A_BODY = ['POST', 'PUT', 'PATCH'];
const UNSUPPORTED = ['transfer-encoding', 'keep-alive', 'upgrade', 'expect'];

export class Trip {
  /** @type {HeaderList} Without Host and the headers that frame the body. */
  headers = [];
  /** Of the body, or -1 if the head does not say. */
  length = -1;
  closesConnection = false;
  hasResponse = false;
  /** @type {Tap | null} What carries the trip at the moment. */
  tap = null;
  inflow = new Inflow(this);
  /** @type {import('./trip_channels.js').TripTrace | null} */
  trace = null;
  #traveller;

  /**
   * @param {Traveller} traveller
   * @param {string} method
   * @param {URL} url
   * @param {Body | null} body
   */
  constructor(traveller, method, url, body) {
    this.#traveller = traveller;
    this.method = method;
    this.url = url;
    this.body = body;
    if (body !== null) this.length = sizeOf(body);
    else if (EXPECTS_A_BODY.includes(method)) this.length = 0;
  }

  /**
   * @param {HeaderList} given
   * @param {string} mode
   */
  setHeaders(given, mode) {
    this.#takeHeaders(given);
    const codings = this.url.protocol === 'https:' ? 'br, gzip, deflate, zstd' : 'gzip, deflate';
    this.#addDefault(given, 'connection', 'keep-alive');
    this.#addDefault(given, 'accept', '*/*');
    this.#addDefault(given, 'accept-language', '*');
    this.#addDefault(given, 'sec-fetch-mode', mode);
    this.#addDefault(given, 'user-agent', 'node');
    this.#addDefault(given, 'accept-encoding', hasHeader(given, 'range') ? 'identity' : codings);
  }

  /** @param {HeaderList} given */
  replaceHeaders(given) {
    this.headers = [];
    this.#takeHeaders(given);
  }

  /** @param {HeaderList} given */
  #takeHeaders(given) {
    for (let index = 0; index < given.length; index += STRIDE) {
      this.#takeHeader(given[index], given[index + 1], given[index + 2]);
    }
  }

  /** @type {(given: HeaderList, key: string, value: string) => void} */
  #addDefault(given, key, value) {
    if (!hasHeader(given, key)) this.headers.push(key, key, value);
  }

  /** @type {(key: string, name: string, value: string) => void} */
  #takeHeader(key, name, value) {
    if (UNSUPPORTED.includes(key)) throw new TypeError(`invalid ${key} header`);
    if (key === 'content-length') {
      const length = /^\d+$/.test(value) ? Number(value) : Number.NaN;
      if (this.body !== null && (this.length < 0 ? Number.isNaN(length) : length !== this.length)) {
        throw new TypeError('The body does not match its Content-Length header');
      }
      if (this.body !== null) this.length = length;
    } else if (key !== 'host') {
      if (key === 'connection') this.closesConnection = value.toLowerCase() === 'close';
      this.headers.push(key, name, value);
    }
  }

  /** @type {(status: number, reason: string, fields: string | HeaderList) => void} */
  receiveHead(status, reason, fields) {
    this.hasResponse = true;
    this.trace?.onHead(status, reason, fields);
    this.#traveller.onResponse(this, status, reason, fields);
  }

  receiveEnd() {
    this.tap = null;
    this.trace?.onEnd();
    this.inflow.end();
    this.#traveller.onOver(this, undefined);
  }

  /** @param {unknown} cause */
  fail(cause) {
    this.tap = null;
    const error = new TypeError(this.hasResponse ? 'terminated' : 'fetch failed', { cause });
    this.trace?.onFailure(cause);
    this.inflow.fail(error);
    this.#traveller.onOver(this, error);
  }

  /** @param {Uint8Array} start */
  gather(start) {
    return this.tap?.gather?.(start) ?? false;
  }

  pause() {
    this.tap?.pause();
  }

  resume() {
    this.tap?.resume();
  }

  /** @param {unknown} reason */
  cancel(reason) {
    const { tap } = this;
    this.tap = null;
    tap?.cancel(reason);
    this.trace?.onFailure(reason ?? new AbortError());
    this.#traveller.onOver(this, undefined);
  }
}

// What the connections of node:http and of `serve` have in common: time-outs and refusals.

import * as native from 'native:http';
import { codedError } from '../errors.js';
import { clearTimeout, setInterval, setTimeout } from '../loop/timers.js';
import { BETWEEN_MESSAGES, IN_HEAD } from './head_flags.js';
import { Link } from './link.js';
import { STATUS_CODES, statusLine } from './status_codes.js';

/** @import { Socket } from './link.js' */
/** @import { ParserSettings } from './parser_settings.js' */

export const METHOD_NAMES = native.methodNames();

export const DEFAULT_TIMEOUTS = Object.freeze({
  requestTimeout: 300_000,
  headersTimeout: 60_000,
  keepAliveTimeout: 5000,
  keepAliveTimeoutBuffer: 1000,
  connectionsCheckingInterval: 30_000,
});

/** @type {Record<string, number>} */
const STATUS_BY_ERROR = {
  HPE_HEADER_OVERFLOW: 431,
  HPE_CHUNK_EXTENSIONS_OVERFLOW: 413,
  ERR_HTTP_REQUEST_TIMEOUT: 408,
};

/**
 * The whole response to a request that could not be read.
 * @param {{ code?: string }} error
 */
export function refusalFor(error) {
  const status = STATUS_BY_ERROR[error.code ?? ''] ?? 400;
  return `${statusLine(status, STATUS_CODES[status])}Connection: close\r\n\r\n`;
}

/** The open connections of a server. */
export class Roster {
  /** @type {Set<ServerLink>} */
  links = new Set();
  /** @type {any} */
  #patrol;

  /** @param {{ connectionsCheckingInterval: number, headersTimeout: number, requestTimeout: number }} limits */
  startPatrol(limits) {
    this.stopPatrol();
    this.#patrol = setInterval(() => {
      for (const link of this.links) link.checkPace(limits.headersTimeout, limits.requestTimeout);
    }, limits.connectionsCheckingInterval).unref();
  }

  stopPatrol() {
    clearTimeout(this.#patrol);
    this.#patrol = undefined;
  }

  closeIdle() {
    for (const link of this.links) link.closeIfIdle();
  }

  closeAll() {
    for (const link of this.links) link.socket.destroy();
  }
}

export class ServerLink extends Link {
  hasSeenRequest = false;
  #isOverdue = false;
  #roster;
  /** @type {any} */
  #idleTimer = null;
  #idleLimit = 0;

  /**
   * @param {Socket} socket
   * @param {ParserSettings} settings
   * @param {Roster} roster
   */
  constructor(socket, settings, roster) {
    super(socket, true, settings);
    this.#roster = roster;
    roster.links.add(this);
  }

  /** Whether a request waits for its response. */
  get isBusy() {
    return false;
  }

  closeIfIdle() {
    if (!this.isBusy && this.core.phase() === BETWEEN_MESSAGES) this.closeSoon();
  }

  /** @type {(headersTimeout: number, requestTimeout: number) => void} */
  checkPace(headersTimeout, requestTimeout) {
    const phase = this.hasSeenRequest ? this.core.phase() : IN_HEAD;
    if (phase === BETWEEN_MESSAGES || this.#isOverdue) return;
    const age = this.core.messageAge();
    const isHeadLate = phase === IN_HEAD && headersTimeout > 0 && age > headersTimeout;
    this.#isOverdue = isHeadLate || (requestTimeout > 0 && age > requestTimeout);
    if (this.#isOverdue)
      this.onParseError(codedError(Error, 'ERR_HTTP_REQUEST_TIMEOUT', 'Request timeout'));
  }

  /**
   * Calls `onIdleTimeout` once a direct connection has had nothing to do for `limit` ms. A request
   * does not touch the timer, which finds out when it fires how much longer to wait.
   * @param {number} limit
   */
  watchIdleness(limit) {
    this.#idleLimit = limit;
    this.#idleTimer ??= setTimeout(() => this.#checkIdleness(), limit).unref();
  }

  #checkIdleness() {
    this.#idleTimer = null;
    if (this.isBusy || this.isStopped) return;
    const left = this.#idleLimit - this.core.idleTime();
    if (left > 0 && this.isDirect)
      this.#idleTimer = setTimeout(() => this.#checkIdleness(), left).unref();
    else this.onIdleTimeout();
  }

  onIdleTimeout() {
    this.socket.destroy();
  }

  /** Closes the connection once all that was written has gone. */
  closeSoon() {
    if (typeof this.socket.destroySoon === 'function') this.socket.destroySoon();
    else this.socket.end();
  }

  stop() {
    this.#roster.links.delete(this);
    clearTimeout(this.#idleTimer);
    return super.stop();
  }
}

// The connections of fetch. Each carries one request at a time, and waits a little for the next.

import { commonNumber, findField } from '../http/field_block.js';
import { BETWEEN_MESSAGES, KEEP_ALIVE } from '../http/head_flags.js';
import { Link } from '../http/link.js';
import { clearInterval, setInterval } from '../loop/timers.js';
import { BodySender, isAtHand } from './body_sender.js';
import { dial, transportError } from './dial.js';
import { STRIDE } from './header_list.js';

/** @import { Socket } from '../http/link.js' */
/** @import { Trip } from './trip.js' */

const IDLE_TIMEOUT = 4000;
const LONGEST_IDLE_TIMEOUT = 600_000;
/** A connection is given up this long before the server says that it would close it. */
const IDLE_MARGIN = 1000;
const SILENCE_TIMEOUT = 300_000;
const PATROL_INTERVAL = 1000;

const KEEP_ALIVE_HEADER = commonNumber('keep-alive');
const IDEMPOTENT = ['GET', 'HEAD', 'OPTIONS', 'PUT', 'DELETE'];

/** @type {Map<string, PooledLink[]>} By origin. */
const idleLinks = new Map();
/** @type {Set<PooledLink>} */
const allLinks = new Set();
/** @type {any} */
let patrol;

function checkAllLinks() {
  for (const link of allLinks) link.checkSilence();
}

const closedByPeer = () => transportError('SocketError', 'UND_ERR_SOCKET', 'other side closed');

/** @param {Trip} trip */
function headOf({ method, url, headers, body, length }) {
  let head = `${method} ${url.pathname}${url.search} HTTP/1.1\r\nhost: ${url.host}\r\n`;
  for (let index = 0; index < headers.length; index += STRIDE) {
    head += `${headers[index + 1]}: ${headers[index + 2]}\r\n`;
  }
  if (length >= 0) return `${head}content-length: ${length}\r\n\r\n`;
  return body === null ? `${head}\r\n` : `${head}transfer-encoding: chunked\r\n\r\n`;
}

class PooledLink extends Link {
  /** @type {Trip | null} */
  #trip = null;
  /** @type {BodySender | null} */
  #sender = null;
  #origin;
  #tripCount = 0;
  #hasResponse = false;
  #isInterim = false;
  #isReusable = false;
  #isPaused = false;
  #hint = '';
  #idleTimeout = IDLE_TIMEOUT;

  /**
   * @param {Socket} socket
   * @param {string} origin
   */
  constructor(socket, origin) {
    super(socket, false, {});
    this.#origin = origin;
    this.listen('error', (/** @type {Error} */ error) => this.#lose(error));
    this.listen('close', () => this.#lose(closedByPeer()));
    this.listen('end', () => {
      if (this.#hasResponse) this.core.finish();
      this.#lose(closedByPeer());
    });
    this.goDirect();
    allLinks.add(this);
    patrol ??= setInterval(checkAllLinks, PATROL_INTERVAL).unref();
  }

  get isFresh() {
    return this.core.phase() === BETWEEN_MESSAGES && this.core.idleTime() < this.#idleTimeout;
  }

  /** @param {Trip} trip */
  carry(trip) {
    this.#trip = trip;
    trip.tap = this;
    this.#hasResponse = false;
    if (this.#tripCount++ > 0) this.socket.ref();
    const { body, length } = trip;
    if (body === null || isAtHand(body)) {
      this.send(headOf(trip), body, undefined);
      return;
    }
    this.send(headOf(trip), null, undefined);
    const sender = new BodySender(this, body);
    this.#sender = sender;
    sender.send(length < 0, length).then(
      () => {
        if (this.#sender === sender) this.#sender = null;
      },
      (error) => this.#fail(error),
    );
  }

  /** @type {(status: number, reason: string, fields: string, flags: number) => void} */
  onHead(status, reason, fields, flags) {
    const trip = this.#trip;
    if (trip === null || status === 101 || status < 100) {
      return this.#fail(transportError('SocketError', 'UND_ERR_SOCKET', 'bad response'));
    }
    this.#isInterim = status < 200;
    if (this.#isInterim) return;
    this.#hasResponse = true;
    this.#isReusable = (flags & KEEP_ALIVE) !== 0 && !trip.closesConnection;
    if (trip.method === 'HEAD') this.core.skipBody();
    this.#heed(findField(fields, KEEP_ALIVE_HEADER) ?? '');
    trip.receiveHead(status, reason, fields);
  }

  /** @param {string} hint The Keep-Alive header. */
  #heed(hint) {
    if (hint === this.#hint) return;
    this.#hint = hint;
    const seconds = /timeout=(\d+)/.exec(hint)?.[1];
    const allowed = seconds === undefined ? IDLE_TIMEOUT : Number(seconds) * 1000 - IDLE_MARGIN;
    this.#idleTimeout = Math.min(allowed, LONGEST_IDLE_TIMEOUT);
  }

  /** @param {ArrayBuffer} bytes */
  onBody(bytes) {
    this.#trip?.inflow.write(new Uint8Array(bytes));
  }

  onEnd() {
    const trip = this.#trip;
    if (this.#isInterim || trip === null) return;
    this.#trip = null;
    this.resume();
    if (this.#isReusable && this.#sender === null && this.socket.writableLength === 0) {
      this.socket.unref();
      const idle = idleLinks.get(this.#origin);
      if (idle === undefined) idleLinks.set(this.#origin, [this]);
      else idle.push(this);
    } else {
      this.cancel(undefined);
    }
    trip.receiveEnd();
  }

  /** @param {Error & { code?: string }} error */
  onParseError(error) {
    this.#fail(error.code === 'HPE_INVALID_EOF_STATE' ? closedByPeer() : error);
  }

  pause() {
    this.#isPaused = true;
    this.socket.pause();
  }

  resume() {
    if (!this.#isPaused) return;
    this.#isPaused = false;
    this.socket.resume();
  }

  /** @param {unknown} reason */
  cancel(reason) {
    if (this.isStopped) return;
    this.#trip = null;
    this.#sender?.cancel(reason);
    this.stop();
    this.socket.destroy();

    const idle = idleLinks.get(this.#origin) ?? [];
    if (idle.includes(this)) idle.splice(idle.indexOf(this), 1);
    if (idle.length === 0) idleLinks.delete(this.#origin);
    allLinks.delete(this);
    if (allLinks.size > 0) return;
    clearInterval(patrol);
    patrol = undefined;
  }

  /** @param {unknown} error */
  #fail(error) {
    const trip = this.#trip;
    this.cancel(error);
    trip?.fail(error);
  }

  /**
   * A server may close a waiting connection just as a request sets out on it.
   * @param {Error} error
   */
  #lose(error) {
    const trip = this.#trip;
    const wasStale =
      this.#tripCount > 1 && !this.#hasResponse && this.core.phase() === BETWEEN_MESSAGES;
    const canRepeat =
      trip !== null &&
      IDEMPOTENT.includes(trip.method) &&
      (trip.body === null || isAtHand(trip.body));
    if (!wasStale || !canRepeat) return this.#fail(error);
    this.cancel(error);
    connectFor(trip, this.#origin);
  }

  checkSilence() {
    if (this.#trip === null) {
      if (!this.isFresh) this.cancel(undefined);
    } else if (!this.#isPaused && this.core.idleTime() > SILENCE_TIMEOUT) {
      const part = this.#hasResponse ? 'Body' : 'Headers';
      this.#fail(
        transportError(
          `${part}TimeoutError`,
          `UND_ERR_${part.toUpperCase()}_TIMEOUT`,
          `${part} Timeout Error`,
        ),
      );
    }
  }
}

/** @type {(trip: Trip, origin: string) => void} */
function connectFor(trip, origin) {
  const cancel = dial(trip.url, (error, socket) => {
    if (error) trip.fail(error);
    else new PooledLink(socket, origin).carry(trip);
  });
  trip.tap = { pause() {}, resume() {}, cancel };
}

/** @param {Trip} trip */
export function sendPooled(trip) {
  const origin = trip.url.origin;
  const idle = idleLinks.get(origin);
  for (let link = idle?.pop(); link !== undefined; link = idle?.pop()) {
    if (link.isFresh) return link.carry(trip);
    link.cancel(undefined);
  }
  connectFor(trip, origin);
}

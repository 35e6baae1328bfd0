import { defineInterface } from '../web_interface.js';
import defer * as blobs from '../blob/globals.js';
import { Buffer } from '../buffer/globals.js';
import { DOMException } from '../events/dom_exception.js';
import { defineEventHandler } from '../events/event_target.js';
import { Event, EventTarget } from '../events/globals.js';
import defer * as dialing from '../fetch/dial.js';
import defer * as headerLists from '../fetch/headers.js';
import { isObject, requireArguments, toUsvString } from '../fetch/web_idl.js';
import { isToken } from '../http/syntax.js';
import { nextTick } from '../loop/ticks.js';
import defer * as messaging from '../messaging/globals.js';
import { URL } from '../url/globals.js';
import defer * as types from '../util/types.js';
import { CloseEvent, ErrorEvent } from './events.js';
import defer * as handshakes from './handshake.js';
import defer * as sessions from './session.js';

/** @import { Socket } from '../http/link.js' */
/** @import { Agreement, Offer } from './handshake.js' */
/** @import { Closure, Session } from './session.js' */

const STATES = { CONNECTING: 0, OPEN: 1, CLOSING: 2, CLOSED: 3 };
const { CONNECTING, OPEN, CLOSING, CLOSED } = STATES;
const ABNORMAL_CLOSURE = 1006;
const MAX_REASON_BYTES = 123;

/** @type {(address: unknown, options: any) => Offer} */
function makeOffer(address, options) {
  const url = URL.parse(`${address}`);
  if (url === null) throw new DOMException(`Invalid URL: ${address}`, 'SyntaxError');
  url.protocol = url.protocol.replace(/^http/, 'ws');
  if (url.protocol !== 'ws:' && url.protocol !== 'wss:')
    throw new DOMException('expected a ws: or wss: url', 'SyntaxError');
  if (url.href.includes('#'))
    throw new DOMException('a WebSocket URL has no fragment', 'SyntaxError');

  const { protocols: given = [], headers } =
    isObject(options) && !(Symbol.iterator in options)
      ? options
      : { protocols: options, headers: undefined };
  const protocols = (isObject(given) ? [.../** @type {any} */ (given)] : [given]).map(String);
  if (
    !protocols.every(isToken) ||
    new Set(protocols.map((each) => each.toLowerCase())).size < protocols.length
  ) {
    throw new DOMException('Invalid Sec-WebSocket-Protocol value', 'SyntaxError');
  }
  const list = headers ? headerLists.toHeaderList(headers) : [];
  if (url.username !== '' || url.password !== '') {
    const credentials = Buffer.from(decodeURIComponent(`${url.username}:${url.password}`));
    list.push('authorization', 'authorization', `Basic ${credentials.toString('base64')}`);
  }
  return { url, protocols, headers: list };
}

/** @param {any} data */
function toPayload(data) {
  if (typeof data === 'string') return data;
  if (ArrayBuffer.isView(data))
    return new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
  if (types.isAnyArrayBuffer(data)) return new Uint8Array(data);
  return data instanceof blobs.Blob ? data : `${data}`;
}

export class WebSocket extends EventTarget {
  #state = CONNECTING;
  #url;
  #protocol = '';
  #extensions = '';
  #binaryType = 'blob';
  #unsentBytes = 0;
  /** @type {Session | null} */
  #session = null;
  /** @type {() => void} */
  #giveUp = () => {};

  /**
   * @param {unknown} url
   * @param {unknown} [protocols] Or `{ protocols, headers }`.
   */
  constructor(url, protocols = undefined) {
    requireArguments(arguments.length, 1, 'WebSocket constructor');
    super();
    const offer = makeOffer(url, protocols);
    this.#url = offer.url;
    try {
      this.#giveUp = dialing.dial(offer.url, (error, socket) => {
        if (error) this.#onClosed(error);
        else this.#greet(socket, offer);
      });
    } catch (error) {
      nextTick(() => this.#onClosed(/** @type {Error} */ (error)));
    }
  }

  /** @type {(socket: Socket, offer: Offer) => void} */
  #greet(socket, offer) {
    const handshake = new handshakes.Handshake(socket, offer, (outcome) => {
      if (!(outcome instanceof Error)) return this.#open(socket, outcome);
      socket.destroy();
      this.#onClosed(outcome);
    });
    this.#giveUp = () => {
      handshake.stop();
      socket.destroy();
    };
  }

  /** @type {(socket: Socket, agreement: Agreement) => void} */
  #open(socket, { protocol, extensions, rest }) {
    this.#protocol = protocol;
    this.#extensions = extensions;
    this.#state = OPEN;
    if (rest.length > 0) socket.unshift(rest);
    this.#session = new sessions.Session(socket, extensions !== '', {
      onMessage: (data) => this.#onMessage(data),
      onClosing: () => {
        this.#state = Math.max(this.#state, CLOSING);
      },
      onClosed: (outcome) => this.#onClosed(outcome),
    });
    this.dispatchEvent(new Event('open'));
  }

  /** @param {string | Uint8Array} payload */
  #onMessage(payload) {
    if (this.#state !== OPEN) return;
    /** @type {unknown} */
    let data = payload;
    if (typeof payload !== 'string') {
      data =
        this.#binaryType === 'blob' ? new blobs.Blob([payload]) : new Uint8Array(payload).buffer;
    }
    this.dispatchEvent(new messaging.MessageEvent('message', { data, origin: this.#url.origin }));
  }

  /** @param {Closure | Error} outcome */
  #onClosed(outcome) {
    if (this.#state === CLOSED) return;
    this.#state = CLOSED;
    if (outcome instanceof Error) {
      this.dispatchEvent(new ErrorEvent('error', { error: outcome, message: outcome.message }));
      this.dispatchEvent(new CloseEvent('close', { code: ABNORMAL_CLOSURE }));
    } else {
      this.dispatchEvent(new CloseEvent('close', { ...outcome, wasClean: true }));
    }
  }

  /** @param {unknown} data */
  send(data) {
    requireArguments(arguments.length, 1, 'WebSocket.send');
    if (this.#state === CONNECTING)
      throw new DOMException('Sent before connected.', 'InvalidStateError');
    const payload = toPayload(data);
    const size =
      typeof payload === 'string' || payload instanceof Uint8Array
        ? Buffer.byteLength(payload)
        : payload.size;
    if (this.#state === OPEN) this.#session?.send(payload, size);
    else this.#unsentBytes += size;
  }

  /** @type {(code?: number, reason?: string) => void} */
  close(code = undefined, reason = '') {
    const status = code === undefined ? undefined : Math.round(code);
    if (status !== undefined && status !== 1000 && !(status >= 3000 && status <= 4999)) {
      throw new DOMException('invalid code', 'InvalidAccessError');
    }
    const text = toUsvString(reason);
    if (Buffer.byteLength(text) > MAX_REASON_BYTES) {
      throw new DOMException(
        `The reason must be at most ${MAX_REASON_BYTES} bytes long`,
        'SyntaxError',
      );
    }
    if (this.#state >= CLOSING) return;
    this.#state = CLOSING;
    if (this.#session !== null)
      return this.#session.close(status ?? (text === '' ? undefined : 1000), text);
    this.#giveUp();
    nextTick(() =>
      this.#onClosed(new Error('The connection was closed before it was established')),
    );
  }

  get url() {
    return this.#url.href;
  }

  get readyState() {
    return this.#state;
  }

  get bufferedAmount() {
    return this.#unsentBytes + (this.#session?.bufferedAmount ?? 0);
  }

  get protocol() {
    return this.#protocol;
  }

  get extensions() {
    return this.#extensions;
  }

  get binaryType() {
    return this.#binaryType;
  }

  set binaryType(type) {
    if (type === 'blob' || type === 'arraybuffer') this.#binaryType = type;
  }
}
for (const type of ['open', 'message', 'error', 'close'])
  defineEventHandler(WebSocket.prototype, type);
defineInterface(WebSocket);
for (const [name, value] of Object.entries(STATES)) {
  for (const holder of [WebSocket, WebSocket.prototype])
    Object.defineProperty(holder, name, { value, enumerable: true });
}

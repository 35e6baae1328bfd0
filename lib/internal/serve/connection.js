// One connection of `serve`. It answers one request at a time, and reads no further than the next.

import { BodySender, isAtHand, sizeOf } from '../fetch/body_sender.js';
import { getHeader } from '../fetch/header_list.js';
import { Inflow } from '../fetch/inflow.js';
import { requestAround } from '../fetch/request.js';
import { Response, responseStateOf } from '../fetch/response.js';
import { connectionReset } from '../http/errors.js';
import { commonNumber, findField } from '../http/field_block.js';
import { COMPLETE, HAS_EXPECT, isVersion11, KEEP_ALIVE } from '../http/head_flags.js';
import { METHOD_NAMES, refusalFor, ServerLink } from '../http/server_link.js';
import { statusForbidsBody } from '../http/status_codes.js';
import { nextTick } from '../loop/ticks.js';
import defer * as consoles from '../console/global.js';
import defer * as urls from '../url/globals.js';
import { responseHead } from './response_head.js';
import { ServedRequest } from './served_request.js';

/** @import { Body } from '../fetch/body_sender.js' */
/** @import { ResponseState } from '../fetch/response.js' */
/** @import { Socket } from '../http/link.js' */
/** @import { Roster } from '../http/server_link.js' */

/**
 * @typedef {object} Service What the connections of a server share.
 * @property {(request: unknown, client: object) => unknown} fetch
 * @property {((error: unknown) => unknown) | undefined} onError
 * @property {string} scheme
 * @property {number | undefined} maxHeaderSize
 * @property {number} keepAliveTimeout
 * @property {Roster} roster
 * @property {boolean} isClosing
 */

const HOST = commonNumber('host');
const NOT_IN_A_HOST = /[/?#@\\\s]/;

/** @param {unknown} error */
const report = (error) => consoles.console.error(error);

/** The second argument of a handler. */
class Client {
  #socket;

  /** @param {Socket} socket */
  constructor(socket) {
    this.#socket = socket;
  }

  get remoteAddress() {
    return this.#socket.remoteAddress;
  }

  get remotePort() {
    return this.#socket.remotePort;
  }
}

export class ServeConnection extends ServerLink {
  /** @type {ServedRequest | null} The request that is being answered. */
  #request = null;
  #flags = 0;
  /** @type {[number, string, string, number] | null} A head that came before its turn. */
  #nextHead = null;
  /** @type {Inflow | null} The body that is being read. */
  #inflow = null;
  /** @type {BodySender | null} */
  #sender = null;
  #isResponding = false;
  #isLast = false;
  #host = '';
  #origin = '';
  #service;
  #client;

  /**
   * @param {Socket} socket
   * @param {Service} service
   */
  constructor(socket, service) {
    super(socket, service, service.roster);
    this.#service = service;
    this.#client = new Client(socket);
    socket.on('error', () => {});
    this.listen('close', () => this.#onClose());
    this.goDirect();
  }

  get isBusy() {
    return this.#request !== null || this.#nextHead !== null;
  }

  /** @type {(method: number, target: string, fields: string, flags: number) => void} */
  onHead(method, target, fields, flags) {
    this.hasSeenRequest = true;
    if (this.#request !== null || this.#isLast) {
      this.#nextHead = [method, target, fields, flags];
      this.core.hold();
      this.socket.pause();
      return;
    }
    const request = this.#requestFor(target, findField(fields, HOST), flags);
    if (request === null) return this.onParseError({});
    request.method = METHOD_NAMES[method];
    request.block = fields;
    this.#request = request;
    this.#flags = flags;
    if (!(flags & COMPLETE)) this.#expectBody(request, flags);

    try {
      const { fetch } = this.#service;
      this.#accept(fetch(requestAround(request), this.#client), false);
    } catch (error) {
      this.#recover(error, false);
    }
  }

  /**
   * Null if the target and the host make no URL.
   * @type {(target: string, host: string | undefined, flags: number) => ServedRequest | null}
   */
  #requestFor(target, host, flags) {
    if (target[0] !== '/' && target !== '*') {
      const url = /^https?:\/\//i.test(target) ? urls.URL.parse(target) : null;
      return (
        url && new ServedRequest(`${this.#service.scheme}://${url.host}`, url.pathname + url.search)
      );
    }
    const name = host ?? (isVersion11(flags) ? '' : 'localhost');
    if (name !== this.#host) {
      const url = NOT_IN_A_HOST.test(name)
        ? null
        : urls.URL.parse(`${this.#service.scheme}://${name}`);
      this.#host = name;
      this.#origin = url?.origin ?? '';
    }
    return this.#origin === ''
      ? null
      : new ServedRequest(this.#origin, target === '*' ? '/*' : target);
  }

  /** @type {(request: ServedRequest, flags: number) => void} */
  #expectBody(request, flags) {
    if (flags & HAS_EXPECT && isVersion11(flags))
      this.send('HTTP/1.1 100 Continue\r\n\r\n', null, undefined);
    if (request.method === 'GET' || request.method === 'HEAD') return;
    const resume = () => this.#nextHead === null && this.socket.isPaused() && this.socket.resume();
    const pause = () => {
      this.socket.pause();
      if (this.#request === null) this.#dropUnreadBody();
    };
    request.source = this.#inflow = new Inflow({
      pause,
      resume,
      cancel: resume,
      gather: (start) => this.gather(start),
    });
  }

  /** A large body that nobody reads after the response must not block the next request. */
  #dropUnreadBody() {
    if (this.#inflow === null || this.#inflow.isBeingRead || !this.socket.isPaused()) return;
    this.#inflow.fail(
      new TypeError('The body was discarded, as the response was sent before it was read'),
    );
    this.socket.resume();
  }

  /** @param {ArrayBuffer} bytes */
  onBody(bytes) {
    this.#inflow?.write(new Uint8Array(bytes));
  }

  onEnd() {
    const inflow = this.#inflow;
    this.#inflow = null;
    inflow?.resume();
    inflow?.end();
    if (this.#request === null && this.#service.isClosing) this.closeSoon();
  }

  /** @type {(result: any, isRecovering: boolean) => void} */
  #accept(result, isRecovering) {
    const response = responseStateOf(result);
    if (response !== undefined) {
      this.#respond(response);
    } else if (typeof result?.then === 'function') {
      this.#await(result, isRecovering);
    } else if (result?.[Symbol.toStringTag] === 'Response' && !isRecovering) {
      this.#accept(new Response(result.body, result), true);
    } else {
      throw new TypeError('The handler must return a Response');
    }
  }

  /** @type {(promise: PromiseLike<unknown>, isRecovering: boolean) => Promise<void>} */
  async #await(promise, isRecovering) {
    try {
      this.#accept(await promise, isRecovering);
    } catch (error) {
      this.#recover(error, isRecovering);
    }
  }

  /** @type {(error: unknown, isRecovering: boolean) => void} */
  #recover(error, isRecovering) {
    const { onError } = this.#service;
    if (onError !== undefined && !isRecovering) {
      this.#await((async () => onError(error))(), true);
      return;
    }
    if (!this.isStopped) report(error);
    this.#accept(new Response('Internal Server Error', { status: 500 }), true);
  }

  /** @param {ResponseState} response */
  #respond(response) {
    if (response.status === 0) throw new TypeError('A network error cannot be sent as a response');
    const body = response.takeBody() ?? '';
    const request = this.#request;
    if (request === null)
      return void (isAtHand(body) || new BodySender(this, body).cancel(connectionReset('aborted')));

    const flags = this.#flags;
    const isBodiless = statusForbidsBody(response.status);
    const isHeadOnly = isBodiless || request.method === 'HEAD';
    const length =
      isHeadOnly && !response.hasBody ? declaredLength(response) : lengthOf(body, response);
    const isChunked = length < 0 && !isHeadOnly && isVersion11(flags);
    this.#isLast =
      !(flags & KEEP_ALIVE) ||
      this.#service.isClosing ||
      (length < 0 && !isHeadOnly && !isChunked) ||
      asksToClose(response);

    let head = responseHead(response);
    if (this.#isLast) head += 'connection: close\r\n';
    else if (!isVersion11(flags)) head += 'connection: keep-alive\r\n';
    if (length >= 0 && !isBodiless) head += `content-length: ${length}\r\n\r\n`;
    else head += isChunked ? 'transfer-encoding: chunked\r\n\r\n' : '\r\n';

    this.#isResponding = true;
    if (!isHeadOnly && !isAtHand(body)) return this.#stream(head, body, isChunked, length);
    if (!isAtHand(body)) new BodySender(this, body).cancel(undefined);
    if (this.send(head, isHeadOnly || !isAtHand(body) ? null : body, undefined)) this.#conclude();
    else this.whenSent((error) => error || this.#conclude());
  }

  /** @type {(head: string, body: Body, isChunked: boolean, length: number) => void} */
  #stream(head, body, isChunked, length) {
    this.#sender = new BodySender(this, body);
    this.send(head, null, undefined);
    this.#sender.send(isChunked, length).then(
      () => this.#conclude(),
      (error) => {
        if (!this.socket.destroyed) report(error);
        this.socket.destroy();
      },
    );
  }

  #conclude() {
    if (this.isStopped) return;
    this.#request = this.#sender = null;
    this.#isResponding = false;
    this.#dropUnreadBody();
    if (this.#isLast || (this.#service.isClosing && this.#inflow === null)) this.closeSoon();
    else if (this.#nextHead !== null) nextTick(() => this.#takeNextHead());
    else if (this.#service.keepAliveTimeout > 0) this.watchIdleness(this.#service.keepAliveTimeout);
  }

  #takeNextHead() {
    const head = this.#nextHead;
    if (head === null || this.isStopped) return;
    this.#nextHead = null;
    this.socket.resume();
    this.onHead(...head);
    this.core.release();
  }

  /** @param {{ code?: string }} error */
  onParseError(error) {
    this.core.stop();
    this.isDirect = false;
    // A response to an earlier, sound request still goes out.
    this.#flags &= ~KEEP_ALIVE;
    this.#isLast = true;
    if (this.#request !== null && this.#inflow === null) return void this.socket.pause();
    if (!this.#isResponding && this.socket.writable) this.socket.write(refusalFor(error), 'latin1');
    this.socket.destroy();
  }

  #onClose() {
    const request = this.#request;
    this.stop();
    this.#request = null;
    if (request === null && this.#inflow === null) return;
    const error = connectionReset('aborted');
    this.#inflow?.fail(error);
    this.#sender?.cancel(error);
    request?.abandon();
  }
}

/**
 * What the Content-Length header says, or -1.
 * @param {ResponseState} response
 */
function declaredLength(response) {
  const text = response.wasDecoded ? null : getHeader(response.headerList(), 'content-length');
  return text !== null && /^\d{1,15}$/.test(text) ? Number(text) : -1;
}

/** @type {(body: Body, response: ResponseState) => number} */
function lengthOf(body, response) {
  const size = sizeOf(body);
  return size >= 0 ? size : declaredLength(response);
}

/** @param {ResponseState} response */
function asksToClose({ list, type }) {
  return (
    list !== null && type === 'default' && getHeader(list, 'connection')?.toLowerCase() === 'close'
  );
}

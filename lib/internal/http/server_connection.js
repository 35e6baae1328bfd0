// One connection of a node:http server: its requests, and their responses in order.

import { Buffer } from '../buffer/globals.js';
import { codedError } from '../errors.js';
import { nextTick } from '../loop/ticks.js';
import { Queue } from '../queue.js';
import { serverRequestStart, serverResponseFinish } from './channels.js';
import { connectionReset } from './errors.js';
import {
  BETWEEN_MESSAGES,
  COMPLETE,
  HAS_EXPECT,
  HAS_HOST,
  isVersion11,
  KEEP_ALIVE,
} from './head_flags.js';
import { isUnobserved, receiveBody, receiveEnd, receiveHead, retire } from './incoming_message.js';
import { kOutbox } from './outgoing_headers.js';
import { announceClose } from './outgoing_message.js';
import { METHOD_NAMES, refusalFor, ServerLink } from './server_link.js';
import { giveSocket } from './server_response.js';

/** @import { ParseError, Socket } from './link.js' */
/** @import { Outbox } from './outbox.js' */
/** @import { Roster } from './server_link.js' */

/**
 * @typedef {object} ServerSetup What a server's options fix for good.
 * @property {any} IncomingMessage
 * @property {any} ServerResponse
 * @property {Set<string> | null} uniqueKeys
 * @property {boolean} optimizeEmptyRequests
 * @property {Roster} roster
 */

const EXPECTS_CONTINUE = /(?:^|\W)100-continue(?:$|\W)/i;

function refuseEncoding() {
  const message = 'Changing the socket encoding is not allowed per RFC7230 Section 3.';
  throw codedError(Error, 'ERR_HTTP_SOCKET_ENCODING', message);
}

/** @param {any} request */
const hasReader = (request) => request._consuming || request.readableDidRead;

/** @type {(request: any, response: any) => void} */
function closeExchange(request, response) {
  announceClose(response);
  if (hasReader(request) || request.destroyed) return;
  if (request.complete && isUnobserved(request) && request.readableLength === 0) retire(request);
  else request._dump();
}

export class ServerConnection extends ServerLink {
  /** @type {any} The request that is being read. */
  incoming = null;
  isHeld = false;
  /** @type {Outbox | null} The response that has the socket. */
  #current = null;
  /** @type {Queue<Outbox> | null} Those that wait for it. */
  #waiting = null;
  #waitingBytes = 0;
  #requestCount = 0;
  #hasKeepAliveTimeout = false;
  #hasPeerEnded = false;
  #hasFailed = false;
  #setup;

  /**
   * @param {any} server
   * @param {Socket} socket
   * @param {ServerSetup} setup
   */
  constructor(server, socket, setup) {
    super(socket, server, setup.roster);
    this.server = server;
    this.#setup = setup;
    this.responseOptions = {
      highWaterMark: socket.writableHighWaterMark,
      rejectNonStandardBodyWrites: server.rejectNonStandardBodyWrites,
    };
    socket.server = server;
    socket.parser = this;
    socket._httpMessage = null;
    socket.setEncoding = refuseEncoding;
    if (server.timeout) socket.setTimeout?.(server.timeout);
    this.listen('error', (/** @type {ParseError} */ error) => {
      if (!this.#hasFailed) this.onParseError(error);
    });
    this.listen('end', () => this.#onPeerEnd());
    this.listen('close', () => this.#onClose());
    this.listen('drain', () => this.#onDrain());
    this.listen('timeout', () => this.#onTimeout());
    this.goDirect();
  }

  get isBusy() {
    return this.#current !== null;
  }

  closeIfIdle() {
    if (!this.hasSeenRequest || this.incoming !== null || this.core.phase() !== BETWEEN_MESSAGES)
      return;
    const current = this.#current;
    if (current === null) this.socket.destroy();
    else if (current.message.finished && !this.#waiting?.length) current.isLast = true;
  }

  /** @type {(method: number, url: string, fields: string, flags: number) => void} */
  onHead(method, url, fields, flags) {
    const { server, socket } = this;
    this.hasSeenRequest = true;
    if (this.#hasKeepAliveTimeout) {
      this.#hasKeepAliveTimeout = false;
      socket.setTimeout(server.timeout || 0);
    }

    const request = new this.#setup.IncomingMessage(socket);
    receiveHead(request, fields, flags);
    request.url = url;
    request.method = METHOD_NAMES[method];
    if (server.joinDuplicateHeaders) request.joinDuplicateHeaders = true;
    if (request.upgrade) {
      request.upgrade =
        request.method === 'CONNECT' || Boolean(server.shouldUpgradeCallback(request));
      if (request.upgrade) return this.#upgrade(request);
    }

    const isComplete = (flags & COMPLETE) !== 0;
    this.incoming = request;
    const response = this.#makeResponse(request, flags);
    if (
      isComplete &&
      this.#setup.optimizeEmptyRequests &&
      request.headers['content-length'] === undefined
    ) {
      request.complete = true;
      retire(request);
    }
    try {
      this.#dispatch(request, response, flags);
    } finally {
      if (isComplete) this.onEnd('');
    }
    if (this.#waiting !== null && this.#isBackedUp) this.#hold();
  }

  /** @type {(request: any, flags: number) => any} */
  #makeResponse(request, flags) {
    const { server, socket } = this;
    const response = new this.#setup.ServerResponse(request, this.responseOptions);
    response.shouldKeepAlive = (flags & KEEP_ALIVE) !== 0;
    /** @type {Outbox} */
    const outbox = response[kOutbox];
    outbox.carrier = this;
    outbox.request = request;
    outbox.isLenient = this.leniency !== 0;
    outbox.uniqueKeys = this.#setup.uniqueKeys;
    outbox.keepAliveTimeout = server.keepAliveTimeout;
    if (serverRequestStart.hasSubscribers)
      serverRequestStart.publish({ request, response, socket, server });

    if (this.#current === null) {
      this.#current = outbox;
      giveSocket(response, socket);
    } else {
      this.#waiting ??= new Queue();
      this.#waiting.push(outbox);
    }
    return response;
  }

  /** @type {(request: any, response: any, flags: number) => void} */
  #dispatch(request, response, flags) {
    const { server } = this;
    if (!isVersion11(flags)) {
      server.emit('request', request, response);
    } else if (!(flags & HAS_HOST) && server.requireHostHeader) {
      response.writeHead(400, ['Connection', 'close']).end();
    } else if (server.maxRequestsPerSocket > 0 && !this.#fitsQuota(response[kOutbox])) {
      server.emit('dropRequest', request, this.socket);
      response.writeHead(503).end();
    } else if (!(flags & HAS_EXPECT)) {
      server.emit('request', request, response);
    } else if (EXPECTS_CONTINUE.test(request.headers.expect)) {
      response._expect_continue = true;
      if (server.emit('checkContinue', request, response)) return;
      response.writeContinue();
      server.emit('request', request, response);
    } else if (!server.emit('checkExpectation', request, response)) {
      response.writeHead(417).end();
    }
  }

  /** @param {Outbox} outbox */
  #fitsQuota(outbox) {
    outbox.quota = this.server.maxRequestsPerSocket;
    outbox.usesUpQuota = ++this.#requestCount >= outbox.quota;
    return this.#requestCount <= outbox.quota;
  }

  /** @param {any} request */
  #upgrade(request) {
    const { server, socket } = this;
    const rest = this.handOver();
    delete socket.setEncoding;
    receiveEnd(request, '');
    const event = request.method === 'CONNECT' ? 'connect' : 'upgrade';
    if (!server.emit(event, request, socket, rest)) socket.destroy();
  }

  /** @param {ArrayBuffer} bytes */
  onBody(bytes) {
    receiveBody(this.incoming, Buffer.from(bytes), this.socket);
  }

  /** @param {string} trailers */
  onEnd(trailers) {
    const request = this.incoming;
    this.incoming = null;
    if (!request.complete) receiveEnd(request, trailers);
    if (
      !this.isHeld &&
      this.socket._readableState?.flowing === false &&
      request.readableLength > 0
    ) {
      this.socket.resume();
    }
  }

  /** @param {Outbox} outbox */
  onSent(outbox) {
    const { socket, server } = this;
    const { message: response, request } = outbox;
    if (serverResponseFinish.hasSubscribers)
      serverResponseFinish.publish({ request, response, socket, server });
    if (outbox !== this.#current) return void outbox.announceFinish();

    if (!isUnobserved(request) && !hasReader(request)) request._dump();
    const next = this.#waiting?.length ? this.#waiting.shift() : null;
    this.#current = next;
    socket._httpMessage = outbox.socket = null;
    if (outbox.isLast || (next === null && this.#hasPeerEnded)) this.closeSoon();
    else if (next === null) this.#awaitNextRequest();
    else giveSocket(next.message, socket);
    if (this.isHeld) this.#reconsiderHold();

    if (response._eventsCount === 0 && request._eventsCount === 0 && outbox.endCallbacks === null) {
      outbox.announceFinish();
      closeExchange(request, response);
    } else {
      nextTick(closeExchange, request, response);
      outbox.announceFinish();
    }
  }

  #awaitNextRequest() {
    const { socket } = this;
    const { keepAliveTimeout, keepAliveTimeoutBuffer: buffer } = this.server;
    if (!keepAliveTimeout || this.isStopped) return;
    const limit = keepAliveTimeout + (Number.isFinite(buffer) && buffer >= 0 ? buffer : 1000);
    if (this.isDirect && !socket.timeout) {
      this.watchIdleness(limit);
    } else if (typeof socket.setTimeout === 'function') {
      socket.setTimeout(limit);
      this.#hasKeepAliveTimeout = true;
    }
  }

  get #isBackedUp() {
    return (
      this.#waitingBytes >= this.responseOptions.highWaterMark || this.socket.writableNeedDrain
    );
  }

  /** A peer that sends requests and does not read their responses gets no more attention. */
  #hold() {
    if (this.incoming !== null || this.isStopped) return;
    this.isHeld = true;
    this.core.hold();
    this.socket.pause();
  }

  #reconsiderHold() {
    if (!this.isHeld || (this.#isBackedUp && this.#current !== null)) return;
    this.isHeld = false;
    nextTick(() => {
      if (this.isHeld || this.isStopped) return;
      this.socket.resume();
      this.core.release();
    });
  }

  /** @param {number} change */
  onQueued(change) {
    this.#waitingBytes += change;
    if (change < 0) this.#reconsiderHold();
  }

  #onDrain() {
    this.#reconsiderHold();
    this.#current?.announceDrain();
  }

  onIdleTimeout() {
    this.socket.emit('timeout');
  }

  #onTimeout() {
    const { socket } = this;
    const heardByRequest = this.incoming?.emit('timeout', socket);
    const heardByResponse = this.#current?.message.emit('timeout', socket);
    if (!this.server.emit('timeout', socket) && !heardByRequest && !heardByResponse)
      socket.destroy();
  }

  /** @param {ParseError} error Or an error of the socket. */
  onParseError(error) {
    const { socket } = this;
    this.#hasFailed = true;
    if (this.server.emit('clientError', error, socket)) return;
    if (socket.writable && !this.#current?.message._headerSent)
      socket.write(refusalFor(error), 'latin1');
    socket.destroy(error);
  }

  #onPeerEnd() {
    this.core.finish();
    if (this.socket.destroyed) return;
    this.#hasPeerEnded = true;
    if (!this.server.httpAllowHalfOpen || this.#current === null) this.socket.end();
  }

  #onClose() {
    this.stop();
    this.socket.on('error', () => {});
    const unanswered = [this.#current ?? [], this.#waiting?.takeAll() ?? []].flat();
    for (const { request } of unanswered) request.destroy(connectionReset('aborted'));
    for (const { message } of unanswered) announceClose(message);
  }

  stop() {
    this.socket.parser = null;
    return super.stop();
  }
}

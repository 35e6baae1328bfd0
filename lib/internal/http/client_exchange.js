// One node:http request on its socket, until the socket goes back to the agent or closes.

import { getAsyncContext, setAsyncContext } from '../async_context.js';
import { Buffer } from '../buffer/globals.js';
import { nextTick } from '../loop/ticks.js';
import { clientRequestError, clientResponseFinish } from './channels.js';
import { connectionReset } from './errors.js';
import { KEEP_ALIVE } from './head_flags.js';
import { IncomingMessage, receiveBody, receiveEnd, receiveHead } from './incoming_message.js';
import { Link } from './link.js';
import { kOutbox } from './outgoing_headers.js';
import { announceClose } from './outgoing_message.js';

/** What an 'information' event tells of a 1xx response. */
const INFORMATION_FIELDS = [
  'statusCode',
  'statusMessage',
  'httpVersion',
  'httpVersionMajor',
  'httpVersionMinor',
  'headers',
  'rawHeaders',
];

/** @import { ParseError, Socket } from './link.js' */

/** @type {(request: any, error: Error) => void} */
export function reportError(request, error) {
  if (clientRequestError.hasSubscribers) clientRequestError.publish({ request, error });
  request.emit('error', error);
}

/** @type {(block: string, count: number) => string} */
const firstFields = (block, count) =>
  block
    .match(/.[^\n]*\n/gs)
    ?.slice(0, count)
    .join('') ?? '';

export class ClientExchange extends Link {
  /** @type {any} */
  #response = null;
  #request;
  #context;
  #hasFailed = false;
  #hasTimedOut = false;
  #isInterim = false;

  /**
   * @param {any} request
   * @param {Socket} socket
   * @param {unknown} context The async context that the request was made in.
   */
  constructor(request, socket, context) {
    super(socket, false, request);
    this.#request = request;
    this.#context = context;
  }

  start() {
    const { socket } = this;
    const request = this.#request;
    const outbox = request[kOutbox];
    socket.parser = request.parser = outbox.carrier = this;
    socket._httpMessage = request;
    outbox.setSocket(socket);
    if (request.reusedSocket && socket._writableState)
      socket._writableState.highWaterMark = outbox.highWaterMark;
    this.#on('error', this.#fail);
    this.#on('end', this.#onPeerEnd);
    this.#on('close', this.#onClose);
    this.#on('timeout', this.#onTimeout);
    this.listen('drain', () => outbox.announceDrain());
    request.emit('socket', socket);
    outbox.takeTurn();
    if (socket.closed) nextTick(() => this.isStopped || this.#onClose());
  }

  /**
   * A pooled socket has the context of the request that opened it, and this one needs its own.
   * @type {(event: string, handler: (value: any) => void) => void}
   */
  #on(event, handler) {
    this.listen(event, (/** @type {unknown} */ value) => this.#inContext(handler, value));
  }

  /** @type {(handler: (value: any) => void, value: unknown) => void} */
  #inContext(handler, value) {
    const outer = getAsyncContext();
    setAsyncContext(this.#context);
    try {
      handler.call(this, value);
    } finally {
      setAsyncContext(outer);
    }
  }

  /** @param {Uint8Array | string} chunk */
  onData(chunk) {
    if (this.#response?.complete) this.socket.destroy();
    else this.#inContext(super.onData, chunk);
  }

  /** @type {(status: number, reason: string, fields: string, flags: number) => void} */
  onHead(status, reason, fields, flags) {
    const { socket } = this;
    const request = this.#request;
    if (this.#response !== null) {
      this.core.stop();
      socket.destroy();
      return;
    }
    /** @type {any} */
    const response = new IncomingMessage(socket);
    const limit = request.maxHeadersCount;
    receiveHead(response, limit > 0 ? firstFields(fields, limit) : fields, flags);
    response.statusCode = status;
    response.statusMessage = reason;
    response.joinDuplicateHeaders = request.joinDuplicateHeaders;
    if (response.upgrade || request.method === 'CONNECT') return this.#upgrade(response);
    this.#isInterim = status >= 100 && status < 200 && status !== 101;
    if (this.#isInterim) return this.#inform(response);

    this.#response = request.res = response;
    response.req = request;
    if (!(flags & KEEP_ALIVE)) request.shouldKeepAlive = false;
    if (request.method === 'HEAD' || status === 304) this.core.skipBody();
    if (clientResponseFinish.hasSubscribers) clientResponseFinish.publish({ request, response });
    response.on('end', () => this.#concludeIfDone());
    if (request.aborted || !request.emit('response', response)) response._dump();
  }

  /** @param {any} response */
  #inform(response) {
    if (response.statusCode === 100) this.#request.emit('continue');
    const information = Object.fromEntries(
      INFORMATION_FIELDS.map((name) => [name, response[name]]),
    );
    this.#request.emit('information', information);
  }

  /** @param {any} response */
  #upgrade(response) {
    const { socket } = this;
    const request = this.#request;
    const event = request.method === 'CONNECT' ? 'connect' : 'upgrade';
    this.#response = request.res = response;
    response.upgrade = true;
    receiveEnd(response, '');
    const rest = this.handOver();
    if (request.listenerCount(event) === 0) {
      socket.destroy();
    } else {
      socket.emit('agentRemove');
      socket._httpMessage = null;
      request.emit(event, response, socket, rest);
    }
    announceClose(request);
  }

  /** @param {ArrayBuffer} bytes */
  onBody(bytes) {
    if (!this.#isInterim) receiveBody(this.#response, Buffer.from(bytes), this.socket);
  }

  /** @param {string} trailers */
  onEnd(trailers) {
    if (this.#isInterim) return;
    receiveEnd(this.#response, trailers);
    if (this.socket.isPaused?.()) this.socket.resume();
  }

  onQueued() {}

  onSent() {
    const request = this.#request;
    if (this.#hasFailed) return;

    request[kOutbox].announceFinish();
    if (request.shouldKeepAlive && !request.destroyed) this.#concludeIfDone();
  }

  #concludeIfDone() {
    const { socket } = this;
    const request = this.#request;
    if (this.isStopped || !this.#response?.readableEnded) return;
    // node-fetch 2 takes a response for cut short if its socket still has a reader when it closes.
    this.stopReadingData();
    if (!request.shouldKeepAlive) {
      if (socket.writable) (socket.destroySoon ?? socket.end).call(socket);
    } else if (request.writableFinished && !this.#response.aborted && !socket.destroyed) {
      this.#giveBack();
    }
  }

  #giveBack() {
    const { socket } = this;
    const request = this.#request;
    const ignore = () => {};
    this.stop();
    socket.on('error', ignore);
    if (socket.timeout) socket.setTimeout(0);
    request.destroyed = true;
    this.#response.socket = null;
    nextTick(() => {
      announceClose(request);
      if (!socket.destroyed) socket.removeListener('error', ignore);
      socket.emit('free');
    });
  }

  #onTimeout() {
    if (!this.#hasTimedOut) this.#request.emit('timeout');
    this.#hasTimedOut = true;
    this.#response?.emit('timeout');
  }

  /** @param {ParseError} error */
  onParseError(error) {
    this.core.stop();
    this.socket.destroy();
    this.#fail(error);
  }

  /** @param {Error} error */
  #fail(error) {
    if (this.#hasFailed) return;
    this.#hasFailed = true;
    reportError(this.#request, error);
  }

  #onPeerEnd() {
    if (this.#response === null) this.#fail(connectionReset('socket hang up'));
    else if (!this.#response.complete && this.#isDelimitedByClose()) this.core.finish();
    this.socket.destroy();
  }

  #isDelimitedByClose() {
    const { 'content-length': length, 'transfer-encoding': coding } = this.#response.headers;
    return length === undefined && !/chunked\s*$/i.test(coding ?? '');
  }

  #onClose() {
    const request = this.#request;
    const response = this.#response;
    this.stop();
    request.destroyed = true;
    if (response === null) this.#fail(connectionReset('socket hang up'));
    else if (!response.complete) this.#cutShort();
    announceClose(request);
  }

  #cutShort() {
    // The sign that node-fetch 2 looks for. Without it, reading the body never ends.
    this.socket.on('data', () => {});
    this.#response.destroy(connectionReset('aborted'));
  }

  stop() {
    this.socket.parser = this.#request.parser = null;
    return super.stop();
  }
}

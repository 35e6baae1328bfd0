import { codedError, invalidArgValue } from '../errors.js';
import { defineMembers, inherit } from '../stream/side_state.js';
import { validateInteger, validateObject } from '../validators.js';
import { serverResponseCreated } from './channels.js';
import { headersSent, invalidCharacter } from './errors.js';
import { buildHead, forEachHeader, SAYS_CHUNKED } from './head_builder.js';
import { checkedKey, checkValue, kOutbox } from './outgoing_headers.js';
import { announceClose, OutgoingMessage } from './outgoing_message.js';
import { STATUS_CODES, statusForbidsBody, statusLine } from './status_codes.js';
import { hasInvalidCharacter } from './syntax.js';

/** @import { Socket } from './link.js' */
/** @import { Callback } from './outbox.js' */

const LINK_VALUE = /^<[^>\r\n]*>(?:\s*;\s*[^;"\s=]+(?:=(?:"[^"\r\n]*"|[^;"\s]*))?)*$/;

/** @type {any} */
export const ServerResponse = /** @this {any} */ function ServerResponse(
  /** @type {any} */ request,
  /** @type {object} */ options,
) {
  OutgoingMessage.call(this, options);
  this.req = request;
  this.sendDate = true;
  this._sent100 = false;
  this._expect_continue = false;
  if (request.method === 'HEAD') this._hasBody = false;
  if (request.httpVersionMajor < 1 || request.httpVersionMinor < 1) {
    this.useChunkedEncodingByDefault = SAYS_CHUNKED.test(request.headers?.te);
    this.shouldKeepAlive = false;
  }
  if (serverResponseCreated.hasSubscribers)
    serverResponseCreated.publish({ request, response: this });
};
inherit(ServerResponse, OutgoingMessage);

/** @this {Socket} */
function closeResponseOfSocket() {
  if (this._httpMessage) announceClose(this._httpMessage);
}

/** @param {unknown} hints */
export function toLinkHeader(hints) {
  const links = Array.isArray(hints) ? hints : [hints];
  if (links.every((link) => typeof link === 'string' && LINK_VALUE.test(link)))
    return links.join(', ');
  const reason = 'must be an array or string of format "</styles.css>; rel=preload; as=style"';
  throw invalidArgValue('hints', hints, reason);
}

/** @type {(response: any, headers: any) => void} */
function mergeHeaders(response, headers) {
  if (!Array.isArray(headers)) {
    forEachHeader(headers, (name, value) => name && response.setHeader(name, value));
    return;
  }
  // A list may repeat a name, and replaces only what was set before it.
  forEachHeader(headers, (name) => name && response.removeHeader(name));
  forEachHeader(headers, (name, value) => name && response.appendHeader(name, value));
}

/** @type {(this: any, statusCode: number, reason?: any, headers?: unknown) => unknown} */
function writeHead(statusCode, reason, headers) {
  if (this._header) throw headersSent('write');
  const status = statusCode | 0;
  if (status < 100 || status > 999) {
    const shown = typeof statusCode === 'object' ? JSON.stringify(statusCode) : statusCode;
    throw codedError(RangeError, 'ERR_HTTP_INVALID_STATUS_CODE', `Invalid status code: ${shown}`);
  }
  const usual = STATUS_CODES[status];
  const phrase =
    typeof reason === 'string' ? reason : `${this.statusMessage || usual || 'unknown'}`;
  if (phrase !== usual && hasInvalidCharacter(phrase)) throw invalidCharacter('statusMessage');
  this.statusCode = status;
  this.statusMessage = phrase;

  const outbox = this[kOutbox];
  let given = typeof reason === 'string' ? headers : (headers ?? reason);
  if (given && outbox.fields !== null) {
    mergeHeaders(this, given);
    given = undefined;
  }
  if (statusForbidsBody(status)) this._hasBody = false;
  // The client may or may not send the body that it announced, so nothing can follow.
  if (this._expect_continue && !this._sent100) this.shouldKeepAlive = false;
  buildHead(outbox, statusLine(status, phrase), given);
  return this;
}

defineMembers(ServerResponse.prototype, {
  statusCode: 200,
  statusMessage: undefined,
  writeHead,

  _implicitHeader() {
    this.writeHead(this.statusCode);
  },

  /** @param {Socket} socket */
  assignSocket(socket) {
    if (socket._httpMessage) {
      throw codedError(
        Error,
        'ERR_HTTP_SOCKET_ASSIGNED',
        'ServerResponse has an already assigned socket',
      );
    }
    socket.on('close', closeResponseOfSocket);
    giveSocket(this, socket);
  },

  /** @param {Socket} socket */
  detachSocket(socket) {
    socket.removeListener('close', closeResponseOfSocket);
    socket._httpMessage = null;
    this.socket = null;
  },

  /** @type {(status: number, headers?: unknown, callback?: Callback) => boolean} */
  writeInformation(status, headers, callback) {
    if (this._header) throw headersSent('write');
    validateInteger(status, 'statusCode', 100, 199);
    if (status === 101) {
      throw codedError(
        RangeError,
        'ERR_HTTP_INVALID_STATUS_CODE',
        `Invalid status code: ${status}`,
      );
    }
    let head = statusLine(status, STATUS_CODES[status] ?? 'unknown');
    forEachHeader(headers ?? {}, (name, given) => {
      const value = given === undefined ? given : `${given}`;
      checkedKey(name);
      checkValue(name, value, this[kOutbox].isLenient);
      head += `${name}: ${value}\r\n`;
    });
    return this[kOutbox].put(`${head}\r\n`, 'latin1', callback);
  },

  /** @param {Callback} [callback] */
  writeContinue(callback) {
    this.writeInformation(100, null, callback);
    this._sent100 = true;
  },

  /** @param {Callback} [callback] */
  writeProcessing(callback) {
    this.writeInformation(102, null, callback);
  },

  /** @type {(hints: unknown, callback?: Callback) => void} */
  writeEarlyHints(hints, callback) {
    validateObject(hints, 'hints');
    const { link, ...others } = hints;
    if (link === undefined || link === null) return;
    const value = toLinkHeader(link);
    if (value !== '') this.writeInformation(103, { Link: value, ...others }, callback);
  },
});

/** @type {(response: any, socket: Socket) => void} */
export function giveSocket(response, socket) {
  const outbox = response[kOutbox];
  socket._httpMessage = response;
  outbox.setSocket(socket);
  if (response._eventsCount > 0) response.emit('socket', socket);
  outbox.takeTurn();
}

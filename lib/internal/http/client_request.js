import net from '../../net.js';
import { getAsyncContext } from '../async_context.js';
import { Buffer } from '../buffer/globals.js';
import { codedError } from '../errors.js';
import { nextTick } from '../loop/ticks.js';
import { process } from '../process/object.js';
import defer * as aborting from '../stream/abort_signal.js';
import { defineMembers, inherit } from '../stream/side_state.js';
import { validateNumber } from '../validators.js';
import { Agent, kProxy } from './agent.js';
import { clientRequestCreated, clientRequestStart } from './channels.js';
import { ClientExchange, reportError } from './client_exchange.js';
import { connectionReset, headersSent } from './errors.js';
import { globalAgentOf } from './global_agents.js';
import { buildHead } from './head_builder.js';
import { kOutbox } from './outgoing_headers.js';
import { announceClose, OutgoingMessage, toUniqueKeys } from './outgoing_message.js';
import { leniencyOf, takeParserSettings } from './parser_settings.js';
import {
  checkedMethod,
  checkedPath,
  chooseAgent,
  hostHeader,
  hostOption,
  readArguments,
} from './request_options.js';

/** @import { Socket } from './link.js' */
/** @import { Options } from './request_options.js' */

const USUALLY_BODILESS = ['GET', 'HEAD', 'DELETE', 'OPTIONS', 'TRACE', 'CONNECT'];
const LONGEST_TIMEOUT = 2 ** 31 - 1;

const kPath = Symbol('path');
const kContext = Symbol('context');

/** @type {(value: unknown, name: string) => number} */
function checkedTimeout(value, name) {
  validateNumber(value, name, 0, Number.MAX_VALUE);
  if (value <= LONGEST_TIMEOUT) return value;
  const warning = `${value} does not fit into a 32-bit signed integer.\nTimer duration was truncated to ${LONGEST_TIMEOUT}.`;
  process.emitWarning(warning, 'TimeoutOverflowWarning');
  return LONGEST_TIMEOUT;
}

/** @type {any} */
export const ClientRequest = /** @this {any} */ function ClientRequest(
  /** @type {any[]} */ ...args
) {
  const [options, callback] = readArguments(args);
  // The signal is the request's, and must not destroy a socket that outlives it.
  const { signal } = options;
  if (signal !== undefined) options.signal = undefined;
  OutgoingMessage.call(this, { highWaterMark: options.highWaterMark });
  const defaultAgent = options._defaultAgent ?? globalAgentOf('http', Agent);
  const agent = chooseAgent(options, defaultAgent);
  this.agent = agent;
  this.path = options.path || '/';
  this.protocol = options.protocol || defaultAgent.protocol;
  const expected = agent?.protocol || defaultAgent.protocol;
  if (this.protocol !== expected) {
    const message = `Protocol "${this.protocol}" not supported. Expected "${expected}"`;
    throw codedError(TypeError, 'ERR_INVALID_PROTOCOL', message);
  }

  const defaultPort = options.defaultPort || agent?.defaultPort;
  options.port ||= defaultPort || 80;
  options.host = hostOption(options, 'hostname') || hostOption(options, 'host') || 'localhost';
  this.host = options.host;
  this.socketPath = options.socketPath;
  this.timeout =
    options.timeout === undefined ? undefined : checkedTimeout(options.timeout, 'timeout');
  this.method = checkedMethod(options.method);
  takeParserSettings(this, options);
  this.useChunkedEncodingByDefault = !USUALLY_BODILESS.includes(this.method);
  this.shouldKeepAlive = Boolean(agent) && (agent.keepAlive || Number.isFinite(agent.maxSockets));
  this.res = null;
  this.parser = null;
  this.aborted = false;
  this.reusedSocket = false;
  this.maxHeadersCount = null;
  this[kContext] = getAsyncContext();
  this[kOutbox].isLenient = leniencyOf(this) !== 0;
  this[kOutbox].uniqueKeys = toUniqueKeys(options.uniqueHeaders);
  if (clientRequestStart.hasSubscribers) {
    this.once('prefinish', () => clientRequestStart.publish({ request: this }));
  }
  if (signal) aborting.addAbortSignal(signal, this);
  if (callback) this.once('response', callback);

  setFirstHeaders(this, options, hostHeader(options.host, options.port, defaultPort));
  if (agent) agent.addRequest(this, options);
  else connectWithoutAgent(this, options);
  if (clientRequestCreated.hasSubscribers) clientRequestCreated.publish({ request: this });
};
inherit(ClientRequest, OutgoingMessage);

/** @param {any} request */
const requestLine = (request) => `${request.method} ${request.path} HTTP/1.1\r\n`;

/** @type {(request: any, options: Options, host: string) => void} */
function setFirstHeaders(request, options, host) {
  const { headers, setDefaultHeaders = true, setHost = setDefaultHeaders } = options;
  if (!setDefaultHeaders) {
    for (const key of ['connection', 'content-length', 'transfer-encoding'])
      request[kOutbox].suppress(key);
  }
  const proxy =
    request.protocol === 'http:' && !options.socketPath ? request.agent?.[kProxy] : undefined;
  const isProxied = proxy?.covers(options.host, options.port);
  if (isProxied && request.path[0] === '/') request.path = `http://${host}${request.path}`;
  const credentials =
    isProxied && proxy.authorization ? ['Proxy-Authorization', proxy.authorization] : null;

  if (Array.isArray(headers)) {
    const extra = credentials !== null && Array.isArray(headers[0]) ? [credentials] : credentials;
    buildHead(request[kOutbox], requestLine(request), headers.concat(extra ?? []));
    return;
  }
  for (const name of Object.keys(headers ?? {})) request.setHeader(name, headers[name]);
  if (setHost && !request.getHeader('host')) request.setHeader('Host', host);
  if (options.auth && !request.getHeader('authorization')) {
    request.setHeader('Authorization', `Basic ${Buffer.from(options.auth).toString('base64')}`);
  }
  if (credentials !== null) request.setHeader(...credentials);
  if (request.getHeader('expect')) request._implicitHeader();
}

/** @type {(request: any, given: Options) => void} */
function connectWithoutAgent(request, given) {
  const options = { ...given, path: given.socketPath };
  let isSettled = false;
  /** @type {(error: unknown, socket?: Socket) => void} */
  const settle = (error, socket) => {
    if (isSettled) return;
    isSettled = true;
    request.onSocket(socket, error);
  };
  try {
    const socket = (given.createConnection ?? net.createConnection)(options, settle);
    if (socket) settle(null, socket);
  } catch (error) {
    settle(error);
  }
}

/** @type {(request: any, socket: Socket, error: Error | undefined) => void} */
function abandon(request, socket, error) {
  request.destroyed = true;
  const reason = error ?? request[kOutbox].errored ?? socket?.errored;
  if (socket) socket._httpMessage = request;
  if (socket && !error && request.agent && !socket.destroyed) socket.emit('free');
  else socket?.on('error', () => {}).destroy();
  if (reason || !request.aborted) reportError(request, reason ?? connectionReset('socket hang up'));
  announceClose(request);
}

/** @type {(request: any, action: (socket: Socket) => void) => void} */
function whenConnected(request, action) {
  const withSocket = (/** @type {Socket} */ socket) => {
    if (socket.connecting) socket.once('connect', () => action(socket));
    else action(socket);
  };
  if (request.socket) withSocket(request.socket);
  else request.once('socket', withSocket);
}

defineMembers(ClientRequest.prototype, {
  get path() {
    return this[kPath];
  },

  set path(path) {
    this[kPath] = checkedPath(path);
  },

  _implicitHeader() {
    if (this._header) throw headersSent('render');
    this._storeHeader(requestLine(this));
  },

  /**
   * How an agent gives the request its socket, or the reason why there is none.
   * @type {(socket: Socket, error?: Error) => void}
   */
  onSocket(socket, error) {
    /** @type {Error | undefined} */
    let failure = error ?? undefined;
    const noteFailure = (/** @type {Error} */ early) => {
      failure ??= early;
    };
    socket?.on('error', noteFailure);
    nextTick(() => {
      socket?.removeListener('error', noteFailure);
      if (failure || this.destroyed) abandon(this, socket, failure);
      else new ClientExchange(this, socket, this[kContext]).start();
    });
  },

  abort() {
    if (!this.aborted) nextTick(() => this.emit('abort'));
    this.aborted = true;
    this.destroy();
  },

  /** @param {Error} [error] */
  destroy(error) {
    if (this.destroyed) return this;
    this.destroyed = true;
    this[kOutbox].errored = error;
    this.res?._dump();
    this.socket?.destroy(error);
    return this;
  },

  /** @type {(milliseconds: number, callback?: () => void) => unknown} */
  setTimeout(milliseconds, callback) {
    if (this.res?.readableEnded) return this;
    const duration = checkedTimeout(milliseconds, 'msecs');
    if (callback) this.once('timeout', callback);
    whenConnected(this, (socket) => socket.setTimeout(duration));
    return this;
  },

  /** @param {() => void} [callback] */
  clearTimeout(callback) {
    this.setTimeout(0, callback);
  },

  /** @param {boolean} [noDelay] */
  setNoDelay(noDelay) {
    whenConnected(this, (socket) => socket.setNoDelay?.(noDelay));
  },

  /** @type {(enable?: boolean, initialDelay?: number) => void} */
  setSocketKeepAlive(enable, initialDelay) {
    whenConnected(this, (socket) => socket.setKeepAlive?.(enable, initialDelay));
  },
});

// devir:http. docs/http.md describes it.

import { DEFAULT_TIMEOUTS, Roster } from '../internal/http/server_link.js';
import { BoundSocket } from '../internal/net/bound_socket.js';
import { ServeConnection } from '../internal/serve/connection.js';
import {
  validateAbortSignal,
  validateFunction,
  validateInteger,
  validateObject,
} from '../internal/validators.js';
import net from '../net.js';
import defer * as tls from '../tls.js';

/** @import { Service } from '../internal/serve/connection.js' */

const DEFAULT_PORT = 3000;
const BACKLOG = 4096;
/** Longer than common load balancers keep a connection, so that they close it first. */
const KEEP_ALIVE_TIMEOUT = 75_000;
const PATROL_INTERVAL = 1000;

/** @type {(options: Record<string, any>, name: string, byDefault: number) => number} */
function timeoutOption(options, name, byDefault) {
  const { [name]: value = byDefault } = options;
  validateInteger(value, `options.${name}`, 0, 2 ** 31 - 1);
  return value;
}

/** @param {Record<string, any>} options */
function serviceFor(options) {
  const { fetch, onError, maxHeaderSize } = options;
  validateFunction(fetch, 'options.fetch');
  if (onError !== undefined) validateFunction(onError, 'options.onError');
  if (maxHeaderSize !== undefined) validateInteger(maxHeaderSize, 'options.maxHeaderSize', 1);
  if (options.tls !== undefined) validateObject(options.tls, 'options.tls');
  /** @type {Service} */
  const service = {
    fetch: fetch.bind(options),
    onError,
    maxHeaderSize,
    scheme: options.tls === undefined ? 'http' : 'https',
    keepAliveTimeout: timeoutOption(options, 'keepAliveTimeout', KEEP_ALIVE_TIMEOUT),
    roster: new Roster(),
    isClosing: false,
  };
  return service;
}

class HttpServer {
  /** @type {any} */
  #listener;
  #service;
  /** @type {Map<string, any>} The sockets whose TLS handshake is under way, by their peer. */
  #handshaking = new Map();

  /** @param {Record<string, any>} options */
  constructor(options) {
    const { hostname = '0.0.0.0', port = DEFAULT_PORT, reusePort, signal } = options;
    validateAbortSignal(signal, 'options.signal');
    const service = serviceFor(options);
    const limits = {
      headersTimeout: timeoutOption(options, 'headersTimeout', DEFAULT_TIMEOUTS.headersTimeout),
      requestTimeout: timeoutOption(options, 'requestTimeout', DEFAULT_TIMEOUTS.requestTimeout),
      connectionsCheckingInterval: PATROL_INTERVAL,
    };
    const accept = (/** @type {unknown} */ socket) => new ServeConnection(socket, service);
    this.#service = service;
    this.#listener =
      options.tls === undefined
        ? net.createServer({ noDelay: true }, accept)
        : this.#createSecureListener(options.tls, accept);

    const bound = new BoundSocket({
      host: hostname === 'localhost' ? '127.0.0.1' : hostname,
      port,
      reusePort,
    });
    /** @type {string} */
    this.hostname = hostname;
    /** @type {number} */
    this.port = /** @type {any} */ (bound.address()).port;
    this.url = `${service.scheme}://${net.isIPv6(hostname) ? `[${hostname}]` : hostname}:${this.port}/`;
    /** @type {Promise<void>} */
    this.closed = new Promise((resolve) => this.#listener.once('close', resolve));
    this.#listener.listen(bound, BACKLOG);
    service.roster.startPatrol(limits);

    const close = () => this.close();
    signal?.addEventListener('abort', close);
    this.#listener.once('close', () => {
      service.roster.stopPatrol();
      signal?.removeEventListener('abort', close);
    });
    if (signal?.aborted) close();
  }

  /** @type {(options: object, accept: (socket: unknown) => void) => unknown} */
  #createSecureListener(options, accept) {
    const peerOf = (/** @type {any} */ socket) =>
      `${socket.localAddress} ${socket.remoteAddress} ${socket.remotePort}`;
    return tls.default
      .createServer({ noDelay: true, ALPNProtocols: ['http/1.1'], ...options }, accept)
      .on('secureConnection', (/** @type {unknown} */ socket) =>
        this.#handshaking.delete(peerOf(socket)),
      )
      .prependListener('connection', (/** @type {any} */ socket) => {
        const peer = peerOf(socket);
        this.#handshaking.set(peer, socket);
        socket.once('close', () => this.#handshaking.delete(peer));
      });
  }

  /** @param {{ force?: boolean }} [options] */
  close(options) {
    const service = this.#service;
    if (!service.isClosing) this.#listener.close();
    service.isClosing = true;
    for (const socket of this.#handshaking.values()) socket.destroy();
    if (options?.force) service.roster.closeAll();
    else service.roster.closeIdle();
    return this.closed;
  }

  ref() {
    this.#listener.ref();
    return this;
  }

  unref() {
    this.#listener.unref();
    return this;
  }

  [Symbol.asyncDispose]() {
    return this.close();
  }
}

/**
 * Starts a server that answers each `Request` with the `Response` that `options.fetch` returns.
 * @param {unknown} options
 */
function serve(options) {
  validateObject(options, 'options');
  return new HttpServer(options);
}

export default { serve };

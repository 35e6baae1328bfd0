// connect() and its session.

import * as native from 'native:http2';
import defer * as net from '../../net.js';
import defer * as tls from '../../tls.js';
import { getAsyncContext } from '../async_context.js';
import { AbortError, invalidArgType } from '../errors.js';
import { nextTick } from '../loop/ticks.js';
import { kCustomPromisify } from '../symbols.js';
import defer * as urls from '../url/globals.js';
import {
  validateAbortSignal,
  validateBoolean,
  validateNumber,
  validateObject,
} from '../validators.js';
import { ClientHttp2Stream } from './client_stream.js';
import { http2Error, protocolError } from './errors.js';
import { addField, copyHeaders, fieldOf, packFields, REQUEST_PSEUDO } from './fields.js';
import { sessionOptions } from './options.js';
import { Http2Session } from './session.js';
import { clientChannels, kCore, warnOnce } from './shared.js';

/** @import { Headers } from './fields.js' */
/** @import { StreamCore } from './stream_core.js' */

const NO_OPTIONS = Object.freeze({});

/** @param {unknown} options */
function validateRequestOptions(options) {
  validateObject(options, 'options');
  const { endStream, exclusive, silent, parent, weight, signal } = options;
  if (endStream !== undefined) validateBoolean(endStream, 'options.endStream');
  if (exclusive !== undefined) validateBoolean(exclusive, 'options.exclusive');
  if (silent !== undefined) validateBoolean(silent, 'options.silent');
  if (parent !== undefined) validateNumber(parent, 'options.parent', 0);
  if (weight !== undefined)
    warnOnce(
      'Priority signaling has been deprecated as of RFC 9113.',
      'DeprecationWarning',
      'DEP0194',
    );
  validateAbortSignal(signal, 'options.signal');
}

/** @type {(stream: any, signal: any) => void} */
function abortOn(stream, signal) {
  const abort = () => stream.destroy(new AbortError(undefined, { cause: signal.reason }));
  if (signal.aborted) return abort();
  signal.addEventListener('abort', abort, { once: true });
  stream.once('close', () => signal.removeEventListener('abort', abort));
}

/** @type {(core: StreamCore, fields: string, hasBody: boolean) => void} */
function submit(core, fields, hasBody) {
  const { stream, session } = core;
  if (stream.destroyed) return;
  if (session.isClosed) return stream.destroy(http2Error('GOAWAY_SESSION'));
  const id = native.request(core.connection, fields, hasBody);
  if (id < 0) return stream.destroy(protocolError(id));
  if (session.pending.size > 0) session.pending.delete(core);
  core.open(id);
  const { start } = clientChannels;
  if (start.hasSubscribers) start.publish({ stream, headers: stream.sentHeaders });
  stream.emit('ready');
}

class ClientHttp2Session extends Http2Session {
  #scheme;
  #authority;

  /**
   * @param {Record<string, any>} options
   * @param {any} socket
   * @param {string} scheme
   * @param {string} authority
   */
  constructor(options, socket, scheme, authority) {
    super(false, options, socket);
    this.#scheme = scheme;
    this.#authority = authority;
  }

  /**
   * Adds the pseudo-headers that are missing, and returns the method.
   * @param {Headers} headers
   */
  #complete(headers) {
    const lacks = (/** @type {string} */ name) => fieldOf(headers, name) === undefined;
    if (lacks(':method')) addField(headers, ':method', 'GET');
    const method = fieldOf(headers, ':method');
    if (method === 'CONNECT' && lacks(':protocol')) {
      if (lacks(':authority')) throw http2Error('CONNECT_AUTHORITY');
      if (!lacks(':scheme')) throw http2Error('CONNECT_SCHEME');
      if (!lacks(':path')) throw http2Error('CONNECT_PATH');
      return method;
    }
    if (lacks(':authority') && lacks('host')) addField(headers, ':authority', this.#authority);
    if (lacks(':scheme')) addField(headers, ':scheme', this.#scheme);
    if (lacks(':path')) addField(headers, ':path', '/');
    return method;
  }

  /** @type {(headers?: unknown, options?: any) => ClientHttp2Stream} */
  request(given, options = NO_OPTIONS) {
    const session = this[kCore];
    const headers = copyHeaders(given, true);
    if (options !== NO_OPTIONS) validateRequestOptions(options);
    const method = this.#complete(headers);
    const fields = packFields(headers, REQUEST_PSEUDO, session.isStrict);
    const {
      endStream = method === 'GET' || method === 'HEAD' || method === 'DELETE',
      waitForTrailers,
    } = options;

    const stream = new ClientHttp2Stream(session, options);
    const core = stream[kCore];
    core.sentHeaders = headers;
    core.context = getAsyncContext();
    core.isHead = method === 'HEAD';
    core.hasLocalEnded = endStream;
    core.awaitsTrailers = Boolean(waitForTrailers);
    const { created } = clientChannels;
    if (created.hasSubscribers) created.publish({ stream, headers: stream.sentHeaders });
    if (session.isDestroyed || session.isClosed) {
      const error = http2Error(session.isDestroyed ? 'INVALID_SESSION' : 'GOAWAY_SESSION');
      nextTick(() => stream.destroy(error));
    } else if (session.connection !== undefined) {
      submit(core, fields, !endStream);
    } else {
      session.pending.add(core);
      stream.cork();
      session.whenConnected(() => {
        submit(core, fields, !endStream);
        stream.uncork();
      });
    }
    if (endStream) stream.end();
    if (options.signal !== undefined) abortOn(stream, options.signal);
    session.idle?.touch();
    return stream;
  }
}

/** @type {(protocol: string, host: string, port: string, options: Record<string, any>) => unknown} */
function openSocket(protocol, host, port, options) {
  const plain = /** @type {any} */ (net.default);
  if (protocol === 'http:') return plain.connect({ port, host, ...options });
  if (protocol !== 'https:') throw http2Error('UNSUPPORTED_PROTOCOL', protocol);
  const ALPNProtocols = options.allowHTTP1 ? ['h2', 'http/1.1'] : ['h2'];
  const servername = options.servername ?? (plain.isIP(host) ? undefined : host);
  return /** @type {any} */ (tls.default).connect({
    port,
    host,
    ...options,
    ALPNProtocols,
    servername,
  });
}

/** @type {(authority: any, options?: any, listener?: unknown) => any} */
export function connect(authority, given, listener) {
  if (typeof given === 'function') return connect(authority, undefined, given);
  const options = sessionOptions(given);
  const url = typeof authority === 'string' ? new urls.URL(authority) : authority;
  if (typeof url !== 'object' || url === null)
    throw invalidArgType('authority', ['string', 'Object', 'URL'], authority);
  const protocol = url.protocol || options.protocol || 'https:';
  const port = String(url.port || (protocol === 'http:' ? 80 : 443));
  const host = (url.hostname || url.host || 'localhost').replace(/^\[(.*)\]$/, '$1');

  const socket =
    typeof options.createConnection === 'function'
      ? options.createConnection(url, options)
      : openSocket(protocol, host, port, options);
  const name = options.servername || (host.includes(':') ? `[${host}]` : host);
  const session = new ClientHttp2Session(options, socket, protocol.slice(0, -1), `${name}:${port}`);
  if (typeof listener === 'function') session.once('connect', /** @type {() => void} */ (listener));
  return session;
}

Object.defineProperty(connect, kCustomPromisify, {
  value: (/** @type {unknown} */ authority, /** @type {unknown} */ options) =>
    new Promise((resolve, reject) => {
      const session = connect(authority, options, () => resolve(session.off('error', reject)));
      session.once('error', reject);
    }),
});

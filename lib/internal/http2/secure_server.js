import tls from '../../tls.js';
import defer * as http1 from '../http/server.js';
import { clearTimeout, setTimeout } from '../loop/timers.js';
import { http2ServerOver, kOptions, serveSession } from './server.js';
import { warnOnce } from './shared.js';

const REFUSAL =
  'HTTP/1.0 403 Forbidden\r\nContent-Type: text/plain\r\n\r\n' +
  'Missing ALPN Protocol, expected `h2` to be available.\n' +
  'If this is a HTTP request: The server was not configured with the `allowHTTP1` option or a ' +
  'listener for the `unknownProtocol` event.\n';

/** @type {(this: any, socket: any) => void} */
function onConnection(socket) {
  const { allowHTTP1, unknownProtocolTimeout = 10_000 } = this[kOptions];
  if (socket.alpnProtocol !== false && socket.alpnProtocol !== 'http/1.1')
    return serveSession(this, socket);
  if (allowHTTP1 === true) return http1.serveConnection.call(this, socket);
  if (this.emit('unknownProtocol', socket)) return;
  const timer = setTimeout(() => socket.destroy(), unknownProtocolTimeout).unref();
  socket.once('close', () => clearTimeout(timer)).on('error', () => {});
  socket.end(REFUSAL);
}

/** @param {Record<string, any>} options */
function http1Options(options) {
  const { Http1IncomingMessage, Http1ServerResponse } = options;
  for (const name of ['IncomingMessage', 'ServerResponse']) {
    if (options[`Http1${name}`] === undefined) continue;
    warnOnce(
      `The Http1${name} option is deprecated. Use http1Options.${name} instead.`,
      'DeprecationWarning',
      'DEP0202',
    );
  }
  return {
    ...options,
    IncomingMessage: Http1IncomingMessage,
    ServerResponse: Http1ServerResponse,
    ...options.http1Options,
  };
}

export class Http2SecureServer extends http2ServerOver(tls.Server) {
  /**
   * @param {Record<string, any>} options
   * @param {unknown} onRequest
   */
  constructor(options, onRequest) {
    const ALPNProtocols = options.allowHTTP1 === true ? ['h2', 'http/1.1'] : ['h2'];
    super(options.ALPNCallback ? options : { ...options, ALPNProtocols }, onConnection, onRequest);
    if (options.allowHTTP1 === true) http1.configureServer(this, http1Options(options));
    this.on('tlsClientError', (/** @type {Error} */ error, /** @type {any} */ socket) => {
      if (!this.emit('clientError', error, socket)) socket.destroy(error);
    });
  }

  closeIdleConnections() {
    if (this[kOptions].allowHTTP1 === true) http1.Server.prototype.closeIdleConnections.call(this);
  }

  /** @param {unknown} [callback] */
  close(callback) {
    if (this[kOptions].allowHTTP1 === true) http1.retireServer(this);
    return super.close(callback);
  }
}

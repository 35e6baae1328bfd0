// What Http2Server and Http2SecureServer have in common.

import { validateFunction, validateObject } from '../validators.js';
import { answerWithCompatibilityApi } from './compat.js';
import { ServerHttp2Session } from './server_session.js';
import { settingsToMap } from './settings.js';

export const kOptions = Symbol('options');
const kSessions = Symbol('sessions');
const kRejection = Symbol.for('nodejs.rejection');

/**
 * Speaks HTTP/2 on a socket.
 * @param {any} server
 * @param {any} socket
 */
export function serveSession(server, socket) {
  const options = server[kOptions];
  const session = new ServerHttp2Session(options, socket, server);
  server[kSessions].add(session);
  session.once('close', () => server[kSessions].delete(session));
  /** @type {(stream: object, headers: object, flags: number, list: string[]) => void} */
  const forward = (stream, headers, flags, list) =>
    server.emit('stream', stream, headers, flags, list);
  session.on('stream', forward);
  session.on('error', (/** @type {Error} */ error) => server.emit('sessionError', error, session));
  if (server.timeout) {
    session.setTimeout(server.timeout, () => {
      if (!session.closed && !server.emit('timeout', session)) session.destroy();
    });
  }
  if (socket.encrypted && Array.isArray(options.origins)) session.origin(...options.origins);
  server.emit('session', session);
}

/** @param {any} Base net's server or that of TLS. */
export function http2ServerOver(Base) {
  return class extends Base {
    timeout = 0;
    /** @type {Set<ServerHttp2Session>} */
    [kSessions] = new Set();
    /** @type {Record<string, any>} */
    [kOptions];

    /**
     * @param {Record<string, any>} options
     * @param {(this: any, socket: any) => void} onConnection
     * @param {unknown} onRequest
     */
    constructor(options, onConnection, onRequest) {
      super(options, onConnection);
      this[kOptions] = options;
      // Streams become requests only for a program that wants requests.
      const watch = (/** @type {string} */ event) => {
        if (event !== 'request') return;
        this.off('newListener', watch);
        this.on('stream', answerWithCompatibilityApi(this, options));
      };
      this.on('newListener', watch);
      if (typeof onRequest === 'function') this.on('request', onRequest);
    }

    /** @type {(msecs: number, callback?: unknown) => this} */
    setTimeout(msecs, callback) {
      this.timeout = msecs;
      if (callback === undefined) return this;
      validateFunction(callback, 'callback');
      return this.on('timeout', callback);
    }

    /** @param {unknown} [settings] */
    updateSettings(settings = {}) {
      validateObject(settings, 'settings');
      settingsToMap(settings);
      this[kOptions].settings = { ...this[kOptions].settings, ...settings };
    }

    /** @param {unknown} [callback] */
    close(callback) {
      super.close(callback);
      for (const session of this[kSessions]) session.close();
      return this;
    }

    /** @type {(error: Error, event: string, ...args: any[]) => void} */
    [kRejection](error, event, ...args) {
      if (event === 'stream') {
        const [stream] = args;
        if (stream.headersSent || stream.closed) stream.destroy(error);
        else stream.respond({ ':status': 500 }, { endStream: true });
      } else if (event === 'request') {
        const [, response] = args;
        if (response.headersSent || response.finished) return response.destroy();
        for (const name of response.getHeaderNames()) response.removeHeader(name);
        response.statusCode = 500;
        response.end('Internal Server Error');
      } else {
        super[kRejection](error, event, ...args);
      }
    }
  };
}

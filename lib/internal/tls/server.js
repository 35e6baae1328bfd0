// tls.Server.

import * as native from 'native:tls';
import { Buffer } from '../buffer/globals.js';
import { codedError, invalidArgType, invalidArgValue } from '../errors.js';
import { clearTimeout, setTimeout } from '../loop/timers.js';
import { isInstance } from '../net/is_instance.js';
import { Server as NetServer } from '../net/server.js';
import { defineMembers, inherit } from '../stream/side_state.js';
import {
  validateBuffer,
  validateFunction,
  validateNumber,
  validateObject,
  validateString,
} from '../validators.js';
import { convertALPNProtocols, refuseBothAlpnForms } from './alpn.js';
import { tls } from './defaults.js';
import { CONTEXT_OPTIONS, SecureContext, TICKET_KEYS_SIZE } from './secure_context.js';
import { TLSSocket } from './socket.js';
import { connectionReset, kTls } from './state.js';

/** @typedef {import('./state.js').TlsSocket} TlsSocket */
/** @typedef {any} AnyServer */

const kSettings = Symbol('settings');
const kTicketKeys = Symbol('ticketKeys');
const HANDSHAKE_TIMEOUT = 120_000;
/** The same in every process, so that servers that share ticket keys share sessions. */
const SESSION_ID_CONTEXT = 'devir';

/** @type {any} */
export const Server = /** @this {any} */ function Server(
  /** @type {any} */ options,
  /** @type {any} */ listener,
) {
  if (!isInstance(this, Server)) return Reflect.construct(Server, [options, listener]);
  if (typeof options === 'function') [options, listener] = [{}, options];
  options ??= {};
  if (typeof options !== 'object') throw invalidArgType('options', 'Object', options);
  const { SNICallback, pskCallback, pskIdentityHint, enableTrace } = options;
  const handshakeTimeout = options.handshakeTimeout || HANDSHAKE_TIMEOUT;
  refuseBothAlpnForms(options);
  validateNumber(handshakeTimeout, 'options.handshakeTimeout');
  if (SNICallback) validateFunction(SNICallback, 'options.SNICallback');
  if (pskCallback) validateFunction(pskCallback, 'options.pskCallback');
  if (pskIdentityHint) validateString(pskIdentityHint, 'options.pskIdentityHint');

  this._contexts = [];
  this.requestCert = options.requestCert === true;
  this.rejectUnauthorized = options.rejectUnauthorized !== false;
  this.ALPNCallback = options.ALPNCallback;
  convertALPNProtocols(options.ALPNProtocols, this);
  this[kSettings] = { handshakeTimeout, SNICallback, pskCallback, pskIdentityHint, enableTrace };
  Server.prototype.setSecureContext.call(this, options);
  NetServer.call(this, options, accept);
  if (listener) this.on('secureConnection', listener);
};
inherit(Server, NetServer);

/** @type {(this: TlsSocket, name: string, callback: Function) => void} */
function findContext(name, callback) {
  /** @type {[RegExp, object][]} */
  const contexts = this.server._contexts;
  callback(null, contexts.findLast(([pattern]) => pattern.test(name))?.[1]);
}

/**
 * Returns whether the client may stay.
 * @param {TlsSocket} socket
 */
function checkClient(socket) {
  if (!socket._requestCert) return true;
  const problem = socket._handle.verifyError();
  socket.authorized = !problem;
  socket.authorizationError = problem?.code ?? null;
  return !problem || !socket._rejectUnauthorized;
}

/** @type {(this: AnyServer, connection: any) => void} */
function accept(connection) {
  const settings = this[kSettings];
  const socket = new TLSSocket(connection, {
    ...settings,
    isServer: true,
    server: this,
    secureContext: this._sharedCreds,
    requestCert: this.requestCert,
    rejectUnauthorized: this.rejectUnauthorized,
    ALPNProtocols: this.ALPNProtocols,
    ALPNCallback: this.ALPNCallback,
    SNICallback: settings.SNICallback ?? (this._contexts.length > 0 ? findContext : undefined),
    pauseOnConnect: this.pauseOnConnect,
    highWaterMark: this.highWaterMark,
  });

  // Until the handshake is over, whatever goes wrong is the server's to report, once.
  let isSettled = false;
  const settle = () => {
    isSettled = true;
    clearTimeout(timer);
  };
  /** @param {Error} error */
  const onError = (error) => {
    if (isSettled) return;
    settle();
    this.emit('tlsClientError', error, socket);
    socket.destroy();
  };
  const onGone = () => isSettled || onError(connectionReset('socket hang up'));
  const timer = setTimeout(() => {
    onError(codedError(Error, 'ERR_TLS_HANDSHAKE_TIMEOUT', 'TLS handshake timeout'));
  }, settings.handshakeTimeout).unref();
  socket.on('error', onError).on('close', onGone).on('end', onGone);

  socket[kTls].onSecure = () => {
    if (!checkClient(socket)) return void socket.destroy();
    if (isSettled) return;
    settle();
    socket.off('error', onError).off('close', onGone).off('end', onGone);
    socket.secureConnecting = false;
    this.emit('secureConnection', socket);
  };
}

/** @type {Record<PropertyKey, any> & ThisType<AnyServer>} */
const members = {
  /** @param {Record<string, any>} options */
  setSecureContext(options) {
    validateObject(options, 'options');
    const chosen = Object.fromEntries(
      CONTEXT_OPTIONS.map((name) => [name, options[name] || undefined]),
    );
    chosen.honorCipherOrder =
      options.honorCipherOrder === undefined || Boolean(options.honorCipherOrder);
    chosen.sessionIdContext ??= SESSION_ID_CONTEXT;
    this._sharedCreds = tls.createSecureContext(chosen);
    Object.assign(this, chosen);
    Server.prototype.setTicketKeys.call(
      this,
      chosen.ticketKeys ?? new Uint8Array(native.randomTicketKeys()),
    );
  },

  getTicketKeys() {
    return Buffer.from(this[kTicketKeys]);
  },

  /** @param {Uint8Array} keys */
  setTicketKeys(keys) {
    validateBuffer(keys, 'keys');
    if (keys.byteLength !== TICKET_KEYS_SIZE) {
      throw invalidArgValue(
        'keys',
        keys.byteLength,
        'Session ticket keys must be a 48-byte buffer',
      );
    }
    this._sharedCreds.context.setTicketKeys(keys);
    this[kTicketKeys] = Buffer.from(new Uint8Array(keys.buffer, keys.byteOffset, keys.byteLength));
  },

  /** @type {(servername: string, context: any) => void} */
  addContext(servername, context) {
    if (!servername) {
      const message = '"servername" is required parameter for Server.addContext';
      throw codedError(Error, 'ERR_TLS_REQUIRED_SERVER_NAME', message);
    }
    const source = servername.split('*').map(RegExp.escape).join('[^.]*');
    const secureContext =
      context instanceof SecureContext ? context : tls.createSecureContext(context);
    this._contexts.push([new RegExp(`^${source}$`, 'i'), secureContext.context]);
  },

  /** @type {(error: Error, event: string, socket: any) => void} */
  [Symbol.for('nodejs.rejection')](error, event, socket) {
    if (event === 'secureConnection' || event === 'connection') socket.destroy(error);
    else this.emit('error', error);
  },
};
defineMembers(Server.prototype, members);

// tls.TLSSocket: a net.Socket whose handle is a TLS stream over some transport.

import * as native from 'native:tls';
import { Buffer } from '../buffer/globals.js';
import { codedError, invalidArgType } from '../errors.js';
import { flagValue } from '../flags.js';
import { nextTick } from '../loop/ticks.js';
import { completeConnection } from '../net/connect.js';
import defer * as duplexes from '../net/duplex_handle.js';
import { isInstance } from '../net/is_instance.js';
import { Socket } from '../net/socket.js';
import { attachHandle, stopReading } from '../net/socket_io.js';
import { kConnected, kLayerEvent, kState, kUseTransport } from '../net/socket_state.js';
import { defineMembers, inherit } from '../stream/side_state.js';
import { validateFunction, validateInt32, validateObject, validateString } from '../validators.js';
import { encodeProtocols, refuseBothAlpnForms } from './alpn.js';
import { tls } from './defaults.js';
import * as events from './events.js';
import { answerHello, hasQuestions, useContext } from './hello.js';
import { inspectionMembers } from './inspection.js';
import defer * as keyLog from './key_log.js';
import defer * as keys from './pre_shared_keys.js';
import { contextFor, SecureContext } from './secure_context.js';
import { kTls, TlsState } from './state.js';

/** @typedef {import('./state.js').TlsSocket} TlsSocket */
/** @typedef {import('../net/socket_io.js').Callback} Callback */

/** @type {any} */
export const TLSSocket = /** @this {any} */ function TLSSocket(
  /** @type {any} */ transport,
  /** @type {any} */ given,
) {
  if (!isInstance(this, TLSSocket)) return Reflect.construct(TLSSocket, [transport, given]);
  const options = { ...given };
  if (transport && (typeof transport.on !== 'function' || typeof transport.write !== 'function')) {
    throw invalidArgType('socket', ['net.Socket', 'stream.Duplex'], transport);
  }
  const { context } = options.secureContext || options.credentials || contextFor(options);
  if (!context)
    throw codedError(TypeError, 'ERR_TLS_INVALID_CONTEXT', 'context must be a SecureContext');
  this[kTls] = new TlsState(context);
  this[kTls].duplex = transport;
  this._tlsOptions = options;
  this._secureEstablished = false;
  this._SNICallback = null;
  this.secureConnecting = true;
  this.servername = null;
  this.alpnProtocol = null;
  this.authorized = false;
  this.authorizationError = null;
  this.encrypted = true;
  Socket.call(this, {
    allowHalfOpen: transport ? transport.allowHalfOpen : options.allowHalfOpen,
    highWaterMark: options.highWaterMark,
    onread: transport ? undefined : options.onread,
    signal: options.signal,
    blockList: options.blockList,
    noDelay: options.noDelay,
    keepAlive: options.keepAlive,
    keepAliveInitialDelay: options.keepAliveInitialDelay,
  });
  this.server = options.server;
  if (this.destroyed) return;
  openConnection(this);
  this.on('newListener', watchFor);
  // A server that upgrades its connections by hand must outlive a client's bad handshake.
  if (options.isServer && !options.server) this.on('error', passOnError);
  const keyLogPath = flagValue('--tls-keylog');
  if (keyLogPath) keyLog.logKeys(this, keyLogPath);
  if (transport) wrap(this, transport);
  if (options.pauseOnConnect) this.pause();
  nextTick(startFlow, this);
};
inherit(TLSSocket, Socket);

/** @type {(this: TlsSocket, error: Error) => void} */
function passOnError(error) {
  this.emit('_tlsError', error);
}

/** @param {TlsSocket} socket */
function startFlow(socket) {
  if (!socket.connecting) socket.read(0);
}

/** @type {(this: TlsSocket, name: string) => void} */
function watchFor(name) {
  if (name === 'session') this._handle?.watchSessions();
  else if (name === 'keylog') this._handle?.watchKeys();
}

/** @param {TlsSocket} socket */
function openConnection(socket) {
  const options = socket._tlsOptions;
  const { isServer, SNICallback, ALPNCallback, session, server } = options;
  if (isServer) refuseBothAlpnForms(options);
  if (isServer && SNICallback) validateFunction(SNICallback, 'options.SNICallback');
  if (isServer && ALPNCallback) validateFunction(ALPNCallback, 'options.ALPNCallback');
  const protocols = encodeProtocols(options.ALPNProtocols);

  const handle = native.createConnection(socket[kTls].context, Boolean(isServer));
  attachHandle(socket, handle);
  socket[kTls].isAttached = false;
  socket._requestCert = Boolean(options.requestCert) || !isServer;
  socket._rejectUnauthorized = Boolean(options.rejectUnauthorized);
  if (protocols) handle.setProtocols(protocols);
  if (options.enableTrace) handle.enableTrace();
  if (isServer) {
    handle.setVerifyMode(socket._requestCert, socket._rejectUnauthorized);
    socket._SNICallback = SNICallback ?? null;
    if (hasQuestions(socket)) handle.watchHello();
    if (server?.listenerCount('newSession')) handle.watchSessions();
    if (server?.listenerCount('keylog')) handle.watchKeys();
  } else {
    if (session) socket.setSession(session);
    if (options.requestOCSP) handle.requestOcsp();
  }
  if (options.pskCallback) keys.usePreSharedKeys(socket);
}

/**
 * Runs the socket over a connection that exists, or over any duplex.
 * @type {(socket: TlsSocket, transport: any) => void}
 */
function wrap(socket, transport) {
  const isSocket = transport instanceof Socket;
  if (isSocket) socket._parent = transport;
  // http2-wrapper, and with it got, reads this as it loads.
  if (socket._handle) socket._handle._parentWrap = transport;
  transport.on('error', (/** @type {Error} */ error) => socket.destroy(error));
  transport.on('close', () => {
    // After an orderly end the input is read out first, and its own end closes the socket.
    if (!(transport.readableEnded && socket._secureEstablished && socket.readable))
      socket.destroy();
  });
  if (transport.destroyed) return nextTick(() => socket.destroy());
  if (!isSocket || !transport.pending) return attachTransport(socket);
  socket.connecting = true;
  transport.once('connect', () => socket.destroyed || completeConnection(socket));
}

/** @param {TlsSocket} socket */
function attachTransport(socket) {
  /** @type {TlsState} */
  const state = socket[kTls];
  const parent = socket._parent;
  if (!socket._handle || state.isAttached) return;
  state.isAttached = true;
  if (socket[kState].transport) return socket._handle.attach(socket[kState].transport);
  if (parent?._handle && parent.writableLength === 0 && !parent.writableCorked) {
    stopReading(parent);
    const unread = parent.readableLength > 0 ? parent._readableState.buffer : [];
    const early = Buffer.concat([...unread].map((chunk) => Buffer.from(chunk)));
    return socket._handle.attach(parent._handle, early);
  }
  // Through the stream, so that what was written to it before goes out first.
  state.ownedTransport = duplexes.wrapDuplex(state.duplex);
  socket._handle.attach(state.ownedTransport);
}

/** @param {TlsSocket} socket */
function onSecure(socket) {
  const handle = socket._handle;
  socket.alpnProtocol = handle.applicationProtocol() || false;
  socket.servername = handle.getServername() ?? (socket.servername || false);
  socket._secureEstablished = true;
  socket[kTls].onSecure?.(socket);
  socket.secureConnecting = false;
  if (!socket.destroyed) socket.emit('secure');
}

/**
 * A renegotiation costs the server far more than the client.
 * @param {TlsSocket} socket
 */
function onRenegotiation(socket) {
  if (!socket._tlsOptions.isServer) return;
  /** @type {TlsState} */
  const state = socket[kTls];
  const now = Date.now();
  if (now - state.lastRenegotiation >= tls.CLIENT_RENEG_WINDOW * 1000) state.renegotiations = 0;
  state.lastRenegotiation = now;
  if (++state.renegotiations > tls.CLIENT_RENEG_LIMIT) {
    socket.destroy(
      codedError(Error, 'ERR_TLS_SESSION_ATTACK', 'TLS session renegotiation attack detected'),
    );
  } else if (!state.mayRenegotiate) {
    const message = 'TLS session renegotiation disabled for this socket';
    socket.destroy(codedError(Error, 'ERR_TLS_RENEGOTIATION_DISABLED', message));
  }
}

/** @type {(server: any, id: Uint8Array, session: Uint8Array) => void} */
function offerSession(server, id, session) {
  try {
    // The handshake does not wait for the listener's callback.
    server?.emit('newSession', id, session, () => {});
  } catch (error) {
    server.emit('error', error);
  }
}

/** @type {(socket: TlsSocket, session: Uint8Array, id: ArrayBuffer) => void} */
function onSession(socket, session, id) {
  if (socket._tlsOptions.isServer) offerSession(socket.server, Buffer.from(id), session);
  else if (socket._secureEstablished) socket.emit('session', session);
  // The session of a peer that is then refused must not be kept.
  else socket.once('secure', () => socket.emit('session', session));
}

/** @type {(callback: Callback) => Callback} */
const inNextTick = (callback) => (error) => nextTick(callback, error);

/** @type {Record<PropertyKey, any> & ThisType<TlsSocket>} */
const members = {
  /** @param {import('native:net').Socket} transport */
  [kUseTransport](transport) {
    if (!this._handle) openConnection(this);
    this[kState].transport = transport;
  },

  [kConnected]() {
    attachTransport(this);
    this._start();
  },

  /** @type {(event: number, value: any, detail: any) => unknown} */
  [kLayerEvent](event, value, detail) {
    switch (event) {
      case events.SECURE:
        return onSecure(this);
      case events.FAILURE:
        return this.destroy(value);
      case events.HELLO:
        return answerHello(this, value);
      case events.SESSION:
        return onSession(this, Buffer.from(value), detail);
      case events.KEY_LOG:
        this.server?.emit('keylog', Buffer.from(value), this);
        return this.emit('keylog', Buffer.from(value));
      case events.OCSP_RESPONSE:
        return this.emit('OCSPResponse', value ? Buffer.from(value) : null);
      case events.RENEGOTIATION:
        return onRenegotiation(this);
    }
  },

  // Writes that follow in the same tick wait for this one, and then share a record.
  /** @type {(chunk: unknown, encoding: string, callback: Callback) => void} */
  _write(chunk, encoding, callback) {
    Socket.prototype._write.call(this, chunk, encoding, inNextTick(callback));
  },

  /** @type {(writes: unknown[], callback: Callback) => void} */
  _writev(writes, callback) {
    Socket.prototype._writev.call(this, writes, inNextTick(callback));
  },

  /** Begins a client's handshake. Packages that wrap a socket themselves call it. */
  _start() {
    if (!this.connecting) this._handle?.begin();
  },

  /** @type {(error: Error | null, callback: (error: Error | null) => void) => void} */
  _destroy(error, callback) {
    Socket.prototype._destroy.call(this, error, callback);
    this[kTls].ownedTransport?.close();
    this[kTls].duplex?.destroy();
  },

  get ssl() {
    return this._handle;
  },

  /** @param {string} name */
  setServername(name) {
    validateString(name, 'name');
    if (this._tlsOptions.isServer) {
      const message = 'Cannot issue SNI from a TLS server-side socket';
      throw codedError(Error, 'ERR_TLS_SNI_FROM_SERVER', message);
    }
    this._handle?.setServername(name);
  },

  /** @param {string | Uint8Array} session */
  setSession(session) {
    this._handle?.setSession(
      typeof session === 'string' ? Buffer.from(session, 'latin1') : session,
    );
  },

  /** @param {any} source A secure context, or the options for one. */
  setKeyCert(source) {
    const { context } = source instanceof SecureContext ? source : tls.createSecureContext(source);
    if (this._handle) useContext(this, context);
  },

  /** @param {number} size */
  setMaxSendFragment(size) {
    validateInt32(size, 'size');
    return this._handle?.setMaxSendFragment(size) ?? false;
  },

  enableTrace() {
    this._handle?.enableTrace();
  },

  disableRenegotiation() {
    this[kTls].mayRenegotiate = false;
  },

  /** @type {(options: Record<string, unknown>, callback?: (error: unknown) => void) => unknown} */
  renegotiate(options, callback) {
    validateObject(options, 'options');
    if (callback !== undefined) validateFunction(callback, 'callback');
    if (!this._handle) return undefined;
    this._requestCert = Boolean(options.requestCert ?? this._requestCert);
    this._rejectUnauthorized = Boolean(options.rejectUnauthorized ?? this._rejectUnauthorized);
    this._handle.setVerifyMode(this._requestCert, this._rejectUnauthorized);
    try {
      this._handle.renegotiate();
    } catch (error) {
      if (callback) nextTick(callback, error);
      return false;
    }
    if (callback) this.once('secure', () => callback(null));
    return true;
  },
};
defineMembers(TLSSocket.prototype, inspectionMembers);
defineMembers(TLSSocket.prototype, members);

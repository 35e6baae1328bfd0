// The life of one session, behind its Http2Session: from its socket connecting to its closing.

import * as native from 'native:http2';
import defer * as resources from '../async_hooks/resource.js';
import { codedError } from '../errors.js';
import { setImmediate } from '../loop/immediates.js';
import { nextTick } from '../loop/ticks.js';
import { byteStreamOf } from '../net/duplex_handle.js';
import { process } from '../process/object.js';
import defer * as urls from '../url/globals.js';
import { CANCEL, INTERNAL_ERROR, NO_ERROR } from './constants.js';
import { http2Error, streamCancelled } from './errors.js';
import { millisecondsSince, Negotiation } from './negotiation.js';
import { listenerFor } from './session_events.js';

/** @import { StreamCore } from './stream_core.js' */

/** @type {WeakSet<object>} */
const boundSockets = new WeakSet();

const NUMERIC_OPTIONS = [
  'paddingStrategy',
  'maxHeaderListPairs',
  'maxSessionMemory',
  'maxSessionInvalidFrames',
  'maxSessionRejectedStreams',
  'peerMaxConcurrentStreams',
  'maxSettings',
  'maxReservedRemoteStreams',
  'maxDeflateDynamicTableSize',
  'maxSendHeaderBlockLength',
  'streamResetBurst',
  'streamResetRate',
];

/** @type {(options: Record<string, any>, isServer: boolean) => object} */
function protocolOptions(options, isServer) {
  const numbers = NUMERIC_OPTIONS.filter((name) => options[name] >= 0).map((name) => [
    name,
    Math.min(Math.trunc(options[name]), 2 ** 32 - 1),
  ]);
  const strictFieldWhitespaceValidation = options.strictFieldWhitespaceValidation !== false;
  return { ...Object.fromEntries(numbers), isServer, strictFieldWhitespaceValidation };
}

/**
 * The answer to a ping comes in the async context in which it was sent.
 * @param {Function} callback
 */
function inOwnScope(callback) {
  const resource = new resources.AsyncResource('HTTP2PING', { requireManualDestroy: true });
  return (/** @type {unknown[]} */ ...args) => {
    resource.runInAsyncScope(/** @type {any} */ (callback), undefined, ...args);
    resource.emitDestroy();
  };
}

export class SessionCore {
  /** @type {native.Connection | undefined} */
  connection = undefined;
  isClosed = false;
  isDestroyed = false;
  /** @type {Map<number, StreamCore>} */
  streams = new Map();
  /** Requests that wait for the connection. @type {Set<StreamCore>} */
  pending = new Set();
  /** @type {number | undefined} */
  goawayCode = undefined;
  destroyCode = NO_ERROR;
  /** @type {boolean | undefined} */
  isEncrypted = undefined;
  /** @type {string | false | undefined} */
  alpnProtocol = undefined;
  /** @type {Set<string> | undefined} */
  origins = undefined;
  /** @type {import('./idle_watch.js').IdleWatch | undefined} */
  idle = undefined;
  /** @type {any} */
  server = undefined;
  negotiation = new Negotiation(this);
  /** @type {{ sentAt: bigint, callback: Function }[]} */
  #pings = [];
  /** @type {((connection: native.Connection) => void)[]} */
  #waiting = [];

  /**
   * @param {any} session
   * @param {boolean} isServer
   * @param {Record<string, any>} options
   * @param {any} socket
   */
  constructor(session, isServer, options, socket) {
    if (boundSockets.has(socket)) throw http2Error('SOCKET_BOUND');
    boundSockets.add(socket);
    this.session = session;
    this.isServer = isServer;
    this.options = options;
    this.isStrict = options.strictSingleValueFields !== false;
    /** Undefined once the session is destroyed. */
    this.socket = socket;
  }

  start() {
    const { socket } = this;
    socket.on('error', (/** @type {any} */ error) => {
      // A peer that has said goodbye may hang up as it likes.
      this.destroy(
        error.code === 'ECONNRESET' && this.goawayCode !== undefined ? undefined : error,
      );
    });
    socket.on('close', () => this.#lostSocket());
    socket.setNoDelay?.();
    socket.disableRenegotiation?.();
    this.negotiation.propose(this.options.settings ?? {});
    if (socket.connecting || socket.secureConnecting) {
      socket.once(socket.encrypted ? 'secureConnect' : 'connect', () => this.#attach());
    } else {
      this.#attach();
    }
  }

  #attach() {
    const { socket, session } = this;
    if (this.isDestroyed) return;
    if (socket.destroyed) return nextTick(() => this.#lostSocket());
    let connection;
    try {
      const options = protocolOptions(this.options, this.isServer);
      connection = native.createConnection(byteStreamOf(socket), options, listenerFor(this));
    } catch (error) {
      return void socket.destroy(error);
    }
    this.connection = connection;
    this.isEncrypted = Boolean(socket.encrypted);
    this.alpnProtocol = socket.encrypted ? socket.alpnProtocol : 'h2c';
    for (const action of this.#waiting.splice(0)) if (!this.isDestroyed) action(connection);
    // A plain duplex hands over what it has buffered as it is read.
    if (socket._handle?.hasListener?.()) {
      while (socket.readableLength > 0) connection.replay(socket.read());
    }
    nextTick(() => session.emit('connect', session, socket));
  }

  /** @param {(connection: native.Connection) => void} action */
  whenConnected(action) {
    if (this.connection === undefined) this.#waiting.push(action);
    else action(this.connection);
  }

  /** The code that the session's end gives its streams. */
  get endCode() {
    return this.goawayCode || this.destroyCode;
  }

  payloadSent() {
    return this.connection === undefined ? 0 : native.payloadSent(this.connection);
  }

  originSet() {
    if (!this.isEncrypted || this.isDestroyed) return undefined;
    if (this.origins === undefined) {
      const { servername, remoteAddress, remoteFamily, remotePort } = this.socket;
      const host = servername || (remoteFamily === 'IPv6' ? `[${remoteAddress}]` : remoteAddress);
      const url = urls.URL.parse(`https://${host}${remotePort ? `:${remotePort}` : ''}`);
      this.origins = new Set(url ? [url.origin] : []);
    }
    return this.origins;
  }

  /** @type {(payload: ArrayBufferView, callback: Function) => boolean} */
  ping(payload, callback) {
    const isFull = this.#pings.length >= (this.options.maxOutstandingPings ?? 10);
    if (this.connection === undefined || this.isClosed || isFull) {
      nextTick(inOwnScope(callback), http2Error('PING_CANCEL'));
      return false;
    }
    this.#pings.push({ sentAt: process.hrtime.bigint(), callback: inOwnScope(callback) });
    return native.ping(this.connection, payload) === 0;
  }

  /** @type {(isAnswer: boolean, payload: Uint8Array) => void} */
  takePing(isAnswer, payload) {
    if (!isAnswer) return void this.session.emit('ping', payload);
    const ping = this.#pings.shift();
    if (ping === undefined) this.destroy(http2Error('ERROR', 'Protocol error'));
    else ping.callback(null, millisecondsSince(ping.sentAt), payload);
  }

  /** @param {StreamCore} stream */
  forget(stream) {
    if (stream.id === 0) this.pending.delete(stream);
    else this.streams.delete(stream.id);
    if (this.isClosed && this.streams.size === 0) setImmediate(() => this.#destroyIfIdle());
  }

  /** Takes no new streams, and ends once the others have. */
  close() {
    if (this.isClosed || this.isDestroyed) return;
    this.isClosed = true;
    this.whenConnected((connection) => native.goaway(connection, NO_ERROR, 0));
    this.#destroyIfIdle();
  }

  #destroyIfIdle() {
    if (this.streams.size === 0 && this.pending.size === 0) this.destroy();
  }

  #lostSocket() {
    if (this.isDestroyed) return;
    const error = this.connection
      ? undefined
      : codedError(Error, 'ERR_SOCKET_CLOSED', 'Socket is closed');
    for (const stream of this.streams.values()) {
      // A message that has arrived whole can still be read to its end.
      if (stream.isGone && stream.hasBeenRead) this.streams.delete(stream.id);
      else stream.close(CANCEL);
    }
    this.isClosed = true;
    this.destroy(error);
  }

  /**
   * @param {Error} [error]
   * @param {number} [code]
   */
  destroy(error, code = error ? INTERNAL_ERROR : NO_ERROR) {
    if (this.isDestroyed) return;
    this.isDestroyed = true;
    this.destroyCode = code;
    this.idle?.stop();
    // What the streams have queued goes out first, and what ends them does not.
    this.connection?.finish(code);
    this.#releaseSocket(error);
    for (const { stream } of this.pending) stream.destroy(streamCancelled(error));
    for (const { stream } of this.streams.values()) stream.destroy(error);
    for (const { callback } of this.#pings.splice(0))
      nextTick(() => callback(http2Error('PING_CANCEL')));
  }

  /** @param {Error} [error] */
  #releaseSocket(error) {
    const { socket, session } = this;
    this.socket = undefined;
    const announce = () => {
      if (error) session.emit('error', error);
      session.emit('close');
    };
    if (socket.destroyed) return nextTick(() => nextTick(announce));
    socket.once('close', announce);
    if (this.connection === undefined) return void socket.destroy();
    // Closing a socket with unread input would reset it, and lose the last frames on their way.
    socket.resume();
    socket.end(() => {
      if (!this.isClosed) setImmediate(() => socket.destroy());
    });
  }
}

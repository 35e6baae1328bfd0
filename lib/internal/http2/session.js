// What the sessions of a client and of a server have in common.

import * as native from 'native:http2';
import { Emitter } from '../events/emitter.js';
import { Buffer } from '../buffer/globals.js';
import { outOfRange } from '../errors.js';
import { process } from '../process/object.js';
import { kCustomInspect } from '../symbols.js';
import {
  validateBuffer,
  validateFunction,
  validateInt32,
  validateNumber,
  validateObject,
} from '../validators.js';
import { NO_ERROR } from './constants.js';
import { http2Error, protocolError } from './errors.js';
import defer * as watching from './idle_watch.js';
import { SessionCore } from './session_core.js';
import { kCore } from './shared.js';
import defer * as proxies from './socket_proxy.js';

const MAX_STREAM_ID = 2 ** 32 - 1;

const STATE_NAMES = [
  'effectiveLocalWindowSize',
  'effectiveRecvDataLength',
  'nextStreamID',
  'localWindowSize',
  'lastProcStreamID',
  'remoteWindowSize',
  'outboundQueueSize',
  'deflateDynamicTableSize',
  'inflateDynamicTableSize',
];

/**
 * The core of a session that can still be used.
 * @param {Http2Session} session
 */
export function liveCore(session) {
  const core = session[kCore];
  if (core.isDestroyed) throw http2Error('INVALID_SESSION');
  core.idle?.touch();
  return core;
}

export class Http2Session extends Emitter {
  /** @type {SessionCore} */
  [kCore];
  /** @type {object | undefined} */
  #socket;

  /**
   * @param {boolean} isServer
   * @param {Record<string, any>} options
   * @param {any} socket
   */
  constructor(isServer, options, socket) {
    super();
    this[kCore] = new SessionCore(this, isServer, options, socket);
    this[kCore].start();
  }

  get type() {
    return this[kCore].isServer ? 0 : 1;
  }

  get connecting() {
    return this[kCore].connection === undefined;
  }

  get closed() {
    return this[kCore].isClosed;
  }

  get destroyed() {
    return this[kCore].isDestroyed;
  }

  get encrypted() {
    return this[kCore].isEncrypted;
  }

  get alpnProtocol() {
    return this[kCore].alpnProtocol;
  }

  get originSet() {
    const origins = this[kCore].originSet();
    return origins && [...origins];
  }

  get goawayCode() {
    return this[kCore].goawayCode ?? NO_ERROR;
  }

  get socket() {
    if (this[kCore].socket === undefined) return undefined;
    this.#socket ??= proxies.socketOfSession(this[kCore]);
    return this.#socket;
  }

  get pendingSettingsAck() {
    return this[kCore].negotiation.isPending;
  }

  get localSettings() {
    return this[kCore].negotiation.current('local');
  }

  get remoteSettings() {
    return this[kCore].negotiation.current('remote');
  }

  get state() {
    const { connection, isDestroyed } = this[kCore];
    if (connection === undefined || isDestroyed) return {};
    return Object.fromEntries(
      native.sessionState(connection).map((value, index) => [STATE_NAMES[index], value]),
    );
  }

  /** @param {unknown} id */
  setNextStreamID(id) {
    const core = liveCore(this);
    validateNumber(id, 'id');
    if (!(id > 0 && id <= MAX_STREAM_ID)) throw outOfRange('id', `> 0 and <= ${MAX_STREAM_ID}`, id);
    core.whenConnected((connection) => native.setNextStream(connection, id >>> 0));
  }

  /** @param {unknown} windowSize */
  setLocalWindowSize(windowSize) {
    const core = liveCore(this);
    validateInt32(windowSize, 'windowSize', 0);
    core.whenConnected((connection) => {
      const status = native.setWindow(connection, windowSize);
      if (status < 0) core.destroy(protocolError(status));
    });
  }

  /** @type {(payload: unknown, callback?: unknown) => boolean} */
  ping(payload, callback) {
    const core = liveCore(this);
    if (typeof payload === 'function') return this.ping(undefined, payload);
    const bytes = payload ?? Buffer.from(BigUint64Array.of(process.hrtime.bigint()).buffer);
    validateBuffer(bytes, 'payload');
    if (bytes.byteLength !== 8) throw http2Error('PING_LENGTH');
    validateFunction(callback, 'callback');
    return core.ping(bytes, callback);
  }

  /** @type {(settings?: unknown, callback?: unknown) => void} */
  settings(settings = {}, callback = undefined) {
    const core = liveCore(this);
    validateObject(settings, 'settings');
    if (callback !== undefined) validateFunction(callback, 'callback');
    core.negotiation.propose(settings, callback);
  }

  /** @type {(code?: unknown, lastStreamID?: unknown, opaqueData?: unknown) => void} */
  goaway(code = NO_ERROR, lastStreamID = 0, opaqueData = undefined) {
    const core = liveCore(this);
    if (opaqueData !== undefined) validateBuffer(opaqueData, 'opaqueData');
    validateNumber(code, 'code');
    validateNumber(lastStreamID, 'lastStreamID');
    core.whenConnected((connection) =>
      native.goaway(connection, code >>> 0, lastStreamID | 0, opaqueData),
    );
  }

  /** @param {unknown} [callback] */
  close(callback) {
    if (this.closed || this.destroyed) return;
    if (typeof callback === 'function') this.once('close', /** @type {() => void} */ (callback));
    this[kCore].close();
  }

  /** @type {(error?: any, code?: unknown) => void} */
  destroy(error, code) {
    if (typeof error !== 'number')
      this[kCore].destroy(error ?? undefined, typeof code === 'number' ? code >>> 0 : undefined);
    else
      this[kCore].destroy(
        error === NO_ERROR ? undefined : http2Error('SESSION_ERROR', error),
        error >>> 0,
      );
  }

  /** @type {(msecs: unknown, callback?: unknown) => this} */
  setTimeout(msecs, callback) {
    const core = this[kCore];
    if (core.isDestroyed) return this;
    const isWriting = () => core.streams.values().some((stream) => stream.unwritten > 0);
    core.idle ??= new watching.IdleWatch(this, () => (isWriting() ? core.payloadSent() : 0));
    core.idle.set(msecs, callback);
    return this;
  }

  ref() {
    this[kCore].socket?.ref?.();
  }

  unref() {
    this[kCore].socket?.unref?.();
  }

  /** @type {(depth: number, options: object, inspect: Function) => unknown} */
  [kCustomInspect](depth, options, inspect) {
    if (depth < 0) return this;
    const { type, closed, destroyed, state, localSettings, remoteSettings } = this;
    const shown = { type, closed, destroyed, state, localSettings, remoteSettings };
    return `Http2Session ${inspect(shown, { ...options, depth })}`;
  }

  /** @type {(error: Error, event: string, stream: any) => void} */
  [Symbol.for('nodejs.rejection')](error, event, stream) {
    (event === 'stream' ? stream : this).destroy(error);
  }
}

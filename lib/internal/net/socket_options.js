// A socket's options and addresses. An option that is set early is applied on connecting.

import { outOfRange, invalidArgType } from '../errors.js';
import { TIMEOUT_MAX } from '../loop/timers.js';
import { process } from '../process/object.js';
import { errnoError } from '../system_errors.js';
import { validateFunction, validateInt32, validateNumber } from '../validators.js';
import { toAddressInfo } from './handles.js';
import { IdleTimer } from './idle_timer.js';
import { kState, transportOf } from './socket_state.js';

/** @typedef {import('./socket_state.js').Socket} Socket */

/** @param {any} milliseconds */
export const toSeconds = (milliseconds) => Math.max(0, ~~(milliseconds / 1000));

/** @param {Socket} socket */
function connectedTransport(socket) {
  return socket.connecting ? undefined : transportOf(socket);
}

/** @param {Socket} socket */
export function applyOptions(socket) {
  const transport = transportOf(socket);
  if (transport === undefined) return;
  /** @type {import('./socket_state.js').SocketState} */
  const { noDelay, keepAlive, typeOfService } = socket[kState];
  if (noDelay) transport.setNoDelay(true);
  if (keepAlive) transport.setKeepAlive(true, ...keepAlive);
  if (typeOfService !== undefined) transport.setTypeOfService(typeOfService);
}

/** @param {unknown} value */
function toTimeout(value) {
  validateNumber(value, 'msecs');
  if (!(value >= 0 && Number.isFinite(value))) {
    throw outOfRange('msecs', 'a non-negative finite number', value);
  }
  if (value <= TIMEOUT_MAX) return value;
  process.emitWarning(
    `${value} does not fit into a 32-bit signed integer.\nTimer duration was truncated to ${TIMEOUT_MAX}.`,
    'TimeoutOverflowWarning',
  );
  return TIMEOUT_MAX;
}

/** @param {Socket} socket */
function remoteOf(socket) {
  const state = socket[kState];
  if (state === undefined) return undefined;
  state.remote ??= toAddressInfo(connectedTransport(socket)?.remoteAddress());
  return state.remote;
}

/** @param {Socket} socket */
const localOf = (socket) => toAddressInfo(transportOf(socket)?.localAddress());

/** @type {Record<string, any> & ThisType<Socket>} */
export const optionMembers = {
  /** @type {(milliseconds: number, callback?: () => void) => Socket} */
  setTimeout(milliseconds, callback) {
    if (this.destroyed) return this;
    const limit = toTimeout(milliseconds);
    if (callback !== undefined) validateFunction(callback, 'callback');
    this.timeout = milliseconds;
    const state = this[kState];
    if (limit > 0) state.idleTimer ??= new IdleTimer(this);
    state.idleTimer?.start(limit);
    if (callback === undefined) return this;
    return limit === 0 ? this.removeListener('timeout', callback) : this.once('timeout', callback);
  },

  _onTimeout() {
    this.emit('timeout');
  },

  /** Counts as activity. */
  _unrefTimer() {
    this[kState].idleTimer?.restart();
  },

  setNoDelay(enable = true) {
    const state = this[kState];
    if (Boolean(enable) === state.noDelay) return this;
    state.noDelay = Boolean(enable);
    connectedTransport(this)?.setNoDelay(state.noDelay);
    return this;
  },

  /** @type {(enable?: any, initialDelay?: number, interval?: number, count?: number) => Socket} */
  setKeepAlive(enable, initialDelay, interval, count) {
    if (typeof enable === 'object' && enable !== null) {
      ({ enable, initialDelay, interval, count } = enable);
    }
    /** @type {[number, number?, number?]} */
    const timing = [
      toSeconds(initialDelay),
      interval === undefined ? undefined : toSeconds(interval),
      count === undefined ? undefined : Math.max(0, count | 0),
    ];
    const state = this[kState];
    const isSame = enable
      ? timing.every((value, index) => value === state.keepAlive?.[index])
      : state.keepAlive === undefined;
    if (isSame) return this;
    state.keepAlive = enable ? timing : undefined;
    connectedTransport(this)?.setKeepAlive(Boolean(enable), ...timing);
    return this;
  },

  /** @param {number} value */
  setTypeOfService(value) {
    if (Number.isNaN(value)) throw invalidArgType('tos', 'number', value);
    validateInt32(value, 'tos', 0, 255);
    this[kState].typeOfService = value;
    const status = connectedTransport(this)?.setTypeOfService(value);
    if (status) throw errnoError(status, 'setTypeOfService');
    return this;
  },

  getTypeOfService() {
    const value = connectedTransport(this)?.getTypeOfService() ?? this[kState].typeOfService ?? 0;
    if (value < 0) throw errnoError(value, 'getTypeOfService');
    return value;
  },

  ref() {
    this[kState].isReferenced = true;
    (transportOf(this) ?? this._handle)?.setRef(true);
    return this;
  },

  unref() {
    this[kState].isReferenced = false;
    (transportOf(this) ?? this._handle)?.setRef(false);
    return this;
  },

  address() {
    return localOf(this) ?? {};
  },
  get localAddress() {
    return this[kState]?.boundPath ?? localOf(this)?.address;
  },
  get localPort() {
    return localOf(this)?.port;
  },
  get localFamily() {
    return localOf(this)?.family;
  },
  get remoteAddress() {
    return remoteOf(this)?.address;
  },
  get remotePort() {
    return remoteOf(this)?.port;
  },
  get remoteFamily() {
    return remoteOf(this)?.family;
  },
};

// net.Socket.

import { Buffer } from '../buffer/globals.js';
import { codedError, invalidArgType, invalidArgValue } from '../errors.js';
import { setImmediate } from '../loop/immediates.js';
import { nextTick } from '../loop/ticks.js';
import { Duplex } from '../stream/duplex.js';
import { defineMembers, inherit } from '../stream/side_state.js';
import { isInstance } from './is_instance.js';
import { kTransfer } from '../symbols.js';
import { errnoError } from '../system_errors.js';
import { validateInt32, validateNumber } from '../validators.js';
import { normalizeArgs } from './arguments.js';
import defer * as blocking from './block_list.js';
import defer * as bound from './bound_socket.js';
import defer * as connecting from './connect.js';
import { openDescriptor } from './handles.js';
import {
  attachHandle,
  cancelOutput,
  encodeChunk,
  endOutput,
  startReading,
  stopReading,
  writeData,
} from './socket_io.js';
import { applyOptions, optionMembers, toSeconds } from './socket_options.js';
import {
  kConnected,
  kState,
  kStreamError,
  kUseTransport,
  SocketState,
  transportOf,
} from './socket_state.js';
import { TCP } from './stream_events.js';
import defer * as transferring from './transfer.js';
import defer * as userBuffers from './user_buffer.js';
import * as streams from 'native:stream';

/** @typedef {import('./socket_state.js').Socket} AnySocket */
/** @typedef {import('./socket_io.js').Callback} Callback */

const OBJECT_MODES = ['objectMode', 'readableObjectMode', 'writableObjectMode'];

/** @param {Record<string, any>} options */
function stateFor(options) {
  const state = new SocketState();
  const { keepAliveInitialDelay, typeOfService, blockList, onread } = options;
  if (keepAliveInitialDelay !== undefined) {
    validateNumber(keepAliveInitialDelay, 'options.keepAliveInitialDelay');
  }
  if (typeOfService !== undefined) validateInt32(typeOfService, 'options.typeOfService', 0, 255);
  if (blockList && !blocking.BlockList.isBlockList(blockList)) {
    throw invalidArgType('options.blockList', 'net.BlockList', blockList);
  }
  state.noDelay = Boolean(options.noDelay);
  if (options.keepAlive) state.keepAlive = [toSeconds(keepAliveInitialDelay)];
  state.typeOfService = typeOfService;
  state.blockList = blockList;
  if (onread) state.userBuffer = userBuffers.UserBuffer.from(onread);
  return state;
}

/** @type {(socket: AnySocket, handle: any) => any} */
function nativeHandle(socket, handle) {
  if (streams.isByteStream(handle)) return handle;
  const taken = bound.takeBound(handle);
  if (taken === undefined) throw invalidArgType('options.handle', 'net.BoundSocket', handle);
  Object.assign(socket[kState], { isBound: true, boundPath: taken.path });
  return taken.handle;
}

/** @type {any} */
export const Socket = /** @this {any} */ function Socket(/** @type {any} */ options) {
  if (!isInstance(this, Socket)) return new /** @type {any} */ (Socket)(options);
  options = typeof options === 'number' ? { fd: options } : (options ?? {});
  for (const name of OBJECT_MODES) {
    if (options[name]) throw invalidArgValue(`options.${name}`, options[name], 'is not supported');
  }
  this[kState] = stateFor(options);
  this.connecting = false;
  this._handle = null;
  this._parent = null;
  this._host = null;
  this._hadError = false;
  this.server = null;
  this._server = null;
  Duplex.call(this, {
    allowHalfOpen: Boolean(options.allowHalfOpen),
    emitClose: false,
    decodeStrings: false,
    readable: options.readable,
    writable: options.writable,
    highWaterMark: options.highWaterMark,
    readableHighWaterMark: options.readableHighWaterMark,
    writableHighWaterMark: options.writableHighWaterMark,
    encoding: options.encoding,
    defaultEncoding: options.defaultEncoding,
    captureRejections: options.captureRejections,
    signal: options.signal,
  });

  if (options.handle) {
    this[kUseTransport](nativeHandle(this, options.handle));
  } else if (options.fd !== undefined) {
    validateInt32(options.fd, 'fd', 0);
    this[kUseTransport](openDescriptor(options.fd));
  } else {
    return;
  }
  if (this[kState].isBound) return;
  applyOptions(this);
  if (options.readable === false) return;
  if (options.pauseOnCreate) this.readableFlowing = false;
  else if (!options.manualStart) this.read(0);
};
inherit(Socket, Duplex);

/** @type {(socket: AnySocket, hadError: boolean) => void} */
function emitClose(socket, hadError) {
  cancelOutput(socket);
  socket.emit('close', hadError);
}

/** @param {AnySocket} socket */
function reset(socket) {
  const transport = transportOf(socket);
  const status = transport?.abortOnClose();
  socket.destroy(status ? errnoError(status, 'reset') : undefined);
}

/** @type {(socket: AnySocket, encoding: unknown, callback: unknown) => boolean} */
function refuseAfterFin(socket, encoding, callback) {
  const error = Object.assign(new Error('This socket has been ended by the other party'), {
    code: 'EPIPE',
  });
  const done = typeof encoding === 'function' ? encoding : callback;
  if (typeof done === 'function') nextTick(/** @type {Callback} */ (done), error);
  socket.destroy(error);
  return false;
}

/** @type {Record<PropertyKey, any> & ThisType<AnySocket>} */
const members = {
  /** @param {any[]} args */
  connect(...args) {
    connecting.connect(this, ...normalizeArgs(args));
    return this;
  },

  /** @param {import('native:net').Socket} handle */
  [kUseTransport](handle) {
    this[kState].transport = handle;
    attachHandle(this, handle);
  },

  [kConnected]() {
    attachHandle(this, this._handle);
  },

  [kStreamError]: errnoError,

  [kTransfer]() {
    return transferring.transferSocket(this);
  },

  _read() {
    startReading(this);
  },

  pause() {
    if (this[kState].userBuffer) stopReading(this);
    return Duplex.prototype.pause.call(this);
  },

  resume() {
    if (this[kState].userBuffer) nextTick(() => this.isPaused() || startReading(this));
    return Duplex.prototype.resume.call(this);
  },

  /** @type {(chunk: unknown, encoding?: unknown, callback?: unknown) => boolean} */
  write(chunk, encoding, callback) {
    const isOver = this[kState].hasPeerEnded && !this.allowHalfOpen && this.readableEnded;
    if (isOver && this.writableEnded) return refuseAfterFin(this, encoding, callback);
    return Duplex.prototype.write.call(this, chunk, encoding, callback);
  },

  /** @type {(chunk: string | Uint8Array, encoding: string, callback: Callback) => void} */
  _write(chunk, encoding, callback) {
    writeData(this, encodeChunk(chunk, encoding), callback);
  },

  /** @type {(writes: { chunk: any, encoding: string }[], callback: Callback) => void} */
  _writev(writes, callback) {
    const chunks = writes.map(({ chunk, encoding }) => encodeChunk(chunk, encoding));
    writeData(this, chunks, callback);
  },

  /** @param {() => void} callback */
  _final(callback) {
    endOutput(this, callback);
  },

  /** @type {(error: Error | null, callback: Callback) => void} */
  _destroy(error, callback) {
    /** @type {SocketState} */
    const state = this[kState];
    const handle = this._handle;
    this.connecting = false;
    state.stopConnecting?.();
    state.idleTimer?.stop();
    if (handle) {
      state.bytesRead = handle.totalRead();
      state.bytesWritten = handle.totalWritten();
      handle.close();
    }
    state.transport?.close();
    state.transport = undefined;
    this._handle = null;
    callback(error);
    if (handle) setImmediate(emitClose, this, Boolean(error));
    else nextTick(emitClose, this, Boolean(error));
    this._server?._connectionClosed?.();
    this._server = null;
  },

  destroySoon() {
    if (this.writable) this.end();
    if (this.writableFinished) this.destroy();
    else this.once('finish', this.destroy);
  },

  resetAndDestroy() {
    if (!this._handle) {
      return this.destroy(codedError(Error, 'ERR_SOCKET_CLOSED', 'Socket is closed'));
    }
    if (this._handle.type?.() !== TCP) {
      throw codedError(TypeError, 'ERR_INVALID_HANDLE_TYPE', 'This handle type cannot be sent');
    }
    if (this.connecting) this.once('connect', () => reset(this));
    else reset(this);
    return this;
  },

  get _connecting() {
    return this.connecting;
  },

  get pending() {
    return !this._handle || this.connecting;
  },

  get readyState() {
    if (this.connecting) return 'opening';
    if (this.readable) return this.writable ? 'open' : 'readOnly';
    return this.writable ? 'writeOnly' : 'closed';
  },

  get bufferSize() {
    return this._handle ? this.writableLength : undefined;
  },

  get bytesRead() {
    return this._handle?.totalRead() ?? this[kState]?.bytesRead;
  },

  get bytesWritten() {
    const state = this[kState];
    if (state === undefined) return undefined;
    let total = (this._handle?.totalWritten() ?? state.bytesWritten) + (state.waiting?.size ?? 0);
    for (const { chunk, encoding } of this.writableBuffer) {
      total += Buffer.byteLength(chunk, encoding);
    }
    return total;
  },
};
defineMembers(Socket.prototype, optionMembers);
defineMembers(Socket.prototype, members);

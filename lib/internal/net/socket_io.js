// Joins a socket's stream to its native handle.

import { getAsyncContext, setAsyncContext } from '../async_context.js';
import { Buffer, FastBuffer } from '../buffer/globals.js';
import { codedError } from '../errors.js';
import { statuses } from '../system_errors.js';
import { kLayerEvent, kState, kStreamError } from './socket_state.js';
import { DATA, DRAIN, END, EOF, QUEUED, SHUT_DOWN, WRITTEN } from './stream_events.js';

/** @typedef {import('./socket_state.js').Socket} Socket */
/** @typedef {import('./socket_state.js').SocketState} SocketState */
/** @typedef {string | Uint8Array} Chunk */
/** @typedef {(error?: Error | null) => void} Callback */

/**
 * Makes `handle` the one that the socket reads and writes.
 * @param {Socket} socket
 * @param {import('native:stream').ByteStream} handle
 */
export function attachHandle(socket, handle) {
  socket._handle = handle;
  handle.owner = socket;
  socket[kState].isReading = false;
  handle.onEvent((event, value, detail) => {
    if (event === DATA) onData(socket, new FastBuffer(value));
    else if (event === DRAIN) finishWrite(socket, value);
    else if (event === END) onEnd(socket, value);
    else if (event === SHUT_DOWN) finishShutDown(socket[kState]);
    else socket[kLayerEvent](event, value, detail);
  });
}

/** @type {(socket: Socket, bytes: any) => void} */
function onData(socket, bytes) {
  const { userBuffer } = socket[kState];
  const wantsMore = userBuffer ? userBuffer.deliver(socket, bytes) : socket.push(bytes);
  if (!wantsMore) stopReading(socket);
}

/** @type {(socket: Socket, status: number) => void} */
function onEnd(socket, status) {
  if (status !== EOF) return socket.destroy(socket[kStreamError](status, 'read'));
  socket[kState].hasPeerEnded = true;
  socket.push(null);
  socket.read(0);
}

/** @param {Socket} socket */
export function startReading(socket) {
  /** @type {SocketState} */
  const state = socket[kState];
  if (state.isReading || state.hasPeerEnded || socket.connecting || !socket._handle) return;
  state.isReading = true;
  if (state.userBuffer?.deliver(socket) === false) state.isReading = false;
  if (!state.isReading) return;
  const status = socket._handle?.setReading(true);
  if (status) socket.destroy(socket[kStreamError](status, 'read'));
}

/** @param {Socket} socket */
export function stopReading(socket) {
  if (!socket[kState].isReading) return;
  socket[kState].isReading = false;
  socket._readableState.reading = false;
  socket._handle?.setReading(false);
}

/** @type {(chunk: Chunk, encoding: string) => Chunk} */
export function encodeChunk(chunk, encoding) {
  return encoding === 'utf8' || typeof chunk !== 'string' ? chunk : Buffer.from(chunk, encoding);
}

/** @type {(socket: Socket, data: Chunk | Chunk[], callback: Callback) => void} */
export function writeData(socket, data, callback) {
  /** @type {SocketState} */
  const state = socket[kState];
  if (socket.connecting) {
    const size = [data].flat().reduce((sum, chunk) => sum + Buffer.byteLength(chunk), 0);
    state.waiting = { resume: () => writeData(socket, data, callback), cancel: callback, size };
    return;
  }
  const handle = socket._handle;
  if (!handle) return callback(codedError(Error, 'ERR_SOCKET_CLOSED', 'Socket is closed'));
  const status = Array.isArray(data) ? handle.writeList(data) : handle.write(data);
  if (status === WRITTEN) return callback();
  if (status !== QUEUED) return callback(socket[kStreamError](status, 'write'));
  state.onWritten = callback;
  state.writeContext = getAsyncContext();
}

/** @type {(socket: Socket, status: number) => void} */
function finishWrite(socket, status) {
  /** @type {SocketState} */
  const state = socket[kState];
  const callback = state.onWritten;
  if (callback === undefined) return;
  setAsyncContext(state.writeContext);
  state.onWritten = state.writeContext = undefined;
  callback(status === 0 ? null : socket[kStreamError](status, 'write'));
}

/** @type {(socket: Socket, callback: () => void) => void} */
export function endOutput(socket, callback) {
  /** @type {SocketState} */
  const state = socket[kState];
  if (socket.connecting) {
    state.waiting = { resume: () => endOutput(socket, callback), cancel() {}, size: 0 };
  } else if (socket._handle?.isOpen()) {
    state.onShutDown = callback;
    socket._handle.shutDown();
  } else {
    callback();
  }
}

/** @param {SocketState} state */
function finishShutDown(state) {
  const callback = state.onShutDown;
  state.onShutDown = undefined;
  callback?.();
}

/**
 * Goes on with the write or the end that waited for the connection.
 * @param {Socket} socket
 */
export function resumeWaiting(socket) {
  const { waiting } = socket[kState];
  socket[kState].waiting = undefined;
  waiting?.resume();
}

/**
 * Answers whatever was still under way when the handle closed.
 * @param {Socket} socket
 */
export function cancelOutput(socket) {
  /** @type {SocketState} */
  const state = socket[kState];
  const { waiting } = state;
  state.waiting = undefined;
  const message = 'Socket closed before the connection was established';
  waiting?.cancel(codedError(Error, 'ERR_SOCKET_CLOSED_BEFORE_CONNECTION', message));
  finishWrite(socket, statuses.ECANCELED);
  finishShutDown(state);
}

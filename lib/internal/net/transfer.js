// Moves sockets and servers to another thread, as their descriptors.

import { codedError } from '../errors.js';
import { errnoError } from '../system_errors.js';
import { openDescriptor } from './handles.js';
import defer * as servers from './server.js';
import defer * as sockets from './socket.js';
import { kState } from './socket_state.js';
import { TCP } from './stream_events.js';

/** @param {string} what */
function notTransferable(what) {
  const message = `${what} cannot be transferred in its current state`;
  return codedError(Error, 'ERR_WORKER_HANDLE_NOT_TRANSFERABLE', message);
}

/** @param {import('native:net').Socket} handle */
function copyDescriptor(handle) {
  const fd = handle.copyDescriptor();
  if (fd < 0) throw errnoError(fd, 'dup');
  return fd;
}

/** @param {any} socket */
export function transferSocket(socket) {
  const handle = socket._handle;
  const isUsed = socket.bytesRead > 0 || socket.writableLength > 0 || socket.connecting;
  if (!handle || handle !== socket[kState].transport || handle.type() !== TCP || isUsed) {
    throw notTransferable('net.Socket');
  }
  const data = { fd: copyDescriptor(handle), allowHalfOpen: socket.allowHalfOpen };
  socket.destroy();
  return { module: 'internal/net/transfer', revive: 'reviveSocket', data };
}

/** @param {{ fd: number, allowHalfOpen: boolean }} data */
export function reviveSocket(data) {
  return new sockets.Socket(data);
}

/** @param {any} server */
export function transferServer(server) {
  if (server._handle?.type?.() !== TCP) throw notTransferable('net.Server');
  const { allowHalfOpen, pauseOnConnect, noDelay, keepAlive, highWaterMark } = server;
  const keepAliveInitialDelay = server.keepAliveInitialDelay * 1000;
  const options = { allowHalfOpen, pauseOnConnect, noDelay, keepAlive, highWaterMark };
  const data = { fd: copyDescriptor(server._handle), ...options, keepAliveInitialDelay };
  server.close();
  return { module: 'internal/net/transfer', revive: 'reviveServer', data };
}

/** @param {{ fd: number }} data */
export function reviveServer({ fd, ...options }) {
  return new servers.Server(options).listen(openDescriptor(fd));
}

// net.Server.

import defer * as diagnostics from '../../diagnostics_channel.js';
import { codedError, invalidArgType } from '../errors.js';
import defer * as aborting from '../events/abort_listener.js';
import { EventEmitter } from '../events/emitter.js';
import { nextTick } from '../loop/ticks.js';
import { defineMembers, getDefaultHighWaterMark, inherit } from '../stream/side_state.js';
import { isInstance } from './is_instance.js';
import { kTransfer } from '../symbols.js';
import { errnoError } from '../system_errors.js';
import { validateAbortSignal, validateNumber } from '../validators.js';
import { normalizeArgs } from './arguments.js';
import defer * as blocking from './block_list.js';
import { toAddressInfo } from './handles.js';
import { Opening } from './listen.js';
import { Socket } from './socket.js';
import { toSeconds } from './socket_options.js';
import defer * as transferring from './transfer.js';

/** @typedef {any} AnyServer */
/** @typedef {import('native:net').Socket} Handle */

/** @type {{ sockets: any, listening: any } | undefined} */
let channels;

function getChannels() {
  channels ??= {
    sockets: diagnostics.default.channel('net.server.socket'),
    listening: diagnostics.default.tracingChannel('net.server.listen'),
  };
  return channels;
}

/** @type {any} */
export const Server = /** @this {any} */ function Server(
  /** @type {any} */ options,
  /** @type {any} */ onConnection,
) {
  if (!isInstance(this, Server)) return new /** @type {any} */ (Server)(options, onConnection);
  EventEmitter.call(this);
  if (typeof options === 'function') [options, onConnection] = [{}, options];
  options ??= {};
  if (typeof options !== 'object') throw invalidArgType('options', 'Object', options);
  if (typeof onConnection === 'function') this.on('connection', onConnection);

  const { keepAliveInitialDelay, highWaterMark, blockList } = options;
  if (keepAliveInitialDelay !== undefined) {
    validateNumber(keepAliveInitialDelay, 'options.keepAliveInitialDelay');
  }
  if (highWaterMark !== undefined) validateNumber(highWaterMark, 'options.highWaterMark');
  if (blockList && !blocking.BlockList.isBlockList(blockList)) {
    throw invalidArgType('options.blockList', 'net.BlockList', blockList);
  }
  this._connections = 0;
  this._handle = null;
  this._opening = null;
  this._unref = false;
  this.allowHalfOpen = options.allowHalfOpen || false;
  this.pauseOnConnect = Boolean(options.pauseOnConnect);
  this.noDelay = Boolean(options.noDelay);
  this.keepAlive = Boolean(options.keepAlive);
  this.keepAliveInitialDelay = toSeconds(keepAliveInitialDelay);
  this.highWaterMark = highWaterMark >= 0 ? highWaterMark : getDefaultHighWaterMark(false);
  if (blockList) this.blockList = blockList;
};
inherit(Server, EventEmitter);

/**
 * Whether the server has as many connections as it allows.
 * @param {AnyServer} server
 */
export function isFull(server) {
  const limit = server.maxConnections;
  return limit !== undefined && limit !== null && server._connections >= limit;
}

/** @type {(server: AnyServer, handle: Handle) => void} */
function drop(server, handle) {
  const local = toAddressInfo(handle.localAddress());
  const remote = toAddressInfo(handle.remoteAddress());
  handle.close();
  if (local === undefined) return void server.emit('drop');
  server.emit('drop', {
    __proto__: null,
    localAddress: local.address,
    localPort: local.port,
    localFamily: local.family,
    remoteAddress: remote?.address,
    remotePort: remote?.port,
    remoteFamily: remote?.family,
  });
}

/** @type {(server: AnyServer, handle: Handle | number) => void} */
function accept(server, handle) {
  if (typeof handle === 'number') return void server.emit('error', errnoError(handle, 'accept'));
  if (isFull(server)) return drop(server, handle);
  const remote = server.blockList && handle.remoteAddress();
  if (Array.isArray(remote) && server.blockList.check(remote[0], `ipv${remote[1]}`)) {
    return handle.close();
  }
  const socket = new Socket({
    handle,
    allowHalfOpen: server.allowHalfOpen,
    pauseOnCreate: server.pauseOnConnect,
    highWaterMark: server.highWaterMark,
    noDelay: server.noDelay,
    keepAlive: server.keepAlive,
    keepAliveInitialDelay: server.keepAliveInitialDelay * 1000,
  });
  server._connections++;
  socket.server = socket._server = server;
  server.emit('connection', socket);
  const { sockets } = getChannels();
  if (sockets.hasSubscribers) sockets.publish({ socket });
}

/** @type {(server: AnyServer, handle: Handle, path: string | undefined) => void} */
function serve(server, handle, path) {
  server._handle = handle;
  handle.owner = server;
  server._pipeName = path;
  handle.onEvent((_event, connection) => accept(server, connection));
  if (server._unref) handle.setRef(false);
  getChannels().listening.asyncEnd.publish({ server });
  nextTick(() => server._handle && server.emit('listening'));
}

/** @type {(server: AnyServer, signal: any) => void} */
function closeOnAbort(server, signal) {
  validateAbortSignal(signal, 'options.signal');
  if (signal === undefined) return;
  const close = () => server.close();
  if (signal.aborted) return nextTick(close);
  const listener = aborting.addAbortListener(signal, close);
  server.once('close', () => listener[Symbol.dispose]());
}

/** @type {Record<PropertyKey, any> & ThisType<AnyServer>} */
const members = {
  /** @param {any[]} args */
  listen(...args) {
    const [options, onListening] = normalizeArgs(args);
    if (this._handle) {
      const message = 'Listen method has been called more than once without closing.';
      throw codedError(Error, 'ERR_SERVER_ALREADY_LISTEN', message);
    }
    const { listening } = getChannels();
    listening.asyncStart.publish({ server: this, options });
    if (onListening !== null) this.once('listening', onListening);
    closeOnAbort(this, options.signal);
    this._opening = new Opening(this, options, args, {
      onOpen: (handle, path) => serve(this, handle, path),
      onError: (error) => {
        listening.error.publish({ server: this, error });
        nextTick(() => this.emit('error', error));
      },
    });
    this._opening.start(options, args);
    return this;
  },

  get listening() {
    return Boolean(this._handle);
  },

  address() {
    if (this._pipeName !== undefined) return this._pipeName;
    return toAddressInfo(this._handle?.localAddress()) ?? null;
  },

  /** @param {(error: Error | null, count: number) => void} callback */
  getConnections(callback) {
    nextTick(callback, null, this._connections);
    return this;
  },

  /** @param {(error?: Error) => void} [callback] */
  close(callback) {
    if (typeof callback === 'function') {
      const notRunning = () =>
        callback(codedError(Error, 'ERR_SERVER_NOT_RUNNING', 'Server is not running.'));
      this.once('close', this._handle ? callback : notRunning);
    }
    this._handle?.close();
    this._handle = this._opening = null;
    this._emitCloseIfDrained();
    return this;
  },

  _connectionClosed() {
    this._connections--;
    this._emitCloseIfDrained();
  },

  _emitCloseIfDrained() {
    if (!this._handle && this._connections === 0) nextTick(() => this.emit('close'));
  },

  ref() {
    this._unref = false;
    this._handle?.setRef(true);
    return this;
  },

  unref() {
    this._unref = true;
    this._handle?.setRef(false);
    return this;
  },

  async [Symbol.asyncDispose]() {
    if (!this._handle) return;
    await new Promise((resolve, reject) => {
      this.close((/** @type {unknown} */ error) => (error ? reject(error) : resolve(undefined)));
    });
  },

  /** @type {(error: Error, event: string, socket: any) => void} */
  [Symbol.for('nodejs.rejection')](error, event, socket) {
    if (event === 'connection') socket.destroy(error);
    else this.emit('error', error);
  },

  [kTransfer]() {
    return transferring.transferServer(this);
  },
};
defineMembers(Server.prototype, members);

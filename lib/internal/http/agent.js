// The pool of client sockets. Packages extend it and read its tables, which have Node's shape.

import net from '../../net.js';
import { getAsyncContext, setAsyncContext } from '../async_context.js';
import { EventEmitter } from '../events/emitter.js';
import { defineMembers, inherit } from '../stream/side_state.js';
import { validateNumber, validateOneOf, validateString } from '../validators.js';
import defer * as proxies from './proxy.js';
import { mergeOptions } from './request_options.js';

/** @import { Socket } from './link.js' */
/** @typedef {Record<string, any>} Options */

const kIsFree = Symbol('isFree');
const kWish = Symbol('wish');
export const kProxy = Symbol('proxy');

/** @type {any} */
export const Agent = /** @this {any} */ function Agent(/** @type {Options | undefined} */ options) {
  if (!(Object(this) instanceof Agent)) return new /** @type {any} */ (Agent)(options);
  EventEmitter.call(this);
  /** @type {Options} */
  const own = { __proto__: null, noDelay: true, ...options, path: null };
  this.options = own;
  this.defaultPort = own.defaultPort || 80;
  this.protocol = own.protocol || 'http:';
  this.requests = Object.create(null);
  this.sockets = Object.create(null);
  this.freeSockets = Object.create(null);
  this.keepAliveMsecs = own.keepAliveMsecs || 1000;
  this.keepAlive = own.keepAlive || false;
  this.maxSockets = own.maxSockets || Agent.defaultMaxSockets;
  this.maxFreeSockets = own.maxFreeSockets || 256;
  this.scheduling = own.scheduling || 'lifo';
  validateOneOf(this.scheduling, 'scheduling', ['fifo', 'lifo']);
  if (own.maxTotalSockets !== undefined) validateNumber(own.maxTotalSockets, 'maxTotalSockets', 1);
  this.maxTotalSockets = own.maxTotalSockets ?? Infinity;
  this.totalSocketCount = 0;
  const margin = own.agentKeepAliveTimeoutBuffer;
  this.agentKeepAliveTimeoutBuffer = Number.isFinite(margin) && margin >= 0 ? margin : 1000;
  if (own.proxyEnv) this[kProxy] = proxies.proxyFromEnvironment(own.proxyEnv, this.protocol);

  this.on('free', (/** @type {Socket} */ socket, /** @type {Options} */ origin) =>
    takeBack(this, socket, origin),
  );
  this.on('newListener', (/** @type {unknown} */ event) => {
    if (event !== 'keylog' || this.listenerCount('keylog') > 0) return;
    for (const socket of allSockets(this)) forwardKeys(this, socket);
  });
};
inherit(Agent, EventEmitter);
Agent.defaultMaxSockets = Infinity;

/** @type {(agent: any) => Socket[]} */
const allSockets = (agent) =>
  [...Object.values(agent.freeSockets), ...Object.values(agent.sockets)].flat();

/** @type {(agent: any, socket: Socket) => void} */
function forwardKeys(agent, socket) {
  socket.on('keylog', (/** @type {unknown} */ line) => agent.emit('keylog', line, socket));
}

/** @type {(table: Options, name: string, item: unknown) => void} */
function enlist(table, name, item) {
  if (table[name] === undefined) table[name] = [item];
  else table[name].push(item);
}

/** @type {(table: Options, name: string, item: unknown) => void} */
function delist(table, name, item) {
  const list = table[name];
  const index = list?.indexOf(item) ?? -1;
  if (index < 0) return;
  if (list.length === 1) delete table[name];
  if (index === 0) list.shift();
  else list.splice(index, 1);
}

/**
 * The request's options with the agent's on top, and the name to ask a TLS server for.
 * @type {(agent: any, request: any, given: Options) => Options}
 */
function connectionOptions(agent, request, given) {
  const options = mergeOptions(given, agent.options);
  if (options.socketPath) options.path = options.socketPath;
  if (options.servername || options.servername === '') return options;
  const header = request.getHeader?.('host');
  if (header) validateString(header, 'options.headers.host');
  const name = header ? /^\[(.*)\]|^[^:]*/.exec(header) : null;
  const host = name === null ? options.host : (name[1] ?? name[0]);
  options.servername = net.isIP(host) ? '' : host;
  return options;
}

/** @type {(agent: any, request: any, socket: Socket) => void} */
function lend(agent, request, socket) {
  request.onSocket(socket);
  if (request.timeout !== undefined && request.timeout !== (agent.options.timeout || 0)) {
    socket.setTimeout?.(request.timeout);
  }
}

/** @this {Socket} */
function discardFreeSocket() {
  this.destroy();
  this.emit('agentRemove');
}

/** @type {(agent: any, socket: Socket, options: Options) => void} */
function takeBack(agent, socket, options) {
  if (!socket.writable || socket.readableLength > 0) return void socket.destroy();
  const name = agent.getName(options);
  const next = agent.requests[name]?.[0];
  if (next !== undefined) {
    delist(agent.requests, name, next);
    inContextOf(next, () => lend(agent, next, socket));
    return;
  }

  const freeCount = agent.freeSockets[name]?.length ?? 0;
  const isSurplus =
    freeCount >= agent.maxFreeSockets ||
    freeCount + (agent.sockets[name]?.length ?? 0) > agent.maxSockets ||
    agent.totalSocketCount > agent.maxTotalSockets ||
    (agent.totalSocketCount === agent.maxTotalSockets && Object.keys(agent.requests).length > 0);
  const isWanted = agent.keepAlive && socket._httpMessage?.shouldKeepAlive;
  if (!isWanted || isSurplus || !agent.keepSocketAlive(socket)) return void socket.destroy();

  socket._httpMessage = null;
  socket[kIsFree] = true;
  agent.removeSocket(socket, options);
  socket.once('error', discardFreeSocket);
  enlist(agent.freeSockets, name, socket);
}

/** @type {(request: any, action: () => void) => void} */
function inContextOf(request, action) {
  const outer = getAsyncContext();
  setAsyncContext(request[kWish]?.context);
  try {
    action();
  } finally {
    setAsyncContext(outer);
  }
}

/** @type {(agent: any, socket: Socket, options: Options) => void} */
function adopt(agent, socket, options) {
  enlist(agent.sockets, agent.getName(options), socket);
  const forget = () => {
    agent.totalSocketCount--;
    agent.removeSocket(socket, options);
  };
  const listeners = Object.entries({
    free: () => agent.emit('free', socket, options),
    close: forget,
    timeout: () => socket[kIsFree] && socket.destroy(),
    agentRemove: () => {
      for (const [event, listener] of listeners) socket.removeListener(event, listener);
      forget();
    },
  });
  for (const [event, listener] of listeners) socket.on(event, listener);
  if (agent.listenerCount('keylog') > 0) forwardKeys(agent, socket);

  // What a server sends unasked must not pass for the answer to the next request.
  const { push } = socket;
  socket[kIsFree] = false;
  socket.push = (/** @type {unknown} */ chunk, /** @type {unknown} */ encoding) => {
    if (socket[kIsFree]) socket.destroy();
    return push.call(socket, chunk, encoding);
  };
}

/** @type {(agent: any, name: string) => Socket} */
function takeFreeSocket(agent, name) {
  const free = agent.freeSockets[name];
  if (free === undefined) return undefined;
  let socket;
  do socket = agent.scheduling === 'fifo' ? free.shift() : free.pop();
  while (socket?.destroyed);
  if (free.length === 0) delete agent.freeSockets[name];
  return socket;
}

defineMembers(Agent.prototype, {
  /** @param {any[]} args */
  createConnection(...args) {
    const proxy = this[kProxy];
    if (proxy?.covers(args[0]?.host, args[0]?.port) && !args[0].socketPath)
      return proxy.connect(args[0]);
    return net.createConnection(...args);
  },

  /** @param {Options} [options] */
  getName({ host, port, localAddress, family, socketPath } = {}) {
    let name = `${host || 'localhost'}:${port || ''}:${localAddress || ''}`;
    if (family === 4 || family === 6) name += `:${family}`;
    return socketPath ? `${name}:${socketPath}` : name;
  },

  /** @type {(request: any, given: any, port?: number, localAddress?: string) => void} */
  addRequest(request, given, port, localAddress) {
    const options = connectionOptions(
      this,
      request,
      typeof given === 'string' ? { host: given, port, localAddress } : given,
    );
    const name = this.getName(options);
    const socket = takeFreeSocket(this, name);
    if (socket !== undefined) {
      socket[kIsFree] = false;
      this.reuseSocket(socket, request);
      lend(this, request, socket);
      enlist(this.sockets, name, socket);
      return;
    }
    this.sockets[name] ??= [];
    if (
      this.sockets[name].length < this.maxSockets &&
      this.totalSocketCount < this.maxTotalSockets
    ) {
      this.createSocket(
        request,
        options,
        (/** @type {Error} */ error, /** @type {Socket} */ made) => {
          if (error) request.onSocket(made, error);
          else lend(this, request, made);
        },
      );
      return;
    }
    request[kWish] = { options, context: getAsyncContext() };
    enlist(this.requests, name, request);
    // Only the total is in the way if this origin has no socket, and an idle one can make room.
    if (this.sockets[name].length === 0) Object.values(this.freeSockets).flat()[0]?.destroy();
  },

  /** @type {(request: any, given: Options, callback: (error: Error | null, socket?: Socket) => void) => void} */
  createSocket(request, given, callback) {
    const options = connectionOptions(this, request, given);
    options.timeout = request.timeout || this.options.timeout || undefined;
    options._agentKey = this.getName(options);
    options.encoding = null;
    if (this.keepAlive)
      Object.assign(options, { keepAlive: true, keepAliveInitialDelay: this.keepAliveMsecs });

    let isSettled = false;
    /** @type {(error: Error | null, socket?: Socket) => void} */
    const settle = (error, socket) => {
      if (isSettled) return;
      isSettled = true;
      if (error) return callback(error, socket);
      this.totalSocketCount++;
      adopt(this, socket, options);
      callback(null, socket);
    };
    const socket = this.createConnection(options, settle);
    if (socket) settle(null, socket);
  },

  /** @type {(socket: Socket, options: Options) => void} */
  removeSocket(socket, options) {
    const name = this.getName(options);
    delist(this.sockets, name, socket);
    if (!socket.writable) delist(this.freeSockets, name, socket);

    const starved = this.requests[name]
      ? name
      : Object.keys(this.requests).find((each) => !this.sockets[each]?.length);
    const request = starved === undefined ? undefined : this.requests[starved][0];
    if (request === undefined || this.totalSocketCount >= this.maxTotalSockets) return;
    inContextOf(request, () => {
      this.createSocket(
        request,
        request[kWish]?.options ?? options,
        (/** @type {Error} */ error, /** @type {Socket} */ made) => {
          if (!error) return void made.emit('free');
          delist(this.requests, /** @type {string} */ (starved), request);
          request.onSocket(made, error);
        },
      );
    });
  },

  /** @param {Socket} socket */
  keepSocketAlive(socket) {
    socket.setKeepAlive?.(true, this.keepAliveMsecs);
    socket.unref?.();
    let timeout = this.options.timeout || 0;
    const hint = /^timeout=(\d+)/.exec(socket._httpMessage?.res?.headers['keep-alive'] ?? '');
    if (hint !== null) {
      // The socket is given up before the server would close it under a new request.
      const allowed = Number(hint[1]) * 1000 - this.agentKeepAliveTimeoutBuffer;
      if (allowed <= 0) return false;
      timeout = Math.min(timeout, allowed);
    }
    if (socket.timeout !== timeout) socket.setTimeout?.(timeout);
    return true;
  },

  /** @type {(socket: Socket, request: any) => void} */
  reuseSocket(socket, request) {
    socket.removeListener('error', discardFreeSocket);
    request.reusedSocket = true;
    socket.ref?.();
  },

  destroy() {
    for (const socket of allSockets(this)) socket.destroy();
  },
});

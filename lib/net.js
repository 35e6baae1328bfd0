import { defineLazyProperty } from './internal/lazy_property.js';
import { normalizeArgs } from './internal/net/arguments.js';
import defer * as blocking from './internal/net/block_list.js';
import defer * as bound from './internal/net/bound_socket.js';
import * as defaults from './internal/net/defaults.js';
import { isIP, isIPv4, isIPv6 } from './internal/net/ip.js';
import { Server } from './internal/net/server.js';
import { Socket } from './internal/net/socket.js';
import defer * as addresses from './internal/net/socket_address.js';

/** @type {(options?: object, onConnection?: Function) => any} */
function createServer(options, onConnection) {
  return new Server(options, onConnection);
}

/** @param {any[]} args */
function connect(...args) {
  const normalized = normalizeArgs(args);
  const [options] = normalized;
  const socket = new Socket(options);
  if (options.timeout) socket.setTimeout(options.timeout);
  return socket.connect(normalized);
}

/** @type {Record<string, any>} */
const net = {
  _normalizeArgs: normalizeArgs,
  connect,
  createConnection: connect,
  createServer,
  isIP,
  isIPv4,
  isIPv6,
  Server,
  Socket,
  Stream: Socket,
  getDefaultAutoSelectFamily: defaults.getDefaultAutoSelectFamily,
  setDefaultAutoSelectFamily: defaults.setDefaultAutoSelectFamily,
  getDefaultAutoSelectFamilyAttemptTimeout: defaults.getDefaultAutoSelectFamilyAttemptTimeout,
  setDefaultAutoSelectFamilyAttemptTimeout: defaults.setDefaultAutoSelectFamilyAttemptTimeout,
};
defineLazyProperty(net, 'BlockList', () => blocking.BlockList);
defineLazyProperty(net, 'SocketAddress', () => addresses.SocketAddress);
defineLazyProperty(net, 'BoundSocket', () => bound.BoundSocket);

export default net;

// `dgram.Socket`: checks arguments for its `Endpoint`.

import defer * as diagnostics from '../../diagnostics_channel.js';
import { codedError, invalidArgType, missingArgs } from '../errors.js';
import { addAbortListener } from '../events/abort_listener.js';
import { Emitter, errorMonitor } from '../events/emitter.js';
import { toPort } from '../net/arguments.js';
import defer * as blockLists from '../net/block_list.js';
import { errnoError, statuses } from '../system_errors.js';
import {
  validateAbortSignal,
  validateFunction,
  validateNumber,
  validateObject,
  validateString,
  validateUint32,
} from '../validators.js';
import { sliceMessage, toMessage, toRemotePort, validateIp } from './arguments.js';
import { Endpoint, familyOf } from './endpoint.js';
import { bufferSizeError, stateError } from './errors.js';

/** @param {any} given The options, or just the type. */
function toOptions(given) {
  const options = typeof given === 'object' && given !== null ? given : { type: given };
  const { type, lookup, ipv6Only, reuseAddr, reusePort, signal } = options;
  const { recvBufferSize, sendBufferSize, receiveBlockList, sendBlockList } = options;
  for (const [name, size] of Object.entries({ recvBufferSize, sendBufferSize })) {
    if (size) validateUint32(size, `options.${name}`);
  }
  for (const [name, list] of Object.entries({ receiveBlockList, sendBlockList })) {
    if (list !== undefined && !blockLists.BlockList.isBlockList(list)) {
      throw invalidArgType(`options.${name}`, 'net.BlockList', list);
    }
  }
  if (lookup !== undefined) validateFunction(lookup, 'lookup');
  if (type !== 'udp4' && type !== 'udp6') {
    throw codedError(
      TypeError,
      'ERR_SOCKET_BAD_TYPE',
      'Bad socket type specified. Valid types are: udp4, udp6',
    );
  }
  validateAbortSignal(signal, 'options.signal');
  return {
    type,
    lookup,
    ipv6Only,
    reuseAddr,
    reusePort,
    signal,
    recvBufferSize,
    sendBufferSize,
    receiveBlockList,
    sendBlockList,
  };
}

/** @type {(status: number, syscall: string) => void} */
function check(status, syscall) {
  if (status < 0) throw errnoError(status, syscall);
}

/** @param {Endpoint} endpoint */
function checkUnbound(endpoint) {
  if (!endpoint.isOpen) throw stateError('ERR_SOCKET_DGRAM_NOT_RUNNING');
  if (endpoint.binding !== 'idle') throw stateError('ERR_SOCKET_ALREADY_BOUND');
}

/** @type {(endpoint: Endpoint, remote: boolean) => { address: string, family: string, port: number }} */
function addressOf({ handle, connection }, remote) {
  if (remote && connection !== 'done') throw stateError('ERR_SOCKET_DGRAM_NOT_CONNECTED');
  const found = handle.address(remote);
  if (typeof found === 'number') throw errnoError(found, remote ? 'getpeername' : 'getsockname');
  return { address: found[0], family: familyOf(found[0]), port: found[1] };
}

/** @type {(endpoint: Endpoint, receiving: boolean, size: any) => number} */
function bufferSize({ handle }, receiving, size) {
  if (size >>> 0 !== size) {
    throw codedError(
      TypeError,
      'ERR_SOCKET_BAD_BUFFER_SIZE',
      'Buffer size must be a positive integer',
    );
  }
  const result = size > 2 ** 31 - 1 ? statuses.EINVAL : handle.bufferSize(receiving, size);
  if (result < 0) throw bufferSizeError(result, `uv_${receiving ? 'recv' : 'send'}_buffer_size`);
  return result;
}

/** @type {(endpoint: Endpoint, syscall: string, group: unknown, local: unknown, source?: string) => void} */
function changeMembership({ handle }, syscall, group, local, source) {
  if (source === undefined && !group) throw missingArgs('multicastAddress');
  const interfaceAddress = local === undefined || local === null ? undefined : `${local}`;
  check(
    handle.setMembership(syscall.startsWith('add'), `${group}`, interfaceAddress, source),
    syscall,
  );
}

export class Socket extends Emitter {
  #endpoint;

  /**
   * @param {unknown} type
   * @param {any} [listener]
   */
  constructor(type, listener) {
    super();
    const options = toOptions(type);
    this.type = options.type;
    this.#endpoint = new Endpoint(this, options);
    if (typeof listener === 'function') this.on('message', listener);

    const abort = () => this.#endpoint.isOpen && this.close();
    if (options.signal?.aborted) {
      abort();
    } else if (options.signal) {
      const registration = addAbortListener(options.signal, abort);
      this.once('close', () => registration[Symbol.dispose]());
    }
    const channel = diagnostics.default.channel('udp.socket');
    if (channel.hasSubscribers) channel.publish({ socket: this });
  }

  /** Packages read the descriptor here. */
  get _handle() {
    return this.#endpoint.isOpen ? { fd: this.#endpoint.handle.descriptor() } : null;
  }

  /** @param {any[]} args A port and an address, or options; then a callback. */
  bind(...args) {
    const endpoint = this.#endpoint;
    checkUnbound(endpoint);
    const callback = typeof args.at(-1) === 'function' ? args.pop() : undefined;
    const hasOptions = typeof args[0] === 'object' && args[0] !== null;
    const { port, address, exclusive, fd } = hasOptions
      ? args[0]
      : { port: args[0], address: args[1], exclusive: false, fd: -1 };
    const number = fd > 0 ? 0 : toPort(port || 0);
    if (callback) {
      const forget = () => this.off(errorMonitor, forget).off('listening', onListening);
      const onListening = () => {
        forget();
        callback.call(this);
      };
      this.on(errorMonitor, forget).on('listening', onListening);
    }
    if (fd > 0) endpoint.adopt(fd, Boolean(exclusive));
    else endpoint.bind(address || endpoint.anyAddress, number, Boolean(exclusive));
    return this;
  }

  bindSync(options = {}) {
    const endpoint = this.#endpoint;
    validateObject(options, 'options');
    checkUnbound(endpoint);
    const port = toPort(options.port ?? 0, 'options.port');
    const address = options.address || endpoint.anyAddress;
    validateIp(address, 'options.address');
    endpoint.bindNow(address, port);
    return this.address();
  }

  /** @type {(port: unknown, address?: any, callback?: any) => void} */
  connect(port, address = '', callback = undefined) {
    const endpoint = this.#endpoint;
    const number = toRemotePort(port);
    if (typeof address === 'function') [address, callback] = ['', address];
    validateString(address, 'address');
    if (endpoint.connection !== 'idle') throw stateError('ERR_SOCKET_DGRAM_IS_CONNECTED');
    endpoint.connect(address || endpoint.loopbackAddress, number, callback);
  }

  /** @type {(port: unknown, address?: unknown) => void} */
  connectSync(port, address) {
    const endpoint = this.#endpoint;
    const number = toRemotePort(port);
    const ip = address || endpoint.loopbackAddress;
    validateIp(ip, 'address');
    if (endpoint.connection !== 'idle') throw stateError('ERR_SOCKET_DGRAM_IS_CONNECTED');
    if (endpoint.binding !== 'done') this.bindSync();
    const error = endpoint.connectNow(ip, number, ip);
    if (error) throw error;
  }

  disconnect() {
    const endpoint = this.#endpoint;
    if (endpoint.connection !== 'done') throw stateError('ERR_SOCKET_DGRAM_NOT_CONNECTED');
    check(endpoint.handle.connect(undefined, 0), 'connect');
    endpoint.connection = 'idle';
  }

  /**
   * After the data come an offset and a length, then unless the socket is connected a port and an
   * address, then a callback. All but the port may be left out.
   * @type {(data: unknown, ...args: any[]) => void}
   */
  send(data, ...args) {
    const endpoint = this.#endpoint;
    const isConnected = endpoint.connection === 'done';
    const hasRange = isConnected
      ? typeof args[1] === 'number'
      : Boolean(args[3] || (args[2] && typeof args[2] !== 'function'));
    const message = hasRange ? sliceMessage(data, args[0], args[1]) : toMessage(data);
    const rest = hasRange ? args.slice(2) : args;
    const callback = rest.find((argument) => typeof argument === 'function');
    const address = rest[1] === callback ? undefined : rest[1];

    if (isConnected && ((rest[0] && rest[0] !== callback) || address))
      throw stateError('ERR_SOCKET_DGRAM_IS_CONNECTED');
    const port = isConnected ? 0 : toRemotePort(rest[0]);
    if (address !== undefined && address !== null) validateString(address, 'address');
    if (!endpoint.isOpen) throw stateError('ERR_SOCKET_DGRAM_NOT_RUNNING');
    endpoint.send(
      message,
      isConnected ? undefined : address || endpoint.loopbackAddress,
      port,
      callback,
    );
  }

  /** @type {(...args: unknown[]) => void} */
  sendto(data, offset, length, port, address, callback) {
    for (const [name, value] of Object.entries({ offset, length, port }))
      validateNumber(value, name);
    validateString(address, 'address');
    this.send(data, offset, length, port, address, callback);
  }

  /** @param {unknown} [callback] */
  close(callback) {
    if (typeof callback === 'function') this.on('close', /** @type {() => void} */ (callback));
    this.#endpoint.close();
    return this;
  }

  async [Symbol.asyncDispose]() {
    if (this.#endpoint.isOpen) await new Promise((resolve) => this.close(resolve));
  }

  address() {
    return addressOf(this.#endpoint, false);
  }

  remoteAddress() {
    return addressOf(this.#endpoint, true);
  }

  /** @param {unknown} on */
  setBroadcast(on) {
    check(this.#endpoint.handle.setBroadcast(on ? 1 : 0), 'setBroadcast');
  }

  /** @param {unknown} ttl */
  setTTL(ttl) {
    validateNumber(ttl, 'ttl');
    check(this.#endpoint.handle.setTTL(ttl | 0), 'setTTL');
    return ttl;
  }

  /** @param {unknown} ttl */
  setMulticastTTL(ttl) {
    validateNumber(ttl, 'ttl');
    check(this.#endpoint.handle.setMulticastTTL(ttl | 0), 'setMulticastTTL');
    return ttl;
  }

  /** @param {unknown} on */
  setMulticastLoopback(on) {
    check(this.#endpoint.handle.setMulticastLoopback(on ? 1 : 0), 'setMulticastLoopback');
    return on;
  }

  /** @param {unknown} address */
  setMulticastInterface(address) {
    const { handle } = this.#endpoint;
    validateString(address, 'interfaceAddress');
    check(handle.setMulticastInterface(address), 'setMulticastInterface');
  }

  /** @type {(group: unknown, local?: unknown) => void} */
  addMembership(group, local) {
    changeMembership(this.#endpoint, 'addMembership', group, local);
  }

  /** @type {(group: unknown, local?: unknown) => void} */
  dropMembership(group, local) {
    changeMembership(this.#endpoint, 'dropMembership', group, local);
  }

  /** @type {(source: unknown, group: unknown, local?: unknown) => void} */
  addSourceSpecificMembership(source, group, local) {
    validateString(source, 'sourceAddress');
    validateString(group, 'groupAddress');
    changeMembership(this.#endpoint, 'addSourceSpecificMembership', group, local, source);
  }

  /** @type {(source: unknown, group: unknown, local?: unknown) => void} */
  dropSourceSpecificMembership(source, group, local) {
    validateString(source, 'sourceAddress');
    validateString(group, 'groupAddress');
    changeMembership(this.#endpoint, 'dropSourceSpecificMembership', group, local, source);
  }

  ref() {
    if (this.#endpoint.isOpen) this.#endpoint.handle.setRef(true);
    return this;
  }

  unref() {
    if (this.#endpoint.isOpen) this.#endpoint.handle.setRef(false);
    return this;
  }

  /** @param {unknown} size */
  setRecvBufferSize(size) {
    bufferSize(this.#endpoint, true, size);
  }

  /** @param {unknown} size */
  setSendBufferSize(size) {
    bufferSize(this.#endpoint, false, size);
  }

  getRecvBufferSize() {
    return bufferSize(this.#endpoint, true, 0);
  }

  getSendBufferSize() {
    return bufferSize(this.#endpoint, false, 0);
  }

  getSendQueueSize() {
    return this.#endpoint.handle.queuedBytesAndCount()[0];
  }

  getSendQueueCount() {
    return this.#endpoint.handle.queuedBytesAndCount()[1];
  }
}

// The state behind a `dgram.Socket`, whose arguments socket.js has checked.

import * as native from 'native:dgram';
import defer * as dns from '../../dns.js';
import { Buffer, FastBuffer } from '../buffer/globals.js';
import { role } from '../cluster/role.js';
import defer * as files from '../fs/forms.js';
import { nextTick } from '../loop/ticks.js';
import { addressError } from '../net/arguments.js';
import { isIP } from '../net/ip.js';
import { Queue } from '../queue.js';
import { errnoError, statuses } from '../system_errors.js';
import { blockedError, stateError } from './errors.js';

/**
 * @typedef {(error: Error | null, bytes?: number) => void} OnSent
 * @typedef {'idle' | 'pending' | 'done'} Progress
 */

/** @param {string} ip */
export const familyOf = (ip) => (ip.includes(':') ? 'IPv6' : 'IPv4');

export class Endpoint {
  #socket;
  #options;
  #version;
  /** @type {native.Handle | undefined} */
  #handle;
  /** @type {(() => void)[]} What waits for the socket to be bound. */
  #waiting = [];
  /** @type {Queue<(status: number) => void>} */
  #queuedSends = new Queue();
  /** The last address that turned out to need no lookup. */
  #knownIp = '';
  /** @type {Progress} */
  binding = 'idle';
  /** @type {Progress} */
  connection = 'idle';

  /**
   * @param {any} socket
   * @param {Record<string, any>} options
   */
  constructor(socket, options) {
    this.#socket = socket;
    this.#options = options;
    this.#version = options.type === 'udp4' ? 4 : 6;
    this.#handle = native.createSocket((status) => this.#queuedSends.shift()?.(status));
  }

  get isOpen() {
    return this.#handle !== undefined;
  }

  get handle() {
    if (this.#handle === undefined) throw stateError('ERR_SOCKET_DGRAM_NOT_RUNNING');
    return this.#handle;
  }

  get anyAddress() {
    return this.#version === 4 ? '0.0.0.0' : '::';
  }

  get loopbackAddress() {
    return this.#version === 4 ? '127.0.0.1' : '::1';
  }

  get #flags() {
    const { ipv6Only, reuseAddr, reusePort } = this.#options;
    return (
      (ipv6Only ? native.IPV6_ONLY : 0) |
      (reuseAddr ? native.REUSE_ADDRESS : 0) |
      (reusePort ? native.REUSE_PORT : 0)
    );
  }

  /** @param {string} host */
  #needsLookup(host) {
    if (host === this.#knownIp) return false;
    if (this.#options.lookup !== undefined || isIP(host) !== this.#version) return true;
    this.#knownIp = host;
    return false;
  }

  /** @type {(host: string, done: (error: Error | null, ip: string) => void) => void} */
  #lookUp(host, done) {
    /** @type {typeof done} */
    const ifOpen = (error, ip) => this.isOpen && done(error, ip);
    if (this.#needsLookup(host))
      (this.#options.lookup ?? dns.default.lookup)(host, this.#version, ifOpen);
    else nextTick(ifOpen, null, host);
  }

  /** @type {(list: any, ip: string) => boolean} */
  #isOn(list, ip) {
    return list?.check(ip, familyOf(ip).toLowerCase()) ?? false;
  }

  /** @type {(host: string, port: number, exclusive: boolean) => void} */
  bind(host, port, exclusive) {
    this.binding = 'pending';
    this.#lookUp(host, (error, ip) => {
      if (error) return this.#failBinding(error);
      /** @param {number} status */
      const finish = (status) =>
        this.#finishBinding(status < 0 ? addressError(status, 'bind', ip, port) : undefined);
      if (this.#isShared(exclusive))
        this.#acquire({ address: ip, port, flags: this.#flags }, finish);
      else finish(this.handle.bind(ip, port, this.#flags));
    });
  }

  /** @type {(fd: number, exclusive: boolean) => void} */
  adopt(fd, exclusive) {
    if (this.#isShared(exclusive)) {
      this.binding = 'pending';
      this.#acquire({ fd }, (status) =>
        this.#finishBinding(status < 0 ? errnoError(status, 'open') : undefined),
      );
      return;
    }
    const status = this.handle.adopt(fd);
    if (status < 0) throw errnoError(status, 'open');
    this.#finishBinding(undefined);
  }

  /** @type {(ip: string, port: number) => void} */
  bindNow(ip, port) {
    const status = this.handle.bind(ip, port, this.#flags);
    if (status < 0) throw addressError(status, 'bind', ip, port);
    this.#startReceiving();
    nextTick(() => this.isOpen && this.#socket.emit('listening'));
  }

  /** @param {boolean} exclusive */
  #isShared(exclusive) {
    return role.acquire !== undefined && !exclusive && !this.#options.reusePort;
  }

  /**
   * Gets the socket that the workers of a cluster share.
   * @type {(place: any, done: (status: number) => void) => void}
   */
  #acquire(place, done) {
    role.acquire?.(this.#socket, { udp: this.#options.type, ...place }, (result) => {
      if (this.isOpen) done(typeof result === 'number' ? result : this.handle.adopt(result.fd));
      else if (typeof result !== 'number') files.pooled.close(result.fd, true, () => {});
    });
  }

  /** @param {Error} error */
  #failBinding(error) {
    this.binding = 'idle';
    this.connection = 'idle';
    const waiting = this.#waiting.splice(0);
    this.#socket.emit('error', error);
    if (waiting.includes(this.close)) this.close();
  }

  /** @param {Error | undefined} error */
  #finishBinding(error) {
    if (error) return this.#failBinding(error);
    this.#startReceiving();
    try {
      this.#socket.emit('listening');
    } finally {
      for (const action of this.#waiting.splice(0)) if (this.isOpen) action();
    }
  }

  #startReceiving() {
    const { recvBufferSize, sendBufferSize, receiveBlockList } = this.#options;
    this.binding = 'done';
    this.handle.receive((bytes, address, port) => {
      if (typeof bytes === 'number')
        return this.#socket.emit('error', errnoError(bytes, 'recvmsg'));
      if (this.#isOn(receiveBlockList, address)) return;
      const message = new FastBuffer(bytes);
      this.#socket.emit('message', message, {
        address,
        family: familyOf(address),
        port,
        size: message.length,
      });
    });
    if (recvBufferSize) this.#socket.setRecvBufferSize(recvBufferSize);
    if (sendBufferSize) this.#socket.setSendBufferSize(sendBufferSize);
  }

  /** @param {() => void} action */
  #whenBound(action) {
    if (this.binding === 'idle') this.#socket.bind({ port: 0, exclusive: true }, null);
    if (this.binding === 'done' && this.#waiting.length === 0) action();
    else this.#waiting.push(action);
  }

  /** @type {(ip: string, port: number, shown: string) => Error | undefined} */
  connectNow(ip, port, shown) {
    if (this.#isOn(this.#options.sendBlockList, ip)) return blockedError(ip);
    const status = this.handle.connect(ip, port);
    if (status < 0) return addressError(status, 'connect', shown, port);
    this.connection = 'done';
    nextTick(() => this.isOpen && this.#socket.emit('connect'));
    return undefined;
  }

  /** @type {(host: string, port: number, callback?: (error?: Error) => void) => void} */
  connect(host, port, callback) {
    this.connection = 'pending';
    if (callback) this.#socket.once('connect', callback);
    /** @type {(lookupError: Error | null, ip: string) => void} */
    const onFound = (lookupError, ip) => {
      const error = lookupError ?? this.connectNow(ip, port, host);
      if (error === undefined) return;
      this.connection = 'idle';
      if (callback) this.#socket.off('connect', callback);
      nextTick(() => (callback ? callback(error) : this.#socket.emit('error', error)));
    };
    this.#whenBound(() => this.#lookUp(host, onFound));
  }

  /**
   * Without a `host` it goes to the connected peer.
   * @type {(message: string | ArrayBufferView, host: string | undefined, port: number, done?: OnSent) => void}
   */
  send(message, host, port, done) {
    if (this.binding !== 'done' || this.#waiting.length > 0) {
      this.#whenBound(() => this.#route(message, host, port, done));
    } else {
      this.#route(message, host, port, done);
    }
  }

  /** @type {Endpoint['send']} */
  #route(message, host, port, done) {
    if (host === undefined || !this.#needsLookup(host))
      return this.#transmit(message, host, port, done, host);
    this.#lookUp(host, (error, ip) => {
      if (!error) this.#transmit(message, ip, port, done, host);
      else nextTick(() => (done ? done(error) : this.#socket.emit('error', error)));
    });
  }

  /** @type {(message: string | ArrayBufferView, ip: string | undefined, port: number, done: OnSent | undefined, shown: any) => void} */
  #transmit(message, ip, port, done, shown) {
    if (ip !== undefined && this.#isOn(this.#options.sendBlockList, ip)) {
      if (done) nextTick(done, blockedError(ip));
      return;
    }
    const result = this.handle.send(message, ip, port);
    if (result === native.QUEUED) {
      const size = Buffer.byteLength(message);
      this.#queuedSends.push((status) =>
        status < 0 ? done?.(addressError(status, 'send', shown, port)) : done?.(null, size),
      );
    } else if (done !== undefined && result < 0) {
      nextTick(done, addressError(result, 'send', shown, port));
    } else if (done !== undefined) {
      nextTick(done, null, result);
    }
  }

  /** Datagrams that wait for the socket to be bound go out first. */
  close = () => {
    if (this.#waiting.length > 0) return void this.#waiting.push(this.close);
    this.handle.close();
    this.#handle = undefined;
    nextTick(() => this.#socket.emit('close'));
    for (let next = this.#queuedSends.shift(); next; next = this.#queuedSends.shift()) {
      nextTick(next, statuses.ECANCELED);
    }
  };
}

// Makes and describes native sockets.

import * as native from 'native:net';
import * as stdio from 'native:stdio';
import { codedError } from '../errors.js';
import { atExit } from '../process/exit.js';
import { errnoError, statuses } from '../system_errors.js';
import { markPath } from './arguments.js';
import { PIPE, TCP } from './stream_events.js';

/** @typedef {import('native:net').Socket} Handle */
/** @typedef {{ address: string, family: string, port: number }} AddressInfo */

/**
 * Where to listen: a `path`, a descriptor `fd`, or `port` on `address`, which is null for all.
 * @typedef {object} Place
 * @property {string} [path]
 * @property {number} [fd]
 * @property {string | null} [address]
 * @property {number} [port]
 * @property {number} [flags]
 * @property {boolean} [readableAll]
 * @property {boolean} [writableAll]
 */

// Packages find a socket's descriptor as `socket._handle.fd`.
const sample = native.sampleSocket();
Object.defineProperty(Object.getPrototypeOf(sample), 'fd', { get: sample.descriptor });

/**
 * @param {import('native:net').Address | number | undefined} result
 * @returns {AddressInfo | undefined}
 */
export function toAddressInfo(result) {
  if (typeof result !== 'object') return undefined;
  return { address: result[0], family: result[1] === 4 ? 'IPv4' : 'IPv6', port: result[2] };
}

/**
 * Takes over a descriptor, or returns a status.
 * @type {(type: number, fd: number) => Handle | number}
 */
export function adopt(type, fd) {
  if (fd <= 2 && native.isBlocking(fd)) atExit(() => native.restoreBlocking(fd));
  return native.adopt(type, fd);
}

/** @param {number} fd */
export function socketTypeOf(fd) {
  const kind = stdio.descriptorKind(fd);
  if (kind === 'TCP') return TCP;
  return kind === 'PIPE' ? PIPE : undefined;
}

/** @param {number} fd */
export function openDescriptor(fd) {
  const type = socketTypeOf(fd);
  if (type === undefined) {
    const message = `Unsupported fd type: ${stdio.descriptorKind(fd)}`;
    throw codedError(TypeError, 'ERR_INVALID_FD_TYPE', message);
  }
  const handle = adopt(type, fd);
  if (typeof handle === 'number') throw errnoError(handle, 'open');
  return handle;
}

/** @type {(type: number, bind: (handle: Handle) => number) => Handle | number} */
function createBound(type, bind) {
  const handle = native.createSocket(type);
  let status = -1;
  try {
    status = bind(handle);
  } finally {
    if (status !== 0) handle.close();
  }
  return status === 0 ? handle : status;
}

/** @param {{ ipv6Only?: unknown, reusePort?: unknown }} options */
export function bindFlags({ ipv6Only, reusePort }) {
  return (ipv6Only === true ? native.IPV6_ONLY : 0) | (reusePort === true ? native.REUSE_PORT : 0);
}

/**
 * A socket that is bound to `place`, or a status.
 * @param {Place} place
 * @returns {Handle | number}
 */
export function bindTo({ path, fd, address, port = 0, flags = 0, readableAll, writableAll }) {
  if (fd !== undefined) {
    const type = socketTypeOf(fd);
    return type === undefined ? statuses.EINVAL : adopt(type, fd);
  }
  if (path !== undefined) {
    return createBound(PIPE, (handle) => {
      const status = handle.bind(markPath(path), 0, 0);
      if (status !== 0 || !(readableAll || writableAll)) return status;
      return handle.share(readableAll === true, writableAll === true);
    });
  }
  /** @param {string} host */
  const bindHost = (host) => {
    const usable = host.includes(':') ? flags : flags & ~native.IPV6_ONLY;
    return createBound(TCP, (handle) => handle.bind(host, port, usable));
  };
  if (address) return bindHost(address);
  const dualStack = bindHost('::');
  return typeof dualStack === 'number' ? bindHost('0.0.0.0') : dualStack;
}

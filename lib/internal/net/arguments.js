// The arguments of `connect` and `listen`, and the errors that name an address.

import { plain, received } from '../error_messages.js';
import { codedError } from '../errors.js';
import { errnoError, errorMessage, errorName } from '../system_errors.js';

/** @typedef {Record<string, any>} Options */
/** @typedef {[Options, ((...args: any[]) => void) | null]} Normalized */

const kNormalized = Symbol('normalized');

/** @param {unknown} value */
export function isPath(value) {
  return typeof value === 'string' && !(Number(value) >= 0);
}

/**
 * Turns `(options)`, `(path)` and `(port, host)`, each with or without a callback, into a pair.
 * Given such a pair as its first argument, it returns that.
 * @param {any[]} args
 * @returns {Normalized}
 */
export function normalizeArgs(args) {
  const [first, second] = args;
  if (first?.[kNormalized]) return first;
  /** @type {Options} */
  let options = {};
  if (typeof first === 'object' && first !== null) options = first;
  else if (isPath(first)) options.path = first;
  else if (args.length > 0) {
    options.port = first;
    if (typeof second === 'string') options.host = second;
  }
  const last = args.at(-1);
  /** @type {any} */
  const pair = [options, typeof last === 'function' ? last : null];
  pair[kNormalized] = true;
  return pair;
}

/**
 * @param {unknown} port
 * @param {string} [name]
 */
export function toPort(port, name = 'Port') {
  const isNumeric = typeof port === 'number' || (typeof port === 'string' && port.trim() !== '');
  const number = isNumeric ? Number(port) : Number.NaN;
  if (Number.isInteger(number) && number >= 0 && number <= 0xffff) return number | 0;
  const message = `${name} should be >= 0 and < 65536. Received ${received(port)}.`;
  throw codedError(RangeError, 'ERR_SOCKET_BAD_PORT', message);
}

/**
 * A Unix socket's path as src/bindings/net/socket.cc takes it.
 * @param {string} path
 */
export function markPath(path) {
  return path.startsWith('\0') ? `@${path.slice(1)}` : `/${path}`;
}

/** @type {(address: unknown, port: number | undefined) => string} */
function endpoint(address, port) {
  return port !== undefined && port > 0 ? `${address}:${port}` : plain(address ?? '');
}

/** @type {<T extends Error>(error: T, address: unknown, port: number | undefined) => T} */
function withAddress(error, address, port) {
  return Object.assign(error, port ? { address, port } : { address });
}

/**
 * Such as "connect ECONNREFUSED 127.0.0.1:80".
 * @type {(status: number, syscall: string, address: unknown, port?: number) => Error}
 */
export function addressError(status, syscall, address, port) {
  return withAddress(errnoError(status, syscall, endpoint(address, port)), address, port);
}

/**
 * Such as "listen EADDRINUSE: address already in use :::80".
 * @type {(status: number, address: unknown, port?: number) => Error}
 */
export function listenError(status, address, port) {
  const code = errorName(status);
  const message = `listen ${code}: ${errorMessage(status)} ${endpoint(address, port)}`.trimEnd();
  const error = Object.assign(new Error(message), { code, errno: status, syscall: 'listen' });
  return withAddress(error, address, port);
}

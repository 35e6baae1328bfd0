// The stand-ins for a socket that sessions and requests show: it cannot be read or written.

import { http2Error } from './errors.js';
import { kCore } from './shared.js';

/** @import { SessionCore } from './session_core.js' */

/** @type {(...names: string[]) => Set<string | symbol>} */
const setOf = (...names) => new Set(names);

const INPUT_AND_OUTPUT = ['pause', 'read', 'resume', 'write'];
const FORBIDDEN_ON_SESSION = setOf(
  ...INPUT_AND_OUTPUT,
  'emit',
  'end',
  'setEncoding',
  'setKeepAlive',
  'setNoDelay',
);
const FORBIDDEN_ON_STREAM = setOf(...INPUT_AND_OUTPUT);
const SESSION_OWN = setOf('setTimeout', 'ref', 'unref', 'destroy');
const STREAM_OWN = setOf(
  'on',
  'once',
  'end',
  'emit',
  'destroy',
  'readable',
  'writable',
  'destroyed',
);

/** @type {(owner: any, name: string | symbol) => unknown} */
function boundMember(owner, name) {
  const value = owner[name];
  return typeof value === 'function' ? value.bind(owner) : value;
}

/**
 * @param {object} target
 * @param {(name: string | symbol) => any} ownerOf The object that a member really belongs to.
 * @returns {any}
 */
function proxyOver(target, ownerOf) {
  return new Proxy(target, {
    get: (_target, name) => boundMember(ownerOf(name), name),
    set: (_target, name, value) => Reflect.set(ownerOf(name), name, value),
    has: (_target, name) => FORBIDDEN_ON_STREAM.has(name) || name in ownerOf(name),
    getPrototypeOf: () => Reflect.getPrototypeOf(ownerOf('constructor')),
  });
}

/** @param {SessionCore} core */
export function socketOfSession(core) {
  return proxyOver(core.session, (name) => {
    if (SESSION_OWN.has(name)) return core.session;
    if (FORBIDDEN_ON_SESSION.has(name)) throw http2Error('NO_SOCKET_MANIPULATION');
    if (core.socket === undefined) throw http2Error('SOCKET_UNBOUND');
    return core.socket;
  });
}

/** @type {WeakMap<object, object>} */
const streamSockets = new WeakMap();

/** @param {any} stream */
export function socketOfStream(stream) {
  const known = streamSockets.get(stream);
  if (known !== undefined) return known;
  const { session } = stream[kCore];
  const socket = proxyOver(stream, (name) => {
    if (FORBIDDEN_ON_STREAM.has(name)) throw http2Error('NO_SOCKET_MANIPULATION');
    if (STREAM_OWN.has(name) || stream.destroyed) return stream;
    return name === 'setTimeout' ? session.session : (session.socket ?? stream);
  });
  streamSockets.set(stream, socket);
  return socket;
}

import tls from '../../tls.js';
import { defineMembers, inherit } from '../stream/side_state.js';
import { Agent as PlainAgent, kProxy } from './agent.js';

/** @import { Socket } from './link.js' */
/** @typedef {Record<string, any>} Options */

const kSessions = Symbol('sessions');
const MAX_SESSIONS = 100;

/** Sockets that differ in one of these are not interchangeable. The order is that of Node's names. */
const NAMING_OPTIONS = [
  'ca',
  'cert',
  'clientCertEngine',
  'ciphers',
  'key',
  'pfx',
  'rejectUnauthorized',
  'servername',
  'minVersion',
  'maxVersion',
  'secureProtocol',
  'crl',
  'honorCipherOrder',
  'ecdhCurve',
  'dhparam',
  'secureOptions',
  'sessionIdContext',
  'sigalgs',
  'privateKeyIdentifier',
  'privateKeyEngine',
];

/** @type {WeakMap<object, number>} */
const identities = new WeakMap();
let identityCount = 0;

/** @param {object} value */
function identityOf(value) {
  if (!identities.has(value)) identities.set(value, ++identityCount);
  return identities.get(value);
}

/** @type {(value: any) => string} */
function describe(value) {
  if (Array.isArray(value)) return value.map(describe).join(',');
  const material = value?.pem ?? value?.buf;
  return material === undefined ? `${value ?? ''}` : `${material}:${value.passphrase ?? ''}`;
}

/** @type {any} */
export const Agent = /** @this {any} */ function Agent(/** @type {Options | undefined} */ options) {
  if (!(Object(this) instanceof Agent)) return new /** @type {any} */ (Agent)(options);
  PlainAgent.call(this, { defaultPort: 443, protocol: 'https:', ...options });
  this.maxCachedSessions = this.options.maxCachedSessions ?? MAX_SESSIONS;
};
inherit(Agent, PlainAgent);

/** @type {(agent: any, options: Options) => Socket} */
function connectResuming(agent, options) {
  const name = options._agentKey;
  if (!name) return tls.connect(options);
  // Made here, since packages lend `createConnection` to agents that are not of this class.
  agent[kSessions] ??= new Map();
  /** @type {Map<string, unknown>} */
  const sessions = agent[kSessions];
  const socket = tls.connect({ session: sessions.get(name), ...options });
  socket.on('session', (/** @type {unknown} */ session) => {
    sessions.set(name, session);
    if (sessions.size > (agent.maxCachedSessions ?? MAX_SESSIONS))
      sessions.delete(sessions.keys().next().value ?? '');
  });
  socket.once('close', (/** @type {boolean} */ hadError) => hadError && sessions.delete(name));
  return socket;
}

defineMembers(Agent.prototype, {
  /** @param {any[]} args `[port][, host][, options][, callback]` */
  createConnection(...args) {
    const options = { ...args.find((each) => typeof each === 'object') };
    if (typeof args[0] === 'number') options.port = args[0];
    if (typeof args[1] === 'string') options.host = args[1];
    const callback = args.find((each) => typeof each === 'function');

    if (this[kProxy]?.covers(options.host, options.port) && !options.socketPath) {
      this[kProxy].tunnel(options, (/** @type {Error} */ error, /** @type {Socket} */ socket) => {
        if (error) callback(error);
        else callback(null, connectResuming(this, { ...options, socket }));
      });
      return undefined;
    }
    const socket = connectResuming(this, options);
    if (callback) socket.once('secureConnect', callback);
    return socket;
  },

  /** @param {Options} [options] */
  getName(options = {}) {
    let name = PlainAgent.prototype.getName.call(this, options);
    for (const key of NAMING_OPTIONS) {
      const value =
        key === 'servername' && options[key] === options.host ? undefined : options[key];
      name += `:${key === 'sigalgs' && value ? JSON.stringify(value) : describe(value)}`;
    }
    for (const own of [options.checkServerIdentity, options.secureContext]) {
      if (own && own !== tls.checkServerIdentity && Object(own) === own)
        name += `:${identityOf(own)}`;
    }
    return name;
  },
});

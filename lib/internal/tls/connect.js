// tls.connect.

import defer * as legacy from '../crypto/x509_legacy.js';
import { codedError, invalidArgValue } from '../errors.js';
import { normalizeArgs } from '../net/arguments.js';
import { isIP } from '../net/ip.js';
import { process } from '../process/object.js';
import { validateFunction, validateNumber } from '../validators.js';
import { tls } from './defaults.js';
import { checkServerIdentity } from './identity.js';
import { TLSSocket } from './socket.js';
import { connectionReset, kTls } from './state.js';

/** @typedef {import('./state.js').TlsSocket} TlsSocket */
/** @typedef {Record<string, any>} Options */

let hasWarnedOfTrustingAll = false;

function rejectsByDefault() {
  if (process.env.NODE_TLS_REJECT_UNAUTHORIZED !== '0') return true;
  if (!hasWarnedOfTrustingAll) {
    hasWarnedOfTrustingAll = true;
    process.emitWarning(
      "Setting the NODE_TLS_REJECT_UNAUTHORIZED environment variable to '0' makes TLS " +
        'connections and HTTPS requests insecure by disabling certificate verification.',
    );
  }
  return false;
}

/** @type {(socket: TlsSocket, options: Options) => any} */
function checkIdentity(socket, options) {
  const host = options.servername || options.host || options.socket?._host || 'localhost';
  if (options.checkServerIdentity === checkServerIdentity) {
    // Mostly the alternative names settle it, and they are much cheaper than the whole object.
    const [[leaf]] = socket._handle.peerChain();
    const subjectaltname = leaf && legacy.alternativeNamesText(leaf);
    if (!checkServerIdentity(host, { subjectaltname })) return undefined;
  }
  return options.checkServerIdentity(host, socket.getPeerCertificate(true));
}

/** @param {TlsSocket} socket */
function onSecure(socket) {
  const options = socket._tlsOptions;
  const { type, size } = socket.getEphemeralKeyInfo();
  if (type === 'DH' && size < options.minDHSize) {
    const message = `DH parameter size ${size} is less than ${options.minDHSize}`;
    return socket.destroy(codedError(Error, 'ERR_TLS_DH_PARAM_SIZE', message));
  }
  let problem;
  try {
    problem = socket._handle.verifyError() ?? checkIdentity(socket, options);
  } catch (error) {
    socket.destroy();
    throw error;
  }
  socket.authorized = !problem;
  if (problem) {
    socket.authorizationError = problem.code || problem.message;
    if (socket._rejectUnauthorized) return socket.destroy(problem);
  }
  socket.secureConnecting = false;
  socket.removeListener('end', onEarlyEnd);
  socket.emit('secureConnect');
}

/** @this {TlsSocket} */
function onEarlyEnd() {
  const { path, host, port, localAddress } = this._tlsOptions;
  const error = connectionReset(
    'Client network socket disconnected before secure TLS connection was established',
  );
  this.destroy(Object.assign(error, { path, host, port, localAddress }));
}

/** @param {any[]} args */
function readArguments(args) {
  const [first, callback] = normalizeArgs(args);
  const extra = args.slice(1, 3).find((each) => typeof each === 'object' && each !== null);
  /** @type {Options} */
  const options = {
    rejectUnauthorized: rejectsByDefault(),
    checkServerIdentity: tls.checkServerIdentity,
    ciphers: tls.DEFAULT_CIPHERS,
    minDHSize: 1024,
    ...first,
    ...extra,
    isServer: false,
  };
  options.rejectUnauthorized = options.rejectUnauthorized !== false;
  validateFunction(options.checkServerIdentity, 'options.checkServerIdentity');
  validateNumber(options.minDHSize, 'options.minDHSize', 1);
  if (options.servername && isIP(options.servername)) {
    const reason = 'Setting the TLS ServerName to an IP address is not permitted.';
    throw invalidArgValue('options.servername', options.servername, reason);
  }
  return { options, callback };
}

/** @param {any[]} args */
export function connect(...args) {
  const { options, callback } = readArguments(args);
  const socket = new TLSSocket(options.socket, options);
  socket[kTls].onSecure = onSecure;
  if (callback) socket.once('secureConnect', callback);
  if (options.servername) socket.setServername(options.servername);
  socket.prependListener('end', onEarlyEnd);
  if (options.timeout) socket.setTimeout(options.timeout);
  if (options.socket) socket._start();
  else if (!socket.destroyed) socket.connect(options);
  return socket;
}

// `socket.connect`: looks the host up, then tries its addresses in turn.

import * as native from 'native:net';
import diagnostics from '../../diagnostics_channel.js';
import defer * as dns from '../../dns.js';
import { codedError, invalidArgType, invalidArgValue, missingArgs } from '../errors.js';
import { nextTick } from '../loop/ticks.js';
import { clearTimeout, setTimeout } from '../loop/timers.js';
import { statuses } from '../system_errors.js';
import {
  validateBoolean,
  validateFunction,
  validateNumber,
  validateString,
} from '../validators.js';
import { addressError, markPath, toPort } from './arguments.js';
import * as defaults from './defaults.js';
import { isIP } from './ip.js';
import { resumeWaiting, startReading } from './socket_io.js';
import { applyOptions } from './socket_options.js';
import { kConnected, kState, kUseTransport } from './socket_state.js';
import { CONNECT, PIPE, TCP } from './stream_events.js';

/** @typedef {import('./socket_state.js').Socket} Socket */
/** @typedef {import('./arguments.js').Options} Options */
/** @typedef {{ address: string, family: number }} Candidate */

const clientSockets = diagnostics.channel('net.client.socket');

/** @param {unknown} address */
function invalidAddress(address) {
  return codedError(TypeError, 'ERR_INVALID_IP_ADDRESS', `Invalid IP address: ${address}`);
}

/** @type {(socket: Socket, type: number) => void} */
function useNewTransport(socket, type) {
  const state = socket[kState];
  state.transport?.close();
  socket[kUseTransport](native.createSocket(type));
  if (!state.isReferenced) state.transport.setRef(false);
}

/**
 * Makes the socket's connection count as established.
 * @param {Socket} socket
 */
export function completeConnection(socket) {
  socket.connecting = false;
  applyOptions(socket);
  socket._unrefTimer();
  socket[kConnected]();
  socket.emit('connect');
  if (!socket.destroyed) resumeWaiting(socket);
  socket.emit('ready');
  if (socket._readableState.reading) startReading(socket);
  else if (!socket.isPaused()) socket.read(0);
}

/**
 * The addresses without repeats, their families alternating.
 * @param {Candidate[]} candidates
 */
function interleave(candidates) {
  const unique = [...new Map(candidates.map((each) => [each.address, each])).values()];
  const first = unique.filter(({ family }) => family === unique[0].family);
  const second = unique.filter(({ family }) => family !== unique[0].family);
  const turns = Math.max(first.length, second.length);
  return Array.from({ length: turns }, (_, turn) => [first[turn], second[turn]])
    .flat()
    .filter(Boolean);
}

/** One call of `connect`, until it succeeds, fails or is abandoned. */
class Dialer {
  #socket;
  #options;
  #port = 0;
  #attemptTimeout = 0;
  #isOver = false;
  /** @type {Error[]} */
  #errors = [];
  /** @type {import('../loop/timers.js').Timeout | undefined} */
  #timer;

  /** @type {(socket: Socket, options: Options) => Dialer} */
  static start(socket, options) {
    const dialer = new Dialer(socket, options);
    socket[kState].stopConnecting = () => dialer.#stop();
    if (options.path) dialer.#dialPath(options.path);
    else dialer.#dialHost(options.host || 'localhost');
    return dialer;
  }

  /**
   * @param {Socket} socket
   * @param {Options} options
   */
  constructor(socket, options) {
    this.#socket = socket;
    this.#options = options;
  }

  #stop() {
    this.#isOver = true;
    clearTimeout(this.#timer);
    this.#socket[kState].stopConnecting = undefined;
  }

  /** @param {Error} error */
  #fail(error) {
    if (!this.#isOver) this.#socket.destroy(error);
  }

  /** @type {(host: string, port: number, onFailure: (status: number) => void) => void} */
  #dial(host, port, onFailure) {
    /** @type {import('native:net').Socket} */
    const transport = this.#socket[kState].transport;
    transport.onEvent((event, status) => {
      if (event !== CONNECT) return;
      if (status !== 0) return onFailure(status);
      this.#stop();
      completeConnection(this.#socket);
    });
    const status = transport.connect(host, port);
    if (status !== 0) onFailure(status);
  }

  /** @param {string} path */
  #dialPath(path) {
    validateString(path, 'options.path');
    this.#dial(markPath(path), 0, (status) => this.#fail(addressError(status, 'connect', path)));
  }

  #readOptions() {
    const { port, localAddress, localPort, autoSelectFamilyAttemptTimeout: limit } = this.#options;
    if (this.#socket[kState].isBound && (localAddress !== undefined || localPort !== undefined)) {
      throw invalidArgValue('options', this.#options, 'cannot bind a socket that is bound');
    }
    if (localAddress && !isIP(localAddress)) throw invalidAddress(localAddress);
    if (localPort) validateNumber(localPort, 'options.localPort');
    if (port !== undefined && typeof port !== 'number' && typeof port !== 'string') {
      throw invalidArgType('options.port', ['number', 'string'], port);
    }
    this.#port = toPort(port ?? 0);
    const autoSelect = this.#options.autoSelectFamily ?? defaults.getDefaultAutoSelectFamily();
    validateBoolean(autoSelect, 'options.autoSelectFamily');
    this.#attemptTimeout = defaults.toAttemptTimeout(
      limit ?? defaults.getDefaultAutoSelectFamilyAttemptTimeout(),
      'options.autoSelectFamilyAttemptTimeout',
    );
    return autoSelect;
  }

  /** @param {string} host */
  #dialHost(host) {
    validateString(host, 'options.host');
    if (host.includes('\0'))
      throw invalidArgValue('options.host', host, 'must be a string without null bytes');
    const autoSelect = this.#readOptions();
    const version = isIP(host);
    if (version !== 0) return nextTick(() => this.#tryFirst([{ address: host, family: version }]));

    const { lookup, family, hints, localAddress } = this.#options;
    if (lookup !== undefined && lookup !== null) validateFunction(lookup, 'options.lookup');
    const isFamilyFree = family !== 4 && family !== 6;
    /** @type {Options} */
    const query = { family, hints: hints || (family ? 0 : dns.default.ADDRCONFIG) };
    if (autoSelect && isFamilyFree && !localAddress && !this.#socket[kState].isBound) {
      query.all = true;
    }
    this.#socket._host = host;
    (lookup ?? dns.default.lookup)(host, query, (/** @type {any[]} */ ...[error, found, kind]) => {
      const all = query.all && Array.isArray(found) ? found : [{ address: found, family: kind }];
      this.#onLookup(host, error, all);
    });
  }

  /** @type {(host: string, error: Error | null, candidates: Candidate[]) => void} */
  #onLookup(host, error, candidates) {
    if (this.#isOver) return;
    for (const { address, family } of candidates) {
      this.#socket.emit('lookup', error, address, family, host);
      if (this.#isOver) return;
    }
    /** @param {Candidate} candidate */
    const isAddress = ({ address }) => typeof address === 'string' && isIP(address) !== 0;
    const usable = candidates.filter((each) => isAddress(each) && [4, 6].includes(each.family));
    if (!error && usable.length > 0) {
      const ordered = interleave(usable);
      if (ordered.length > 1) this.#socket.autoSelectFamilyAttemptedAddresses = [];
      this.#socket._unrefTimer();
      return this.#tryFirst(ordered);
    }
    const [first] = candidates;
    if (!error && first && isAddress(first)) {
      const { port } = this.#options;
      const message = `Invalid address family: ${first.family} ${host}:${port}`;
      error = codedError(RangeError, 'ERR_INVALID_ADDRESS_FAMILY', message, { host, port });
    }
    // A look-up may answer at once, before the caller listens for errors.
    nextTick(() => this.#fail(error ?? invalidAddress(first?.address)));
  }

  /**
   * Binds the local end if the options ask for it, and returns the error.
   * @param {number} family
   */
  #bindLocal(family) {
    const { localAddress, localPort } = this.#options;
    if (!localAddress && !localPort) return undefined;
    const { transport } = this.#socket[kState];
    const address = localAddress || (family === 4 ? '0.0.0.0' : '::');
    const port = toPort(localPort || 0);
    let status = isIP(address) === family ? transport.bind(address, port, 0) : statuses.EINVAL;
    // libuv holds back that an address is in use until the socket is next asked.
    const local = transport.localAddress();
    if (status === 0 && typeof local === 'number') status = local;
    return status === 0 ? undefined : addressError(status, 'bind', address, port);
  }

  /** @param {Candidate[]} candidates */
  #tryFirst([{ address, family }, ...others]) {
    if (this.#isOver) return;
    const socket = this.#socket;
    const port = this.#port;
    /** @param {Error} error */
    const moveOn = (error) => {
      clearTimeout(this.#timer);
      if (this.#isOver) return;
      this.#errors.push(error);
      if (others.length === 0) return this.#fail(this.#summary());
      useNewTransport(socket, TCP);
      this.#tryFirst(others);
    };

    if (socket[kState].blockList?.check(address, `ipv${family}`)) {
      const message = `IP(${address}) is blocked by net.BlockList`;
      return moveOn(codedError(Error, 'ERR_IP_BLOCKED', message));
    }
    try {
      const bindError = this.#bindLocal(family);
      if (bindError) return moveOn(bindError);
    } catch (error) {
      return this.#fail(/** @type {Error} */ (error));
    }
    socket.autoSelectFamilyAttemptedAddresses?.push(`${address}:${port}`);
    socket.emit('connectionAttempt', address, port, family);
    if (this.#isOver) return;
    if (others.length > 0) {
      this.#timer = setTimeout(() => {
        socket.emit('connectionAttemptTimeout', address, port, family);
        moveOn(addressError(statuses.ETIMEDOUT, 'connect', address, port));
      }, this.#attemptTimeout);
    }
    try {
      this.#dial(address, port, (status) => {
        const error = addressError(status, 'connect', address, port);
        socket.emit('connectionAttemptFailed', address, port, family, error);
        moveOn(error);
      });
    } catch (denial) {
      this.#fail(/** @type {Error} */ (denial));
    }
  }

  #summary() {
    const errors = /** @type {any[]} */ (this.#errors);
    if (errors.length === 1) return errors[0];
    return Object.assign(new AggregateError(errors), { code: errors[0].code });
  }
}

/** @type {(socket: Socket, options: Options, onConnect: Function | null) => void} */
export function connect(socket, options, onConnect) {
  if (clientSockets.hasSubscribers) clientSockets.publish({ socket });
  if (onConnect !== null) socket.once('connect', onConnect);
  if (socket._parent?.connecting) return;
  if (options.port === undefined && (options.path === undefined || options.path === null)) {
    throw missingArgs(['options', 'port', 'path']);
  }
  const state = socket[kState];
  if (socket.destroyed || (socket.writableEnded && !socket._handle)) {
    socket._undestroy();
    Object.assign(state, { isBound: false, boundPath: undefined, hasPeerEnded: false });
    state.remote = undefined;
  }
  state.stopConnecting?.();
  socket.connecting = true;
  if (!state.transport) useNewTransport(socket, options.path ? PIPE : TCP);
  socket._unrefTimer();
  Dialer.start(socket, options);
}

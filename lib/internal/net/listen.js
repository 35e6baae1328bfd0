// `server.listen`: from its arguments to a listening handle.

import * as streams from 'native:stream';
import defer * as dns from '../../dns.js';
import { role } from '../cluster/role.js';
import { invalidArgValue } from '../errors.js';
import { nextTick } from '../loop/ticks.js';
import { addressError, isPath, listenError, toPort } from './arguments.js';
import defer * as bound from './bound_socket.js';
import { bindFlags, bindTo } from './handles.js';
import { isIP } from './ip.js';

/** @typedef {import('./handles.js').Place} Place */

const USUAL_BACKLOG = 511;

/** @param {unknown} value */
const toBacklog = (value) => (Number(value) >= 1 ? Math.min(Number(value), 2 ** 31 - 1) | 0 : 0);

/** One call of `listen`. The server abandons it by forgetting it. */
export class Opening {
  #server;
  #backlog;
  #isExclusive;
  #onOpen;
  #onError;

  /**
   * @param {any} server
   * @param {Record<string, any>} options
   * @param {any[]} args
   * @param {{ onOpen(handle: any, path?: string): void, onError(error: unknown): void }} outcomes
   */
  constructor(server, options, args, { onOpen, onError }) {
    this.#server = server;
    this.#onOpen = onOpen;
    this.#onError = onError;
    this.#backlog =
      toBacklog(options.backlog) || toBacklog(args[1]) || toBacklog(args[2]) || USUAL_BACKLOG;
    this.#isExclusive = Boolean(options.exclusive) || options.reusePort === true;
  }

  get #isCurrent() {
    return this.#server._opening === this;
  }

  /** @type {(options: Record<string, any>, args: any[]) => void} */
  start(options, args) {
    const source = Object(options._handle || options.handle || options);
    if (streams.isByteStream(source)) return this.#listen(source, {});
    const taken = 'isPipe' in source ? bound.takeBound(source) : undefined;
    if (taken) return this.#listen(taken.handle, { path: taken.path });
    if (typeof source.fd === 'number' && source.fd >= 0) return this.#open({ fd: source.fd });

    const isAnyPort =
      args.length === 0 ||
      typeof args[0] === 'function' ||
      ('port' in options && (options.port === undefined || options.port === null));
    const port = isAnyPort && !options.path ? 0 : options.port;
    if (typeof port === 'number' || typeof port === 'string') {
      const place = { port: toPort(port, 'options.port'), flags: bindFlags(options) };
      return this.#resolve(options.host, place);
    }
    if (options.path && isPath(options.path)) {
      const { path, readableAll, writableAll } = options;
      if (path.startsWith('\0') && (readableAll || writableAll)) {
        const reason =
          'can not set readableAll or writableAll to true when path is abstract unix socket';
        throw invalidArgValue('options', options, reason);
      }
      return this.#open({ path, readableAll, writableAll });
    }
    if ('port' in options || 'path' in options) throw invalidArgValue('options', options);
    throw invalidArgValue('options', options, 'must have the property "port" or "path"');
  }

  /** @type {(host: any, place: Place) => void} */
  #resolve(host, place) {
    if (!host) return this.#open({ ...place, address: null });
    /** @type {(error: Error | null, found: { address: string }[]) => void} */
    const onFound = (error, found) => {
      if (!this.#isCurrent) return;
      if (error) return this.#onError(error);
      const { address } = found.find((each) => !/^fe[89ab].:/i.test(each.address)) ?? found[0];
      try {
        this.#open({ ...place, address });
      } catch (denial) {
        this.#onError(denial);
      }
    };
    if (typeof host === 'string' && isIP(host)) nextTick(onFound, null, [{ address: host }]);
    else dns.default.lookup(host, { all: true }, onFound);
  }

  /** @param {Place} place */
  #open(place) {
    if (role.acquire === undefined || this.#isExclusive) return this.#listen(bindTo(place), place);
    role.acquire(this.#server, { ...place, backlog: this.#backlog }, (handle) => {
      if (!this.#isCurrent) return void (typeof handle === 'number' || handle.close());
      if (typeof handle !== 'number') return this.#listen(handle, place);
      this.#onError(addressError(handle, 'bind', place.path ?? place.address, place.port));
    });
  }

  /** @type {(handle: any, place: Place) => void} */
  #listen(handle, { path, address, port, fd }) {
    const status = typeof handle === 'number' ? handle : handle.listen(this.#backlog);
    if (status === 0) return this.#onOpen(handle, path);
    let where = path ?? address;
    if (where === null) where = typeof handle === 'number' ? '0.0.0.0' : '::';
    if (typeof handle !== 'number') handle.close();
    const error = listenError(
      status,
      where ?? null,
      path === undefined && fd === undefined ? port : -1,
    );
    this.#onError(error);
  }
}

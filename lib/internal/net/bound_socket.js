import { codedError, invalidArgValue } from '../errors.js';
import { validateObject, validateString } from '../validators.js';
import { addressError, toPort } from './arguments.js';
import { bindFlags, bindTo, toAddressInfo } from './handles.js';
import { isIP } from './ip.js';

/** @typedef {import('native:net').Socket} Handle */

/** @type {(value: any) => { handle: Handle, path: string | undefined } | undefined} */
let take;

/** @param {Record<string, any>} options */
function placeFor(options) {
  const { path, host = options.ipv6Only ? '::' : '0.0.0.0', port = 0 } = options;
  if (path !== undefined) {
    validateString(path, 'options.path');
    if (['host', 'port', 'ipv6Only', 'reusePort'].some((name) => options[name] !== undefined)) {
      throw invalidArgValue('options', options, 'cannot have both a path and TCP options');
    }
    return { path };
  }
  validateString(host, 'options.host');
  if (!isIP(host)) throw invalidArgValue('options.host', host, 'must be an IP address');
  return { address: host, port: toPort(port, 'options.port'), flags: bindFlags(options) };
}

/** A socket that has its address from the start, and later becomes a server or a client. */
export class BoundSocket {
  /** @type {Handle | undefined} */
  #handle;
  #path;

  /** @param {Record<string, any>} [options] */
  constructor(options = {}) {
    validateObject(options, 'options');
    const place = placeFor(options);
    this.#path = place.path;
    const handle = bindTo(place);
    // libuv holds back that an address is in use until the socket is next asked.
    const outcome = typeof handle === 'number' || this.isPipe ? handle : handle.localAddress();
    if (typeof outcome === 'number') {
      if (typeof handle !== 'number') handle.close();
      throw addressError(outcome, 'bind', place.path ?? place.address, place.port);
    }
    this.#handle = /** @type {Handle} */ (handle);
  }

  #own() {
    if (this.#handle) return this.#handle;
    const message = 'The bound socket has already been adopted by a server or socket';
    throw codedError(Error, 'ERR_SOCKET_HANDLE_ADOPTED', message);
  }

  get isPipe() {
    return this.#path !== undefined;
  }

  address() {
    return toAddressInfo(this.#own().localAddress()) ?? this.#path;
  }

  fd() {
    return this.#own().descriptor();
  }

  close() {
    this.#own().close();
  }

  [Symbol.dispose]() {
    this.#handle?.close();
  }

  static {
    take = (value) => {
      if (!(#handle in Object(value))) return undefined;
      const handle = value.#own();
      value.#handle = undefined;
      return { handle, path: value.#path };
    };
  }
}

/** Takes the native socket out of a `BoundSocket`. Any other value gives undefined. */
export const takeBound = take;

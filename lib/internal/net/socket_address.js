import * as native from 'native:net';
import { codedError, invalidArgValue } from '../errors.js';
import { kClone, kCustomInspect } from '../symbols.js';
import defer * as urls from '../url/globals.js';
import { validateObject, validateString, validateUint32 } from '../validators.js';
import { toPort } from './arguments.js';

/** @type {(family: unknown, name: string) => 4 | 6} */
export function toVersion(family, name) {
  const spelling = typeof family === 'string' ? family.toLowerCase() : undefined;
  if (spelling === 'ipv4') return 4;
  if (spelling === 'ipv6') return 6;
  throw invalidArgValue(name, family);
}

export class SocketAddress {
  #fields;

  /** @param {unknown} value */
  static isSocketAddress(value) {
    return #fields in Object(value);
  }

  /** @param {string} input Such as "1.2.3.4:80" or "[::1]:80". */
  static parse(input) {
    validateString(input, 'input');
    const url = urls.URL.parse(`http://${input}`);
    if (url === null) return undefined;
    const port = Number(url.port || (/:0*80$/.test(input) ? 80 : 0));
    const isV6 = url.hostname.startsWith('[');
    const address = isV6 ? url.hostname.slice(1, -1) : url.hostname;
    if (!native.spellIp(address, isV6 ? 6 : 4)) return undefined;
    return new SocketAddress({ address, port, family: isV6 ? 'ipv6' : 'ipv4' });
  }

  /** @param {Record<string, any>} [options] */
  constructor(options = {}) {
    validateObject(options, 'options');
    const { family = 'ipv4', port = 0, flowlabel = 0 } = options;
    const version = toVersion(family, 'options.family');
    const { address = version === 4 ? '127.0.0.1' : '::' } = options;
    validateString(address, 'options.address');
    const number = toPort(port, 'options.port');
    validateUint32(flowlabel, 'options.flowlabel');
    const parsed = native.spellIp(address, version);
    if (!parsed) throw codedError(Error, 'ERR_INVALID_ADDRESS', 'Invalid socket address');
    this.#fields = {
      address: parsed,
      port: number,
      family: `ipv${version}`,
      flowlabel: version === 6 ? flowlabel & 0xfffff : 0,
    };
  }

  get address() {
    return this.#fields.address;
  }

  get port() {
    return this.#fields.port;
  }

  get family() {
    return this.#fields.family;
  }

  get flowlabel() {
    return this.#fields.flowlabel;
  }

  toJSON() {
    return { ...this.#fields };
  }

  [kClone]() {
    return { module: 'internal/net/socket_address', revive: 'revive', data: this.#fields };
  }

  /** @type {(depth: number, options: object, inspect: Function) => unknown} */
  [kCustomInspect](depth, options, inspect) {
    return depth < 0 ? this : `SocketAddress ${inspect(this.#fields, options)}`;
  }
}

/** @param {Record<string, any>} fields */
export function revive(fields) {
  return new SocketAddress(fields);
}

import * as native from 'native:net';
import { invalidArgType, invalidArgValue } from '../errors.js';
import { kClone, kCustomInspect } from '../symbols.js';
import { validateArray, validateInt32, validateString } from '../validators.js';
import { SocketAddress, toVersion } from './socket_address.js';

/** @typedef {string | SocketAddress} AnyAddress */
/** @typedef {{ text: string, version: 4 | 6, value: bigint }} Ip */
/** @typedef {{ text: string, first: bigint, last: bigint }} Rule */

const RULE = /^(Address|Subnet|Range): (IPv[46]) ([^/-]+)(?:[/-](.+))?$/;

/** @type {(address: any, family: unknown, name: string) => Ip} */
function toIp(address, family, name) {
  if (!SocketAddress.isSocketAddress(address)) {
    validateString(address, name);
    validateString(family, 'family');
    address = new SocketAddress({ address, family });
  }
  const { address: text } = address;
  const version = toVersion(address.family, 'family');
  return { text, version, value: /** @type {bigint} */ (native.ipNumber(text, version)) };
}

/** @type {(start: AnyAddress, end: AnyAddress, family: string) => Rule} */
function rangeRule(start, end, family) {
  const first = toIp(start, family, 'start');
  const last = toIp(end, family, 'end');
  if (first.value > last.value) throw invalidArgValue('start', start, 'must come before end');
  const text = `Range: IPv${first.version} ${first.text}-${last.text}`;
  return { text, first: first.value, last: last.value };
}

/** @type {(network: AnyAddress, prefix: number, family: string) => Rule} */
function subnetRule(network, prefix, family) {
  const { text, version, value } = toIp(network, family, 'network');
  const bits = version === 4 ? 32 : 128;
  validateInt32(prefix, 'prefix', 0, bits);
  const hostMask = (1n << BigInt(bits - prefix)) - 1n;
  const rule = `Subnet: IPv${version} ${text}/${prefix}`;
  return { text: rule, first: value & ~hostMask, last: value | hostMask };
}

/** @param {string} cidr Such as "10.0.0.0/8". */
function cidrRule(cidr) {
  validateString(cidr, 'cidr');
  const [, network, prefix] = /^(.+)\/(\d+)$/.exec(cidr) ?? [];
  if (network === undefined) throw invalidArgValue('cidr', cidr, 'must contain a prefix length');
  return subnetRule(network, Number(prefix), network.includes(':') ? 'ipv6' : 'ipv4');
}

export class BlockList {
  static PRIVATE_RANGES = Object.freeze([
    '10.0.0.0/8',
    '172.16.0.0/12',
    '192.168.0.0/16',
    '127.0.0.0/8',
    '::1/128',
    '169.254.0.0/16',
    'fe80::/10',
    'fc00::/7',
  ]);

  /** @type {Map<bigint, string>} */
  #addresses = new Map();
  /** @type {Rule[]} */
  #subnets = [];
  /** @type {Rule[]} */
  #ranges = [];

  /** @param {unknown} value */
  static isBlockList(value) {
    return #addresses in Object(value);
  }

  /** @type {(address: AnyAddress, family?: string) => void} */
  addAddress(address, family = 'ipv4') {
    this.addAddresses([address], family);
  }

  /** @type {(addresses: AnyAddress[], family?: string) => void} */
  addAddresses(addresses, family = 'ipv4') {
    validateArray(addresses, 'addresses');
    for (const { text, version, value } of addresses.map((each) => toIp(each, family, 'address'))) {
      this.#addresses.set(value, `Address: IPv${version} ${text}`);
    }
  }

  /** @type {(start: AnyAddress, end: AnyAddress, family?: string) => void} */
  addRange(start, end, family = 'ipv4') {
    this.#ranges.push(rangeRule(start, end, family));
  }

  /** @type {(network: AnyAddress, prefix: number, family?: string) => void} */
  addSubnet(network, prefix, family = 'ipv4') {
    this.#subnets.push(subnetRule(network, prefix, family));
  }

  /** @param {string} cidr */
  addCIDR(cidr) {
    this.#subnets.push(cidrRule(cidr));
  }

  /** @param {string[]} cidrs */
  addCIDRs(cidrs) {
    validateArray(cidrs, 'cidrs');
    this.#subnets = this.#subnets.concat(cidrs.map(cidrRule));
  }

  /** @type {(address: AnyAddress, family?: string) => void} */
  removeAddress(address, family = 'ipv4') {
    this.#addresses.delete(toIp(address, family, 'address').value);
  }

  /** @type {(start: AnyAddress, end: AnyAddress, family?: string) => void} */
  removeRange(start, end, family = 'ipv4') {
    this.#ranges = without(this.#ranges, rangeRule(start, end, family));
  }

  /** @type {(network: AnyAddress, prefix: number, family?: string) => void} */
  removeSubnet(network, prefix, family = 'ipv4') {
    this.#subnets = without(this.#subnets, subnetRule(network, prefix, family));
  }

  /** @param {string} cidr */
  removeCIDR(cidr) {
    this.#subnets = without(this.#subnets, cidrRule(cidr));
  }

  clear() {
    this.#addresses.clear();
    this.#subnets = [];
    this.#ranges = [];
  }

  /** @type {(address: any, family?: string) => boolean} */
  check(address, family = 'ipv4') {
    if (SocketAddress.isSocketAddress(address)) ({ address, family } = address);
    validateString(address, 'address');
    validateString(family, 'family');
    const value = native.ipNumber(address, family.toLowerCase() === 'ipv6' ? 6 : 4);
    if (value === undefined) return false;
    /** @param {Rule} rule */
    const covers = (rule) => rule.first <= value && value <= rule.last;
    return this.#addresses.has(value) || this.#subnets.some(covers) || this.#ranges.some(covers);
  }

  get rules() {
    const spans = [...this.#ranges, ...this.#subnets].map((rule) => rule.text);
    return [...spans, ...this.#addresses.values()].reverse();
  }

  get size() {
    return this.#addresses.size + this.#subnets.length + this.#ranges.length;
  }

  toJSON() {
    return this.rules;
  }

  /** @param {string | string[]} data Rules as `toJSON` gives them; others are skipped. */
  fromJSON(data) {
    const rules = typeof data === 'string' ? JSON.parse(data) : data;
    if (!Array.isArray(rules) || rules.some((rule) => typeof rule !== 'string')) {
      throw invalidArgType('data', ['string', 'string[]'], data);
    }
    for (const rule of rules) {
      const [, kind, family, first, second] = RULE.exec(rule) ?? [];
      if (kind === 'Address') this.addAddress(first, family);
      else if (kind === 'Subnet') this.addSubnet(first, Number(second), family);
      else if (kind === 'Range') this.addRange(first, second, family);
    }
  }

  [kClone]() {
    return { module: 'internal/net/block_list', revive: 'revive', data: this.rules.reverse() };
  }

  /** @type {(depth: number, options: object, inspect: Function) => unknown} */
  [kCustomInspect](depth, options, inspect) {
    return depth < 0 ? this : `BlockList ${inspect({ rules: this.rules }, options)}`;
  }
}

/** @type {(rules: Rule[], unwanted: Rule) => Rule[]} */
function without(rules, { first, last }) {
  return rules.filter((rule) => rule.first !== first || rule.last !== last);
}

/** @param {string[]} rules */
export function revive(rules) {
  const list = new BlockList();
  list.fromJSON(rules);
  return list;
}

// Resolvers, which ask DNS servers directly. The callback form is made from the promise form.

import * as native from 'native:dns';
import { codedError, invalidArgValue } from '../errors.js';
import { isIP } from '../net/ip.js';
import { statuses } from '../system_errors.js';
import {
  validateArray,
  validateFunction,
  validateInt32,
  validateString,
  validateUint32,
} from '../validators.js';
import { callBack } from './callbacks.js';
import { lookupError, queryError } from './errors.js';
import { toAscii, validateHostname } from './names.js';
import { ANY, RECORD_TYPES, valuesOf } from './records.js';
import { formatServers, parseServer } from './servers.js';
import { dnsTiming } from './timing.js';

const NO_DATA = 1;

/** @type {(resolver: ResolverBase) => native.Channel} */
let channelOf;

class ResolverBase {
  #channel;

  static {
    channelOf = (resolver) => resolver.#channel;
  }

  /** @param {{ timeout?: number, tries?: number, maxTimeout?: number }} [options] */
  constructor(options) {
    const { timeout = -1, tries = 4, maxTimeout = 0 } = { ...options };
    validateInt32(timeout, 'options.timeout', -1);
    validateInt32(tries, 'options.tries', 1);
    validateUint32(maxTimeout, 'options.maxTimeout');
    this.#channel = native.createChannel(timeout, tries, Math.min(maxTimeout, 2 ** 31 - 1));
  }

  cancel() {
    this.#channel.cancel();
  }

  getServers() {
    return formatServers(this.#channel.servers());
  }

  /** @param {unknown} servers */
  setServers(servers) {
    validateArray(servers, 'servers');
    const parsed = servers.flatMap((server, index) => {
      validateString(server, `servers[${index}]`);
      return parseServer(server);
    });
    const status = this.#channel.setServers(
      parsed.map(({ ip }) => ip),
      parsed.map(({ port }) => port),
    );
    if (status === 0) return;
    const reason = status < 0 ? 'There are pending queries.' : 'Misformatted string';
    const message = `c-ares failed to set servers: "${reason}" [${servers}]`;
    throw codedError(Error, 'ERR_DNS_SET_SERVERS_FAILED', message);
  }

  /** @type {(ipv4: unknown, ipv6?: unknown) => void} */
  setLocalAddress(ipv4, ipv6) {
    /** @type {Record<number, string>} */
    const byFamily = {};
    for (const [name, address] of Object.entries(ipv6 === undefined ? { ipv4 } : { ipv4, ipv6 })) {
      validateString(address, name);
      const family = isIP(address);
      if (family === 0) throw invalidArgValue(name, address, 'is not an IP address');
      if (family in byFamily)
        throw invalidArgValue(name, address, `is a second IPv${family} address`);
      byFamily[family] = address;
    }
    this.#channel.setLocalAddresses(byFamily[4] ?? '0.0.0.0', byFamily[6] ?? '::');
  }
}

/** @type {(answer: Promise<number | native.Answer[]>, type: string, syscall: string, name: string, withTtl?: boolean) => Promise<unknown>} */
async function resultOf(answer, type, syscall, name, withTtl = false) {
  const report = dnsTiming.start?.(syscall);
  const answers = await answer;
  if (typeof answers === 'number') throw queryError(answers, syscall, name);
  const values = valuesOf(answers, type, withTtl);
  if (values.length === 0) throw queryError(NO_DATA, syscall, name);
  const result = type === 'SOA' ? values[0] : values;
  report?.({ host: name, ttl: withTtl, result });
  return result;
}

/**
 * Each checks its arguments, and returns the function that asks.
 * @type {Record<string, (name: unknown, options: any) => (channel: native.Channel) => Promise<unknown>>}
 */
const questions = {
  resolve(name, type = 'A') {
    validateString(type, 'rrtype');
    if (type !== 'ANY' && !Object.hasOwn(RECORD_TYPES, type)) throw invalidArgValue('rrtype', type);
    return questions[(RECORD_TYPES[type] ?? ANY).method](name, undefined);
  },
  reverse(ip) {
    validateHostname(ip, 'name');
    return (channel) => {
      if (!isIP(ip)) throw lookupError(statuses.EINVAL, 'getHostByAddr', ip);
      return resultOf(channel.reverse(ip), 'PTR', 'getHostByAddr', ip);
    };
  },
};

for (const [type, { number, method }] of Object.entries({ ...RECORD_TYPES, ANY })) {
  const syscall = `query${type[0]}${type.slice(1).toLowerCase()}`;
  questions[method] = (name, options) => {
    validateHostname(name, 'name');
    const withTtl = Boolean(options?.ttl);
    return (channel) =>
      resultOf(channel.query(toAscii(name), number), type, syscall, name, withTtl);
  };
}

export class Resolver extends ResolverBase {}

export const PromiseResolver = class Resolver extends ResolverBase {};

/** @type {(type: Function, name: string, value: Function) => void} */
function defineMethod({ prototype }, name, value) {
  Object.defineProperty(value, 'name', { value: name });
  Object.defineProperty(prototype, name, {
    value,
    writable: true,
    configurable: true,
    enumerable: true,
  });
}

for (const [method, prepare] of Object.entries(questions)) {
  /** @type {(this: ResolverBase, name: unknown, options: unknown, callback: unknown) => void} */
  const withCallback = function (name, options, callback) {
    if (typeof options === 'function' || callback === undefined)
      [options, callback] = [undefined, options];
    const ask = prepare(name, options);
    validateFunction(callback, 'callback');
    callBack(ask(channelOf(this)), callback);
  };
  /** @type {(this: ResolverBase, name: unknown, options: unknown) => Promise<unknown>} */
  const withPromise = function (name, options) {
    return Promise.try(prepare(name, options), channelOf(this));
  };
  defineMethod(Resolver, method, withCallback);
  defineMethod(PromiseResolver, method, withPromise);
}

/** @type {Resolver | undefined} */
let shared;

/** The resolver of the modules' own functions. */
export function defaultResolver() {
  shared ??= new Resolver();
  return shared;
}

/**
 * Questions that are open stay with the resolver that asked them.
 * @param {unknown} servers
 */
export function setServers(servers) {
  const resolver = new Resolver();
  resolver.setServers(servers);
  shared = resolver;
}

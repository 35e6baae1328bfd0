// `lookup` and `lookupService`, which ask the system as every other program does.

import * as native from 'native:lookup';
import { invalidArgType, invalidArgValue, missingArgs } from '../errors.js';
import { flagValue } from '../flags.js';
import { nextTick } from '../loop/ticks.js';
import { toPort } from '../net/arguments.js';
import { isIP } from '../net/ip.js';
import { kPromisifyNames } from '../symbols.js';
import {
  validateBoolean,
  validateFunction,
  validateNumber,
  validateOneOf,
  validateString,
} from '../validators.js';
import { callBack } from './callbacks.js';
import defer * as errors from './errors.js';
import { toAscii, validateHostname } from './names.js';
import { dnsTiming } from './timing.js';

/**
 * @typedef {{ address: string, family: number }} Address
 * @typedef {{ family: number, hints: number, all: boolean, order: string }} Settings
 */

export const { ADDRCONFIG, ALL, V4MAPPED } = native;

const FAMILIES = [0, 4, 6];
const ORDERS = ['verbatim', 'ipv4first', 'ipv6first'];

let defaultOrder = flagValue('--dns-result-order') ?? 'verbatim';

export function getDefaultResultOrder() {
  return defaultOrder;
}

/** @param {string} order */
export function setDefaultResultOrder(order) {
  validateOneOf(order, 'dnsOrder', ORDERS);
  defaultOrder = order;
}

/**
 * @param {any} options An object, or just the family.
 * @returns {Settings}
 */
function toSettings(options) {
  const settings = { family: 0, hints: 0, all: false, order: defaultOrder };
  if (typeof options === 'number') {
    validateOneOf(options, 'family', FAMILIES);
    settings.family = options | 0;
    return settings;
  }
  if (options === undefined || options === null) return settings;
  if (typeof options !== 'object') throw invalidArgType('options', ['integer', 'object'], options);

  const { hints, family, all, verbatim, order } = options;
  if (hints !== undefined && hints !== null) {
    validateNumber(hints, 'options.hints');
    settings.hints = hints >>> 0;
    if (settings.hints & ~(ADDRCONFIG | ALL | V4MAPPED))
      throw invalidArgValue('hints', settings.hints);
  }
  const version = family === 'IPv4' || family === 'IPv6' ? Number(family.at(-1)) : (family ?? 0);
  validateOneOf(version, 'options.family', FAMILIES);
  settings.family = version | 0;
  settings.all = all ?? false;
  validateBoolean(settings.all, 'options.all');
  if (verbatim !== undefined && verbatim !== null) {
    validateBoolean(verbatim, 'options.verbatim');
    settings.order = verbatim ? 'verbatim' : 'ipv4first';
  }
  if (order !== undefined && order !== null) {
    validateOneOf(order, 'options.order', ORDERS);
    settings.order = order;
  }
  return settings;
}

/**
 * A burst of connections to one host asks the system once. Nothing is kept after the answer.
 * @type {Map<string, Promise<number | string[]>>}
 */
const underWay = new Map();

/** @type {(hostname: string, settings: Settings) => Promise<Address | Address[]>} */
async function askSystem(hostname, { family, hints, all, order }) {
  const report = dnsTiming.start?.('lookup');
  const key = `${family} ${hints} ${hostname}`;
  let answer = underWay.get(key);
  if (answer === undefined) {
    answer = native.findAddresses(toAscii(hostname), family, hints);
    underWay.set(key, answer);
    const forget = () => underWay.delete(key);
    answer.then(forget, forget);
  }
  const found = await answer;
  if (typeof found === 'number') throw errors.lookupError(found, 'getaddrinfo', hostname);

  const addresses = found.map((address) => ({ address, family: address.includes(':') ? 6 : 4 }));
  if (order === 'ipv4first') addresses.sort((a, b) => a.family - b.family);
  if (order === 'ipv6first') addresses.sort((a, b) => b.family - a.family);
  report?.({
    hostname,
    family,
    hints,
    verbatim: order === 'verbatim',
    order,
    addresses: [...found],
  });
  return all ? addresses : addresses[0];
}

/** @type {(hostname: string, settings: Settings) => Address | Address[] | undefined} */
function answerIfAddress(hostname, { all }) {
  const family = isIP(hostname);
  if (family === 0) return undefined;
  return all ? [{ address: hostname, family }] : { address: hostname, family };
}

/** @param {unknown} hostname */
const emptyHostname = (hostname) =>
  invalidArgValue('hostname', hostname, 'must be a non-empty string');

/** @param {Address | Address[]} found */
const toArguments = (found) => (Array.isArray(found) ? [found] : [found.address, found.family]);

/** @type {(hostname: any, options: any, callback?: any) => void} */
export function lookup(hostname, options, callback) {
  if (hostname) validateHostname(hostname, 'hostname');
  if (typeof options === 'function') [options, callback] = [undefined, options];
  validateFunction(callback, 'callback');
  const settings = toSettings(options);
  if (!hostname) throw emptyHostname(hostname);

  const known = answerIfAddress(hostname, settings);
  if (known) nextTick(callback, null, ...toArguments(known));
  else callBack(askSystem(hostname, settings), callback, toArguments);
}

/** @type {(hostname: any, options?: unknown) => Promise<Address | Address[]>} */
export function promiseLookup(hostname, options) {
  if (hostname) validateHostname(hostname, 'hostname');
  const settings = toSettings(options);
  if (!hostname) return Promise.reject(emptyHostname(hostname));
  const known = answerIfAddress(hostname, settings);
  return known ? Promise.resolve(known) : askSystem(hostname, settings);
}

/** @type {(address: unknown, port: unknown) => asserts address is string} */
function validateService(address, port) {
  validateString(address, 'address');
  if (isIP(address) === 0) throw invalidArgValue('address', address);
  toPort(port);
}

/** @type {(address: string, port: unknown) => Promise<{ hostname: string, service: string }>} */
async function askForNames(address, port) {
  const report = dnsTiming.start?.('lookupService');
  const found = await native.findNames(address, Number(port));
  if (typeof found === 'number') throw errors.lookupError(found, 'getnameinfo', address);
  const names = { hostname: found[0], service: found[1] };
  report?.({ host: address, port: Number(port), ...names });
  return names;
}

/** @param {unknown[]} args */
export function lookupService(...args) {
  if (args.length !== 3) throw missingArgs('address', 'port', 'callback');
  const [address, port, callback] = args;
  validateService(address, port);
  validateFunction(callback, 'callback');
  callBack(askForNames(address, port), callback, Object.values);
}

/** @param {unknown[]} args */
export function promiseLookupService(...args) {
  if (args.length !== 2) throw missingArgs('address', 'port');
  const [address, port] = args;
  validateService(address, port);
  return askForNames(address, port);
}

Object.defineProperty(lookup, kPromisifyNames, { value: ['address', 'family'] });
Object.defineProperty(lookupService, kPromisifyNames, { value: ['hostname', 'service'] });

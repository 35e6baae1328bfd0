// The arguments of `http.request`, checked and made into one set of options.

import defer * as urlOptions from '../url/http_options.js';
import { codedError, invalidArgType } from '../errors.js';
import defer * as urls from '../url/globals.js';
import { invalidToken } from './errors.js';
import { isToken } from './syntax.js';

/** @typedef {Record<string, any>} Options */

const NOT_IN_A_PATH = /[^\x21-\xff]/;

/** Inherits nothing, like an object without a prototype, but is much cheaper to make and copy. */
class OptionBag {}
Object.setPrototypeOf(OptionBag.prototype, null);

/** @type {(base: Options | undefined, overrides: Options | undefined) => Options} */
export function mergeOptions(base, overrides) {
  return Object.assign(new OptionBag(), base, overrides);
}

/** @param {any} value */
const isUrl = (value) =>
  Boolean(value?.href && value.protocol && value.auth === undefined && value.path === undefined);

/**
 * @param {any[]} args `[url][, options][, callback]`
 * @returns {[options: Options, callback: Function | undefined]}
 */
export function readArguments([first, second, third]) {
  const url = typeof first === 'string' ? new urls.URL(first) : first;
  const hasUrl = isUrl(url);
  const [given, callback] = hasUrl ? [second, third] : [first, second];
  const options = hasUrl ? urlOptions.addUrlOptions(new OptionBag(), url) : new OptionBag();
  if (typeof given === 'function') return [options, given];
  return [Object.assign(options, given), callback];
}

/** @param {unknown} path */
export function checkedPath(path) {
  const text = `${path}`;
  if (!NOT_IN_A_PATH.test(text)) return text;
  throw codedError(
    TypeError,
    'ERR_UNESCAPED_CHARACTERS',
    'Request path contains unescaped characters',
  );
}

/** @param {unknown} method */
export function checkedMethod(method) {
  if (method === undefined || method === null || method === '') return 'GET';
  if (typeof method !== 'string') throw invalidArgType('options.method', 'string', method);
  if (!isToken(method)) throw invalidToken('Method', method);
  return method.toUpperCase();
}

/** @type {(options: Options, name: string) => string | undefined} */
export function hostOption(options, name) {
  const host = options[name];
  if (host === undefined || host === null || typeof host === 'string') return host;
  throw invalidArgType(`options.${name}`, ['string', 'undefined', 'null'], host);
}

/** @type {(options: Options, defaultAgent: any) => any} */
export function chooseAgent({ agent, createConnection }, defaultAgent) {
  if (agent === false) return new defaultAgent.constructor();
  if (agent === undefined || agent === null)
    return typeof createConnection === 'function' ? undefined : defaultAgent;
  if (typeof agent.addRequest === 'function') return agent;
  throw invalidArgType('options.agent', ['Agent-like Object', 'undefined', 'false'], agent);
}

/** @type {(host: string, port: unknown, defaultPort: unknown) => string} */
export function hostHeader(host, port, defaultPort) {
  const isBareIpv6 = host.indexOf(':') !== host.lastIndexOf(':') && host[0] !== '[';
  const name = isBareIpv6 ? `[${host}]` : host;
  return port && Number(port) !== defaultPort ? `${name}:${port}` : name;
}

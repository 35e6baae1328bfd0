// The API of `node:url` that is older than WHATWG URLs.

import * as native from 'native:url';
import { invalidArgType } from '../errors.js';
import { isUsedByPackage } from '../process/deprecation.js';
import { process } from '../process/object.js';
import { validateObject, validateString } from '../validators.js';
import { URL } from './globals.js';
import { formatParts, parseInto, splitHost } from './legacy_parse.js';
import { resolveInto } from './legacy_resolve.js';

/** @typedef {import('./legacy_parse.js').Parts & typeof methods} LegacyUrl */

/** @this {import('./legacy_parse.js').Parts} */
function initialize() {
  this.protocol = null;
  this.slashes = null;
  this.auth = null;
  this.host = null;
  this.port = null;
  this.hostname = null;
  this.hash = null;
  this.search = null;
  this.query = null;
  this.pathname = null;
  this.path = null;
  this.href = null;
}

/** @type {new () => LegacyUrl} */
export const Url = /** @type {any} */ (Object.defineProperty(initialize, 'name', { value: 'Url' }));

const methods = {
  /** @type {(this: any, url: unknown, parseQueryString?: boolean, slashesDenoteHost?: boolean) => any} */
  parse(url, parseQueryString = false, slashesDenoteHost = false) {
    validateString(url, 'url');
    parseInto(this, url, parseQueryString, slashesDenoteHost);
    return this;
  },

  /** @type {(this: any) => string} */
  format() {
    return formatParts(this);
  },

  /** @type {(this: any, relative: unknown) => string} */
  resolve(relative) {
    return this.resolveObject(toLegacyUrl(relative, false, true)).format();
  },

  /** @type {(this: any, relative: any) => any} */
  resolveObject(relative) {
    const result = Object.assign(new Url(), this);
    resolveInto(
      result,
      typeof relative === 'string' ? toLegacyUrl(relative, false, true) : relative,
    );
    result.href = result.format();
    return result;
  },

  /** @type {(this: any) => void} */
  parseHost() {
    splitHost(this);
  },
};
Object.assign(Url.prototype, methods);

/** @type {(url: unknown, parseQueryString?: boolean, slashesDenoteHost?: boolean) => LegacyUrl} */
function toLegacyUrl(url, parseQueryString, slashesDenoteHost) {
  return url instanceof Url ? url : new Url().parse(url, parseQueryString, slashesDenoteHost);
}

/** Looking at the stack is slow, so a package that parses in a loop is soon left in peace. */
let checksLeft = 100;

/** @type {typeof toLegacyUrl} */
export function parse(url, parseQueryString, slashesDenoteHost) {
  if (checksLeft > 0 && checksLeft-- && !isUsedByPackage(parse)) {
    checksLeft = 0;
    process.emitWarning(
      '`url.parse()` behavior is not standardized and prone to errors that have security ' +
        'implications. Use the WHATWG URL API instead.',
      'DeprecationWarning',
      'DEP0169',
    );
  }
  return toLegacyUrl(url, parseQueryString, slashesDenoteHost);
}

/** @type {(from: unknown, to: unknown) => string} */
export const resolve = (from, to) => toLegacyUrl(from, false, true).resolve(to);

/** @type {(from: unknown, to: unknown) => unknown} */
export const resolveObject = (from, to) =>
  from ? toLegacyUrl(from, false, true).resolveObject(to) : to;

/** @type {(url: URL, options: Record<string, unknown>) => string} */
function formatWithOptions(url, { auth, fragment, search, unicode }) {
  const { href, protocol, hostname, username, password } = url;
  const [, head, query = '', hash = ''] = /^([^?#]*)(\?[^#]*)?(#.*)?$/s.exec(href) ?? [];
  const tail = ((search ?? true) ? query : '') + ((fragment ?? true) ? hash : '');
  if (hostname === '') return head + tail;

  const scheme = `${protocol}//`;
  const hostStart = username || password ? href.indexOf('@') + 1 : scheme.length;
  const beforeHost = (auth ?? true) ? head.slice(0, hostStart) : scheme;
  const name = unicode ? native.labelsToUnicode(hostname) : hostname;
  return beforeHost + name + head.slice(hostStart + hostname.length) + tail;
}

/** @type {(url: any, options?: Record<string, unknown>) => string} */
export function format(url, options) {
  if (typeof url === 'string') return toLegacyUrl(url).format();
  if (typeof url !== 'object' || url === null)
    throw invalidArgType('urlObject', ['Object', 'string'], url);
  if (!(url instanceof URL)) return formatParts(url);
  if (!options) return url.href;
  validateObject(options, 'options');
  return formatWithOptions(url, options);
}

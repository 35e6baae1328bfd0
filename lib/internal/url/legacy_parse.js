// Reads and writes URLs by the lenient rules of `url.parse` and `url.format`.

import * as native from 'native:url';
import defer * as querystring from '../../querystring.js';
import { invalidArgValue } from '../errors.js';
import { invalidUrl } from './record.js';

/**
 * @typedef {Record<'protocol' | 'auth' | 'host' | 'port' | 'hostname' | 'hash' | 'search' |
 *   'pathname' | 'path' | 'href', string | null> & { slashes: boolean | null, query: any }} Parts
 */

const LONGEST_HOSTNAME = 255;
const SCHEME = /^[a-z0-9.+-]+:/i;
const PLAIN_PATH = /^(\/\/?(?!\/)[^?#@\s]*)(\?[^#\s]*)?$/;
const STARTS_WITH_CREDENTIALS = /^\/\/[^@/]+@[^@/]/;
const ENDS_HOST = /[ "%';<>\\^`{|}]|$/;
const UNSAFE = /[\t\n\r "'<>\\^`{|}]/g;
const FORBIDDEN_IN_HOSTNAME = /[\0\t\n\r #%/:<>?@[\\\]^|]/;
const FORBIDDEN_IN_ADDRESS = /[\0\t\n\r #%/<>?@\\^|]/;

/** @param {string | null} protocol */
export const isHierarchical = (protocol) =>
  /^(https?|ftp|gopher|file|wss?):?$/.test(protocol ?? '');

/** @param {string} hostname */
const isBracketed = (hostname) => hostname.startsWith('[') && hostname.endsWith(']');

/** @param {string} character */
const percentEncoded = (character) =>
  `%${character.charCodeAt(0).toString(16).toUpperCase().padStart(2, '0')}`;

/** @param {number} code */
const isBlank = (code) => code <= 0x20 || code === 0xa0 || code === 0xfeff;

/**
 * Trims the text, and reads a backslash before the query as a slash.
 * @param {string} text
 */
function tidy(text) {
  let start = 0;
  let end = text.length;
  while (start < end && isBlank(text.charCodeAt(start))) start++;
  while (start < end && isBlank(text.charCodeAt(end - 1))) end--;
  const trimmed = text.slice(start, end);
  if (!trimmed.includes('\\')) return trimmed;
  return trimmed.replace(/^[^?#]*/, (head) => head.replaceAll('\\', '/'));
}

/**
 * Takes the port off `host`, and sets `hostname` and `port`.
 * @param {Parts} parts
 */
export function splitHost(parts) {
  const host = parts.host ?? '';
  const colon = host.lastIndexOf(':');
  const hasPort = colon >= 0 && /^\d*$/.test(host.slice(colon + 1));
  if (hasPort && colon + 1 < host.length) parts.port = host.slice(colon + 1);
  const hostname = hasPort ? host.slice(0, colon) : host;
  if (hostname) parts.hostname = hostname;
}

/** @type {(hostname: string, input: string) => string} */
function checkedHostname(hostname, input) {
  const isAddress = isBracketed(hostname);
  if (!isAddress && hostname.includes(':'))
    throw invalidArgValue('url', input, 'Invalid port in url');
  if (hostname === '' || hostname.length > LONGEST_HOSTNAME) return '';
  const name = isAddress ? hostname.toLowerCase() : native.labelsToAscii(hostname.toLowerCase());
  const forbidden = isAddress ? FORBIDDEN_IN_ADDRESS : FORBIDDEN_IN_HOSTNAME;
  if (name === '' || forbidden.test(name)) throw invalidUrl(input);
  return name;
}

/**
 * Reads credentials, host and port from the start of `text`, and returns what follows them.
 * @type {(parts: Parts, text: string, input: string) => string}
 */
function readAuthority(parts, text, input) {
  const end = text.search(/[/?#]|$/);
  const authority = text.slice(0, end).replace(/[\t\n\r]/g, '');
  const at = authority.lastIndexOf('@');
  if (at >= 0) parts.auth = decodeURIComponent(authority.slice(0, at));

  const afterAuth = authority.slice(at + 1);
  const hostEnd = afterAuth.search(ENDS_HOST);
  parts.host = afterAuth.slice(0, hostEnd);
  splitHost(parts);
  const hostname = checkedHostname(parts.hostname ?? '', input);
  parts.host = parts.port ? `${hostname}:${parts.port}` : hostname;
  parts.hostname = isBracketed(hostname) ? hostname.slice(1, -1) : hostname;

  const rest = afterAuth.slice(hostEnd) + text.slice(end);
  return isBracketed(hostname) && !rest.startsWith('/') ? `/${rest}` : rest;
}

/** @type {(parts: Parts, search: string | undefined, parsesQuery: boolean) => void} */
function setSearch(parts, search, parsesQuery) {
  parts.search = search ?? null;
  parts.query = search?.slice(1) ?? null;
  if (parsesQuery) parts.query = querystring.default.parse(parts.query ?? '');
}

/** @type {(parts: Parts, input: string, parsesQuery: boolean, slashesDenoteHost: boolean) => void} */
export function parseInto(parts, input, parsesQuery, slashesDenoteHost) {
  let rest = tidy(input);
  const plain = slashesDenoteHost ? null : PLAIN_PATH.exec(rest);
  if (plain) {
    parts.pathname = plain[1];
    parts.path = rest;
    parts.href = rest;
    return setSearch(parts, plain[2], parsesQuery);
  }

  const scheme = SCHEME.exec(rest)?.[0] ?? '';
  if (scheme) parts.protocol = scheme.toLowerCase();
  rest = rest.slice(scheme.length);
  if (parts.protocol !== 'javascript:') {
    if (
      rest.startsWith('//') &&
      (scheme || slashesDenoteHost || STARTS_WITH_CREDENTIALS.test(rest))
    ) {
      parts.slashes = true;
      rest = readAuthority(parts, rest.slice(2), input);
    } else if (scheme && !isHierarchical(scheme)) {
      rest = readAuthority(parts, rest, input);
    }
    rest = rest.replace(UNSAFE, percentEncoded);
  }

  const [, pathname, search, hash] = /^([^?#]*)(\?[^#]*)?(#.*)?$/s.exec(rest) ?? [];
  parts.hash = hash ?? null;
  setSearch(parts, search, parsesQuery);
  parts.pathname = pathname || (parts.hostname && isHierarchical(parts.protocol) ? '/' : null);
  parts.path = (parts.pathname ?? '') + (search ?? '') || null;
  parts.href = formatParts(parts);
}

/** @param {Parts} parts */
function formatAuthority({ auth, host, hostname, port }) {
  if (!host && !hostname) return '';
  const credentials = auth ? `${encodeURIComponent(auth).replaceAll('%3A', ':')}@` : '';
  if (host) return credentials + host;
  const name = `${hostname}`;
  const shown = name.includes(':') && !isBracketed(name) ? `[${name}]` : name;
  return credentials + shown + (port ? `:${port}` : '');
}

/** @type {(text: string | null, prefix: string) => string} */
const prefixed = (text, prefix) =>
  !text || `${text}`.startsWith(prefix) ? text || '' : prefix + text;

/** @param {Parts} parts */
export function formatParts(parts) {
  const { slashes, query } = parts;
  const protocol =
    !parts.protocol || parts.protocol.endsWith(':') ? parts.protocol || '' : `${parts.protocol}:`;
  let authority = formatAuthority(parts);
  let pathname = `${parts.pathname || ''}`.replace(/[#?]/g, percentEncoded);
  if (slashes || (authority && isHierarchical(protocol))) {
    authority = `//${authority}`;
    pathname = prefixed(pathname, '/');
  } else if (protocol === 'file:') {
    authority = '//';
  }
  const fromQuery = typeof query === 'object' && query ? querystring.default.stringify(query) : '';
  const search = prefixed(parts.search || (fromQuery && `?${fromQuery}`), '?').replaceAll(
    '#',
    '%23',
  );
  return protocol + authority + pathname + search + prefixed(parts.hash, '#');
}

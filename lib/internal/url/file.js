// Between file URLs and paths.

import * as native from 'native:url';
import defer * as paths from '../../path.js';
import defer * as buffers from '../buffer/globals.js';
import { BYTES } from '../encodings.js';
import { codedError, invalidArgType, invalidArgValue } from '../errors.js';
import { validateString } from '../validators.js';
import defer * as urls from './globals.js';

/** @import { URL } from './globals.js' */
/** @typedef {{ windows?: boolean } | null} Options */

/** What a path holds literally, but a URL would drop or give a meaning. */
const NOT_LITERAL_IN_URL = /[%\\\t\n\r ?#[\]^|~]/g;

/**
 * Whether a value can stand for a WHATWG URL. One from another library counts, a legacy one not.
 * @type {(value: any) => value is URL}
 */
function isURL(value) {
  return Boolean(
    value?.href && value.protocol && value.auth === undefined && value.path === undefined,
  );
}

/** @type {(url: URL, reason: string) => Error} */
function invalidPath(url, reason) {
  return codedError(TypeError, 'ERR_INVALID_FILE_URL_PATH', `File URL path ${reason}`, {
    input: url,
  });
}

/** @param {unknown} value */
function toFileUrl(value) {
  const url = typeof value === 'string' ? new urls.URL(value) : value;
  if (!isURL(url)) throw invalidArgType('path', ['string', 'URL'], value);
  if (url.protocol === 'file:') return url;
  throw codedError(TypeError, 'ERR_INVALID_URL_SCHEME', 'The URL must be of scheme file');
}

/**
 * The path in the form of the platform, still percent-encoded.
 * @type {(url: URL, options?: Options) => string}
 */
function encodedPath(url, options) {
  const { hostname, pathname } = url;
  if (!options?.windows) {
    if (hostname === '') return pathname;
    const message = 'File URL host must be "localhost" or empty on linux';
    throw codedError(TypeError, 'ERR_INVALID_FILE_URL_HOST', message);
  }
  const path = pathname.replaceAll('/', '\\');
  if (hostname !== '') return `\\\\${native.labelsToUnicode(hostname)}${path}`;
  if (!/^\\[a-z](:|%3a)/i.test(path)) throw invalidPath(url, 'must be absolute');
  return path.slice(1);
}

/** @type {(value: unknown, options?: Options) => string} */
export function fileURLToPath(value, options = undefined) {
  const url = toFileUrl(value);
  if (options?.windows && /%2f|%5c/i.test(url.pathname)) {
    throw invalidPath(url, 'must not include encoded \\ or / characters');
  }
  const path = encodedPath(url, options);
  if (!path.includes('%')) return path;
  if (/%2f/i.test(path)) throw invalidPath(url, 'must not include encoded / characters');
  return decodeURIComponent(path);
}

/** @type {(value: unknown, options?: Options) => Uint8Array} */
export function fileURLToPathBuffer(value, options = undefined) {
  return new buffers.FastBuffer(
    native.percentDecode(encodedPath(toFileUrl(value), options), BYTES),
  );
}

/** @param {string} path */
function escapePath(path) {
  /** @param {string} character */
  const escaped = (character) =>
    `%${character.charCodeAt(0).toString(16).toUpperCase().padStart(2, '0')}`;
  // The parser strips control characters from the end of its input.
  return path.replace(NOT_LITERAL_IN_URL, escaped).replace(/[^!-\uffff]$/, escaped);
}

/** @param {string} path */
function windowsPathToUrl(path) {
  const { win32 } = paths.default;
  let resolved = path.startsWith('\\\\') ? path : win32.resolve(path);
  let host = '';
  if (/^\\\\(?!\?\\[a-z]:)/i.test(resolved)) {
    const share = /^\\\\(?:\?\\UNC\\)?([^\\]*)(\\.*)$/s.exec(resolved);
    if (!share) throw invalidArgValue('path', resolved, 'Missing UNC resource path');
    if (share[1] === '') throw invalidArgValue('path', resolved, 'Empty UNC servername');
    host = share[1].split(/[/?#]/, 1)[0];
    resolved = share[2];
  } else {
    resolved = `\\${resolved.replace(/^\\\\\?\\|^\\/, '')}`;
    if (/[\\/]$/.test(path) && !resolved.endsWith('\\')) resolved += '\\';
  }
  return new urls.URL(`file://${host}${escapePath(resolved.replaceAll('\\', '/'))}`);
}

/** @type {(path: string, options?: Options) => URL} */
export function pathToFileURL(path, options = undefined) {
  validateString(path, 'path');
  if (options?.windows) return windowsPathToUrl(path);
  const resolved = paths.default.resolve(path);
  const slash = path.endsWith('/') && resolved !== '/' ? '/' : '';
  return new urls.URL(`file://${escapePath(resolved)}${slash}`);
}

import { invalidArgType } from '../errors.js';

/** @import { URL } from './globals.js' */

/**
 * Gives `options` what `http.request` takes in place of a URL.
 * @type {(options: Record<string, any>, url: URL) => Record<string, any>}
 */
export function addUrlOptions(options, url) {
  const { protocol, hostname, hash, search, pathname, href, port, username, password } = url;
  Object.assign(options, url);
  options.protocol = protocol;
  options.hostname = hostname?.startsWith('[') ? hostname.slice(1, -1) : hostname;
  options.hash = hash;
  options.search = search;
  options.pathname = pathname;
  options.path = `${pathname || ''}${search || ''}`;
  options.href = href;
  if (port !== '') options.port = Number(port);
  if (username || password) {
    options.auth = `${decodeURIComponent(username)}:${decodeURIComponent(password)}`;
  }
  return options;
}

/** @param {URL} url */
export function urlToHttpOptions(url) {
  if (typeof url !== 'object' || url === null) throw invalidArgType('url', 'object', url);
  return addUrlOptions(Object.create(null), url);
}

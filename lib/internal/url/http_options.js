import { invalidArgType } from '../errors.js';

/**
 * What `http.request` takes in place of a URL.
 * @param {import('./globals.js').URL} url
 * @returns {Record<string, any>}
 */
export function urlToHttpOptions(url) {
  if (typeof url !== 'object' || url === null) throw invalidArgType('url', 'object', url);
  const { protocol, hostname, hash, search, pathname, href, port, username, password } = url;
  /** @type {Record<string, unknown>} */
  const options = {
    __proto__: null,
    ...url,
    protocol,
    hostname: hostname?.startsWith('[') ? hostname.slice(1, -1) : hostname,
    hash,
    search,
    pathname,
    path: `${pathname || ''}${search || ''}`,
    href,
  };
  if (port !== '') options.port = Number(port);
  if (username || password) {
    options.auth = `${decodeURIComponent(username)}:${decodeURIComponent(password)}`;
  }
  return options;
}

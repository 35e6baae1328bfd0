// Proxies named by HTTP_PROXY, HTTPS_PROXY and NO_PROXY.

import net from '../../net.js';
import defer * as tls from '../../tls.js';
import { Buffer } from '../buffer/globals.js';
import { codedError } from '../errors.js';
import { URL } from '../url/globals.js';
import { Link } from './link.js';

/** @import { Socket } from './link.js' */

/** @param {string} address */
const toNumber = (address) => address.split('.').reduce((sum, part) => sum * 256 + Number(part), 0);

/** @type {(rule: string, host: string, port: unknown) => boolean} */
function isExempt(rule, host, port) {
  if (rule === '*' || rule === host || rule === `${host}:${port}`) return true;
  const suffix = /^\*?\.(.+)$/.exec(rule)?.[1];
  if (suffix !== undefined)
    return host.endsWith(`.${suffix}`) || (rule[0] === '.' && host === suffix);
  const range = rule.split('-').map((end) => end.trim());
  if (range.length !== 2 || ![host, ...range].every((each) => net.isIPv4(each))) return false;
  return toNumber(range[0]) <= toNumber(host) && toNumber(host) <= toNumber(range[1]);
}

/** @type {(message: string, properties?: object) => Error} */
const tunnelError = (message, properties) =>
  codedError(Error, 'ERR_PROXY_TUNNEL', message, properties);

/** Asks a proxy for a tunnel, and leaves the socket once it has answered. */
class TunnelLink extends Link {
  #settle;

  /**
   * @param {Socket} socket
   * @param {(error: Error | null) => void} settle
   */
  constructor(socket, settle) {
    super(socket, false, {});
    this.#settle = settle;
    this.listen('error', (/** @type {Error} */ error) => this.onParseError(error));
    this.listen('close', () =>
      this.onParseError(tunnelError('Connection to establish proxy tunnel ended unexpectedly')),
    );
    this.listen('timeout', () => {
      const message = `Connection to establish proxy tunnel timed out after ${socket.timeout}ms`;
      this.onParseError(tunnelError(message, { proxyTunnelTimeout: socket.timeout }));
    });
  }

  /** @type {(status: number, reason: string) => void} */
  onHead(statusCode, reason) {
    if (statusCode !== 200) {
      this.onParseError(
        tunnelError(`Failed to establish tunnel: HTTP/1.1 ${statusCode} ${reason}`, { statusCode }),
      );
      return;
    }
    const rest = this.handOver();
    if (rest.length > 0) this.socket.unshift(rest);
    this.#settle(null);
  }

  /** @param {Error} error */
  onParseError(error) {
    this.stop();
    this.socket.destroy();
    this.#settle(error);
  }
}

class ProxyServer {
  #url;
  #exemptions;

  /**
   * @param {URL} url
   * @param {string} exemptions
   */
  constructor(url, exemptions) {
    this.#url = url;
    this.#exemptions = exemptions
      .toLowerCase()
      .split(',')
      .map((rule) => rule.trim());
    const credentials = `${decodeURIComponent(url.username)}:${decodeURIComponent(url.password)}`;
    this.authorization =
      credentials === ':' ? undefined : `Basic ${Buffer.from(credentials).toString('base64')}`;
  }

  /** @type {(host: string | undefined, port: unknown) => boolean} */
  covers(host, port) {
    return !this.#exemptions.some((rule) =>
      isExempt(rule, (host ?? 'localhost').toLowerCase(), port),
    );
  }

  /** @param {Record<string, any>} options Those of the connection that the proxy replaces. */
  connect({ timeout, ca, localAddress, lookup }) {
    const isSecure = this.#url.protocol === 'https:';
    const host = this.#url.hostname.replace(/^\[(.*)\]$/, '$1');
    const options = {
      host,
      port: Number(this.#url.port || (isSecure ? 443 : 80)),
      timeout,
      localAddress,
      lookup,
    };
    if (!isSecure) return net.connect(options);
    return tls.default.connect({ ...options, ca, servername: net.isIP(host) ? undefined : host });
  }

  /**
   * @param {Record<string, any>} options
   * @param {(error: Error | null, socket: Socket) => void} callback
   */
  tunnel(options, callback) {
    const target = `${net.isIPv6(options.host) ? `[${options.host}]` : options.host}:${options.port}`;
    if (/[^\x21-\x7e]/.test(target))
      throw codedError(TypeError, 'ERR_INVALID_CHAR', 'Invalid character in host');
    const socket = this.connect(options);
    new TunnelLink(socket, (error) => callback(error, socket));
    const credentials = this.authorization ? `Proxy-Authorization: ${this.authorization}\r\n` : '';
    socket.write(`CONNECT ${target} HTTP/1.1\r\nHost: ${target}\r\n${credentials}\r\n`);
    return socket;
  }
}

/**
 * @param {Record<string, string | undefined>} environment
 * @param {string} protocol
 */
export function proxyFromEnvironment(environment, protocol) {
  const name = protocol === 'https:' ? 'https_proxy' : 'http_proxy';
  const address = environment[name] || environment[name.toUpperCase()];
  if (!address) return undefined;
  const url = /[\r\n]/.test(address) ? null : URL.parse(address);
  if (url === null)
    throw codedError(Error, 'ERR_PROXY_INVALID_CONFIG', `Invalid proxy URL in ${name}`);
  if (url.protocol !== 'http:' && url.protocol !== 'https:') return undefined;
  return new ProxyServer(url, environment.no_proxy || environment.NO_PROXY || '');
}

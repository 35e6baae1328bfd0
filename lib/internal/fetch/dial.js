// Opens the connections of fetch and WebSocket.

import net from '../../net.js';
import defer * as tls from '../../tls.js';
import { globalAgents } from '../http/global_agents.js';
import defer * as proxies from '../http/proxy.js';
import { clearTimeout, setTimeout } from '../loop/timers.js';

/** @import { Socket } from '../http/link.js' */
/** @import { URL } from '../url/globals.js' */

const CONNECT_TIMEOUT = 10_000;

/** The ports of other protocols, which the Fetch Standard keeps requests away from. */
const BAD_PORTS = new Set([
  1, 7, 9, 11, 13, 15, 17, 19, 20, 21, 22, 23, 25, 37, 42, 43, 53, 69, 77, 79, 87, 95, 101, 102,
  103, 104, 109, 110, 111, 113, 115, 117, 119, 123, 135, 137, 139, 143, 161, 179, 389, 427, 465,
  512, 513, 514, 515, 526, 530, 531, 532, 540, 548, 554, 556, 563, 587, 601, 636, 989, 990, 993,
  995, 1719, 1720, 1723, 2049, 3659, 4045, 4190, 5060, 5061, 6000, 6566, 6665, 6666, 6667, 6668,
  6669, 6679, 6697, 10080,
]);

/**
 * An error with the name and code that programs know from Node's fetch.
 * @type {(name: string, code: string, message: string) => Error}
 */
export function transportError(name, code, message) {
  return Object.assign(new Error(message), { name, code });
}

/**
 * @param {URL} url
 * @param {(error: Error | null, socket?: Socket) => void} callback Called once, and later, unless
 *   the attempt is given up.
 * @returns {() => void} Gives the attempt up.
 */
export function dial(url, callback) {
  const isSecure = url.protocol === 'https:' || url.protocol === 'wss:';
  const host = url.hostname.replace(/^\[(.*)\]$/, '$1');
  const port = Number(url.port || (isSecure ? 443 : 80));
  if (BAD_PORTS.has(port)) throw new Error('bad port');
  const { proxyEnv } = globalAgents;
  const proxy = proxyEnv && proxies.proxyFromEnvironment(proxyEnv, isSecure ? 'https:' : 'http:');

  /** @type {Socket} */
  let socket;
  let isOver = false;
  /** @type {(error?: Error | null) => void} */
  const settle = (error) => {
    if (isOver) return;
    isOver = true;
    clearTimeout(timer);
    if (error) socket.destroy();
    callback(error ?? null, socket);
  };
  /** @param {object} route */
  const secure = (route) => {
    const servername = net.isIP(host) ? undefined : host;
    socket = tls.default.connect({ host, port, servername, ALPNProtocols: ['http/1.1'], ...route });
    socket.setNoDelay(true).on('error', settle).once('secureConnect', settle);
  };

  if (proxy?.covers(host, port)) {
    socket = proxy.tunnel({ host, port }, (error) =>
      error || !isSecure ? settle(error) : secure({ socket }),
    );
  } else if (isSecure) {
    secure({});
  } else {
    socket = net.connect({ host, port, noDelay: true }).on('error', settle).once('connect', settle);
  }
  const timer = setTimeout(() => {
    const message = `Connect Timeout Error (attempted address: ${url.host}, timeout: ${CONNECT_TIMEOUT}ms)`;
    settle(transportError('ConnectTimeoutError', 'UND_ERR_CONNECT_TIMEOUT', message));
  }, CONNECT_TIMEOUT);

  return () => {
    if (isOver) return;
    isOver = true;
    clearTimeout(timer);
    socket.destroy();
  };
}

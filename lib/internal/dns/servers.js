// The addresses of DNS servers, as programs write them.

import { codedError } from '../errors.js';
import { toPort } from '../net/arguments.js';
import { isIP } from '../net/ip.js';

const DNS_PORT = 53;

/** @param {string} text */
function invalidIpAddress(text) {
  return codedError(TypeError, 'ERR_INVALID_IP_ADDRESS', `Invalid IP address: ${text}`);
}

/**
 * @param {string} text An IP address, with or without a port.
 * @returns {{ ip: string, port: number }}
 */
export function parseServer(text) {
  if (isIP(text)) return { ip: text, port: DNS_PORT };
  const [, ip = '', digits = '0'] =
    /^\[([^[\]]*)\](?::(\d+))?$/.exec(text) ?? /^([^:]*):(\d+)$/.exec(text) ?? [];
  if (!isIP(ip)) throw invalidIpAddress(text);
  toPort(Number(digits));
  return { ip, port: Number(digits) || DNS_PORT };
}

/** @param {string} list As c-ares prints it. */
export function formatServers(list) {
  if (list === '') return [];
  return list.split(',').map((server) => {
    const text = server.replace(/%.*/, '');
    const { ip, port } = parseServer(text);
    return port === DNS_PORT ? ip : text;
  });
}

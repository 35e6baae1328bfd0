import * as native from 'native:net';

const OCTET = '(?:25[0-5]|2[0-4]\\d|1\\d\\d|[1-9]?\\d)';
const IPV4 = new RegExp(`^(?:${OCTET}\\.){3}${OCTET}$`);
const IPV6_SHAPE = /^[\da-f]*:[\da-f:.]+(?:%[\da-z.:-]+)?$/i;

/** @param {any} text */
export function isIPv4(text) {
  return IPV4.test(text);
}

/** @param {any} text */
export function isIPv6(text) {
  return IPV6_SHAPE.test(text) && native.spellIp(`${text}`, 6) !== undefined;
}

/** @param {any} text */
export function isIP(text) {
  if (isIPv4(text)) return 4;
  return isIPv6(text) ? 6 : 0;
}

// Whether a certificate is for a host, after RFC 6125.

import * as native from 'native:net';
import defer * as url from '../../url.js';
import { codedError } from '../errors.js';
import { isIP } from '../net/ip.js';

/** One entry of a `subjectaltname`. A value with special characters is quoted as in JSON. */
const ALTERNATIVE_NAME = /(?:^|, )([^:,"]+):("(?:[^"\\]|\\.)*"?|(?:(?!, )[^"])*)/gy;

/** @param {string} name */
function labelsOf(name) {
  return name
    .replace(/\.$/, '')
    .replace(/[A-Z]+/g, (letters) => letters.toLowerCase())
    .split('.');
}

/** @type {(host: string[], pattern: string | undefined) => boolean} */
function matches(host, pattern) {
  if (!pattern || !/^[!-~]+$/.test(pattern)) return false;
  const [first, ...rest] = labelsOf(pattern);
  if (host.length !== rest.length + 1 || first === '' || rest.includes('')) return false;
  if (rest.some((label, index) => label !== host[index + 1])) return false;

  const [prefix, suffix, surplus] = first.split('*');
  if (suffix === undefined || first.includes('xn--')) return first === host[0];
  // One wildcard at most, and never for a whole top-level domain.
  if (surplus !== undefined || rest.length < 2) return false;
  const [label] = host;
  const isLongEnough = label.length >= Math.max(1, prefix.length + suffix.length);
  return isLongEnough && label.startsWith(prefix) && label.endsWith(suffix);
}

/** @type {(text: string, kind: string) => string[]} */
function namesOfKind(text, kind) {
  return [...text.matchAll(ALTERNATIVE_NAME)]
    .filter((entry) => entry[1] === kind)
    .map(([, , value]) => (value.startsWith('"') ? unquote(value) : value));
}

/** @param {string} literal */
function unquote(literal) {
  try {
    return JSON.parse(literal);
  } catch {
    throw codedError(
      SyntaxError,
      'ERR_TLS_CERT_ALTNAME_FORMAT',
      'Invalid subject alternative name string',
    );
  }
}

/** @param {string} address */
const spell = (address) => native.spellIp(address, address.includes(':') ? 6 : 4);

/** @type {(hostname: string, cert: any) => string | undefined} */
function findMismatch(hostname, { subject, subjectaltname }) {
  const alternatives = subjectaltname ?? '';
  const bare = hostname.replace(/\.$/, '');
  if (isIP(bare)) {
    const addresses = namesOfKind(alternatives, 'IP Address').map(spell);
    if (addresses.includes(spell(bare))) return undefined;
    return `IP: ${bare} is not in the cert's list: ${addresses.join(', ')}`;
  }
  // Other scripts have their own dots.
  const host = labelsOf(/^[!-~]*$/.test(hostname) ? hostname : url.default.domainToASCII(hostname));
  const names = namesOfKind(alternatives, 'DNS');
  if (names.length > 0) {
    if (names.some((name) => matches(host, name))) return undefined;
    return `Host: ${hostname}. is not in the cert's altnames: ${alternatives}`;
  }
  if (!subject?.CN) return 'Cert does not contain a DNS name';
  if ([subject.CN].flat().some((name) => matches(host, name))) return undefined;
  return `Host: ${hostname}. is not cert's CN: ${subject.CN}`;
}

/** @type {(hostname: string, cert: object) => Error | undefined} */
export function checkServerIdentity(hostname, cert) {
  const host = `${hostname}`;
  const reason = findMismatch(host, cert);
  if (reason === undefined) return undefined;
  const message = `Hostname/IP does not match certificate's altnames: ${reason}`;
  return codedError(Error, 'ERR_TLS_CERT_ALTNAME_INVALID', message, { reason, host, cert });
}

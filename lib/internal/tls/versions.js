// The options that choose protocol versions.

import { codedError } from '../errors.js';
import { tls } from './defaults.js';

const TLS_1_2 = 0x303;
export const TLS_1_3 = 0x304;

/** @type {Map<unknown, number>} */
const VERSIONS = new Map([
  ['TLSv1', 0x301],
  ['TLSv1.1', 0x302],
  ['TLSv1.2', TLS_1_2],
  ['TLSv1.3', TLS_1_3],
]);
const METHOD = /^(SSLv2|SSLv3|SSLv23|TLS|TLSv1|TLSv1_1|TLSv1_2)_(?:server_|client_)?method$/;

/** @type {(name: unknown, bound: string) => number} */
function toVersion(name, bound) {
  const version = VERSIONS.get(name);
  if (version !== undefined) return version;
  const message = `${JSON.stringify(name)} is not a valid ${bound} TLS protocol version`;
  throw codedError(TypeError, 'ERR_TLS_INVALID_PROTOCOL_VERSION', message);
}

/** @type {(method: string, usualMinimum: number) => [number, number]} */
function rangeOfMethod(method, usualMinimum) {
  const family = METHOD.exec(method)?.[1];
  if (family === 'TLS') return [0, TLS_1_3];
  if (family === 'SSLv23') return [usualMinimum, TLS_1_2];
  const version = VERSIONS.get(family?.replace('_', '.'));
  if (version !== undefined) return [version, version];
  const message = family ? `${family} methods disabled` : `Unknown method: ${method}`;
  throw codedError(TypeError, 'ERR_TLS_INVALID_PROTOCOL_METHOD', message);
}

/**
 * The lowest and the highest version, as OpenSSL numbers them.
 * @param {Record<string, any>} options
 * @returns {[number, number]}
 */
export function versionRange({ secureProtocol, minVersion, maxVersion }) {
  const bound = minVersion ?? maxVersion;
  if (secureProtocol && bound !== undefined && bound !== null) {
    const [version, method] = [bound, secureProtocol].map((each) => JSON.stringify(each));
    const message = `TLS protocol version ${version} conflicts with secureProtocol ${method}`;
    throw codedError(TypeError, 'ERR_TLS_PROTOCOL_VERSION_CONFLICT', message);
  }
  const lowest = toVersion(minVersion ?? tls.DEFAULT_MIN_VERSION, 'minimum');
  if (secureProtocol) return rangeOfMethod(secureProtocol, lowest);
  return [lowest, toVersion(maxVersion ?? tls.DEFAULT_MAX_VERSION, 'maximum')];
}

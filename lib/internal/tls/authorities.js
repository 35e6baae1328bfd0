// The certificate authorities that are trusted by default.

import * as native from 'native:tls';
import { Buffer } from '../buffer/globals.js';
import { invalidArgType, invalidArgValue } from '../errors.js';
import { validateArray, validateString } from '../validators.js';

/** @type {Record<string, readonly string[] | undefined>} */
const lists = {};
let changes = 0;

/** @param {string[]} certificates */
const toList = (certificates) => Object.freeze([...new Set(certificates)]);

/** Counts the changes of the default authorities. */
export const trustVersion = () => changes;

/** @param {string} type */
function load(type) {
  switch (type) {
    case 'default':
      return [...getCACertificates('bundled'), ...getCACertificates('extra')];
    // No authorities are built in: the system's stand in for them.
    case 'bundled':
      return native.systemAuthorities().map((pem) => pem.trimEnd());
    case 'system':
      return native.systemAuthorities();
    case 'extra':
      return native.extraAuthorities();
    default:
      throw invalidArgValue('type', type);
  }
}

/** @type {(type?: string) => readonly string[]} */
export function getCACertificates(type = 'default') {
  validateString(type, 'type');
  if (!Object.hasOwn(lists, type)) lists[type] = toList(load(type));
  return /** @type {readonly string[]} */ (lists[type]);
}

/** @param {(string | ArrayBufferView)[]} certs */
export function setDefaultCACertificates(certs) {
  validateArray(certs, 'certs');
  const sources = Array.from(certs, (cert, index) => {
    if (typeof cert === 'string') return Buffer.from(cert);
    if (ArrayBuffer.isView(cert)) return cert;
    throw invalidArgType(`certs[${index}]`, ['string', 'ArrayBufferView'], cert);
  });
  lists.default = toList(native.replaceAuthorities(sources));
  changes++;
}

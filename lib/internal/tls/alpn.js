// ALPN's lists of protocols: each name follows one byte with its length.

import { Buffer } from '../buffer/globals.js';
import { codedError, invalidArgValue } from '../errors.js';

const LONGEST_NAME = 255;

/** @type {(name: string, index: number) => Uint8Array[]} */
function encodeName(name, index) {
  const bytes = Buffer.from(name);
  if (bytes.length === 0) throw invalidArgValue(`protocols[${index}]`, name, 'must not be empty');
  if (bytes.length <= LONGEST_NAME) return [Uint8Array.of(bytes.length), bytes];
  const subject = `The byte length of the protocol at index ${index} exceeds the maximum length.`;
  const message = `${subject} It must be <= ${LONGEST_NAME}. Received ${bytes.length}`;
  throw codedError(RangeError, 'ERR_OUT_OF_RANGE', message);
}

/**
 * The names in a list, or undefined if it is malformed.
 * @param {any} list A Buffer.
 */
export function decodeProtocols(list) {
  /** @type {string[]} */
  const names = [];
  for (let at = 0; at < list.length; at += 1 + list[at]) {
    if (list[at] === 0 || at + list[at] >= list.length) return undefined;
    names.push(list.toString('utf8', at + 1, at + 1 + list[at]));
  }
  return names;
}

/** @param {unknown} protocols Names, or a list that is encoded already. */
export function encodeProtocols(protocols) {
  if (Array.isArray(protocols)) return Buffer.concat(protocols.flatMap(encodeName));
  if (!ArrayBuffer.isView(protocols)) return undefined;
  const list = Buffer.from(
    new Uint8Array(protocols.buffer, protocols.byteOffset, protocols.byteLength),
  );
  if (!decodeProtocols(list))
    throw invalidArgValue('protocols', protocols, 'is not a list of protocols');
  return list;
}

/** @type {(protocols: unknown, out: { ALPNProtocols?: Uint8Array }) => void} */
export function convertALPNProtocols(protocols, out) {
  const list = encodeProtocols(protocols);
  if (list) out.ALPNProtocols = list;
}

/** @param {Record<string, any>} options */
export function refuseBothAlpnForms({ ALPNCallback, ALPNProtocols }) {
  if (!ALPNCallback || !ALPNProtocols) return;
  const message = 'The ALPNCallback and ALPNProtocols TLS options are mutually exclusive';
  throw codedError(TypeError, 'ERR_TLS_ALPN_CALLBACK_WITH_PROTOCOLS', message);
}

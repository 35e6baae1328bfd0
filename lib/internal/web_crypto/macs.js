// HMAC and KMAC.

import * as native from 'native:hash';
import { NO_BYTES, viewOf } from '../crypto/bytes.js';
import { bytesFor } from './bits.js';
import { dataError, notSupported, operationError } from './errors.js';
import { cShake, digestOf, encodeNumber, hashMember, paddedStrings } from './hashes.js';
import { bufferSource, checked, optional, required, unsignedLong } from './idl.js';

/** @import { Definition, Members, Params } from './types.js' */

const MAC_USAGES = { secret: ['sign', 'verify'] };

/**
 * The length of a key, which may stop short of the end of its last byte.
 * @type {(bytes: Uint8Array, params: Params) => number}
 */
function keyLength(bytes, { length = bytes.length * 8 }) {
  if (bytesFor(length) !== bytes.length) throw dataError('Invalid key length');
  return length;
}

/** @type {(dictionary: string, fail: (message: string) => Error) => Members} */
const hmacMembers = (dictionary, fail) => ({
  hash: hashMember,
  length: optional(
    checked(unsignedLong, (length) => length === 0 && fail(`${dictionary}.length cannot be 0`)),
  ),
});

const HMAC_IMPORT = hmacMembers('HmacImportParams', dataError);

/** @type {Definition} */
const HMAC = {
  name: 'HMAC',
  operations: {
    sign: {},
    verify: {},
    generateKey: hmacMembers('HmacKeyGenParams', operationError),
    importKey: HMAC_IMPORT,
    keyLength: HMAC_IMPORT,
    exportKey: {},
  },
  keys: {
    usages: MAC_USAGES,
    hasPlainRaw: true,
    length({ length, hash }) {
      if (length !== undefined || hash.name.startsWith('SHA-'))
        return length ?? hash.definition.blockBits;
      throw notSupported(`An explicit length is required for ${hash.name}`);
    },
    jwkAlgs: ({ hash }) => (hash.name.startsWith('SHA-') ? [`HS${hash.name.slice(4)}`] : []),
    describe({ bytes }, params) {
      if (bytes.length === 0) throw dataError('Zero-length key is not supported');
      return { length: keyLength(bytes, params), hash: { name: params.hash.name } };
    },
  },
  sign(_params, key, data) {
    const { id, size } = digestOf(key.algorithm.hash);
    return native.hash(id, key.material.bytes, data, size);
  },
};

const KMAC_KEY = { length: optional(unsignedLong) };
const KMAC_SIGN = { outputLength: required(unsignedLong), customization: optional(bufferSource) };

/** @type {(strength: number) => Definition} */
const kmac = (strength) => ({
  name: `KMAC${strength}`,
  operations: {
    sign: KMAC_SIGN,
    verify: KMAC_SIGN,
    generateKey: KMAC_KEY,
    importKey: KMAC_KEY,
    keyLength: KMAC_KEY,
    exportKey: {},
  },
  keys: {
    usages: MAC_USAGES,
    length: ({ length }) => length ?? strength,
    jwkAlgs: () => [`K${strength}`],
    describe: ({ bytes }, params) => ({ length: keyLength(bytes, params) }),
  },
  // OpenSSL's own takes neither short keys nor lengths that are not whole bytes.
  sign({ outputLength, customization = NO_BYTES }, key, data) {
    const prefix = paddedStrings(strength, [[key.material.bytes, key.algorithm.length]]);
    const message = [...prefix, viewOf(data), encodeNumber(outputLength, true)];
    return cShake(strength, viewOf('KMAC'), customization, message, outputLength);
  },
});

export const MACS = [HMAC, kmac(128), kmac(256)];

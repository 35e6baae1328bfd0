// HKDF, PBKDF2 and Argon2.

import defer * as native from 'native:kdf';
import { NO_BYTES } from '../crypto/bytes.js';
import { guarded, operationError } from './errors.js';
import { digestOf, hashMember } from './hashes.js';
import { bufferSource, checked, octet, optional, required, unsignedLong } from './idl.js';

/** @import { Converter, Definition, Members } from './types.js' */

/** @type {(length: number | null) => asserts length is number} */
function checkLength(length) {
  if (length === null) throw operationError('length cannot be null');
  if (length % 8 !== 0) throw operationError('length must be a multiple of 8');
}

/** @type {(name: string, members: Members, rest: Partial<Definition>) => Definition} */
const derivation = (name, members, rest) => ({
  name,
  operations: { deriveBits: members, importKey: {}, keyLength: {} },
  keys: {
    usages: { secret: ['deriveKey', 'deriveBits'] },
    hasPlainRaw: !name.startsWith('Argon2'),
  },
  checkDerivation: (_params, length) => checkLength(length),
  ...rest,
});

/** @type {(member: string, limit: number) => Converter} */
const count = (member, limit) =>
  required(
    checked(unsignedLong, (number) => {
      if (number > limit) return operationError(`${member} must be at most ${limit}`);
      return number === 0 && operationError(`${member} must be > 0`);
    }),
  );

const HKDF_MEMBERS = {
  hash: hashMember,
  salt: required(bufferSource),
  info: required(
    checked(
      bufferSource,
      ({ byteLength }, name) =>
        byteLength > 1024 && operationError(`${name} must be at most 1024 bytes`),
    ),
  ),
};

const PBKDF2_MEMBERS = {
  hash: hashMember,
  iterations: count('iterations', 2 ** 31 - 1),
  salt: required(bufferSource),
};

const ARGON2_MEMBERS = {
  nonce: required(
    checked(
      bufferSource,
      ({ byteLength }) => byteLength < 8 && operationError('nonce must be at least 8 bytes'),
    ),
  ),
  parallelism: count('parallelism', 2 ** 24 - 1),
  memory: required(unsignedLong),
  passes: count('passes', 2 ** 32 - 1),
  version: optional(
    checked(
      octet,
      (version) => version !== 0x13 && operationError(`${version} is not a valid Argon2 version`),
    ),
  ),
  secretValue: optional(bufferSource),
  associatedData: optional(bufferSource),
};

/** @type {(name: string) => Definition} */
const argon2 = (name) =>
  derivation(name, ARGON2_MEMBERS, {
    checkDerivation({ memory, parallelism }, length) {
      checkLength(length);
      if (length < 32) throw operationError('length must be >= 32');
      if (memory < 8 * parallelism)
        throw operationError('memory must be at least 8 times the degree of parallelism');
    },
    deriveBits(params, { material }, length) {
      const {
        nonce,
        secretValue = NO_BYTES,
        associatedData = NO_BYTES,
        parallelism,
        memory,
        passes,
      } = params;
      return guarded(
        native.argon2(
          name,
          material.bytes,
          nonce,
          secretValue,
          associatedData,
          parallelism,
          memory,
          passes,
          length / 8,
        ),
      );
    },
  });

export const DERIVATIONS = [
  derivation('HKDF', HKDF_MEMBERS, {
    deriveBits: ({ hash, salt, info }, { material }, length) =>
      guarded(native.hkdf(digestOf(hash).id, material.bytes, salt, info, length / 8)),
  }),
  derivation('PBKDF2', PBKDF2_MEMBERS, {
    deriveBits: ({ hash, salt, iterations }, { material }, length) =>
      guarded(native.pbkdf2(digestOf(hash).id, material.bytes, salt, iterations, length / 8)),
  }),
  ...['Argon2d', 'Argon2i', 'Argon2id'].map(argon2),
];

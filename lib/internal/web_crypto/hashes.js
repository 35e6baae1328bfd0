// The hash functions.

import * as native from 'native:hash';
import { Buffer } from '../buffer/globals.js';
import { NO_BYTES, viewOf } from '../crypto/bytes.js';
import { requireDigest } from '../crypto/digests.js';
import { bytesFor, firstBits } from './bits.js';
import { guarded, notSupported, operationError } from './errors.js';
import {
  algorithmIdentifier,
  bufferSource,
  checked,
  octet,
  optional,
  required,
  unsignedLong,
} from './idl.js';
import defer * as registry from './registry.js';

/** @import { Bytes } from '../crypto/types.js' */
/** @import { Converter, Definition } from './types.js' */

/** The `hash` member of another algorithm's parameters. */
export const hashMember = required((value, name) => {
  const params = registry.normalize(algorithmIdentifier(value, name), 'digest');
  if (params.definition.blockBits === undefined) throw notSupported('Unrecognized algorithm name');
  return params;
});

/**
 * The native digest behind a `hash` member, of parameters or of a key's algorithm.
 * @param {{ name: string }} hash
 */
export function digestOf({ name }) {
  return requireDigest(name);
}

/** @type {(name: string, outputBits: number, blockBits: number) => Definition} */
const fixedHash = (name, outputBits, blockBits) => ({
  name,
  operations: { digest: {} },
  blockBits,
  digest: (_params, data) => native.hash(requireDigest(name).id, undefined, data, outputBits / 8),
});

/**
 * A number as SP 800-185 writes it, with its size before or after it.
 * @param {number} number
 * @param {boolean} [sizeComesLast]
 */
export function encodeNumber(number, sizeComesLast = false) {
  const digits = [number % 256];
  for (let rest = Math.floor(number / 256); rest > 0; rest >>>= 8) digits.unshift(rest % 256);
  return Uint8Array.from(sizeComesLast ? [...digits, digits.length] : [digits.length, ...digits]);
}

/**
 * SP 800-185's `bytepad` of the `encode_string` of each of the strings.
 * @param {number} strength
 * @param {[bytes: Bytes, bits?: number][]} strings
 */
export function paddedStrings(strength, strings) {
  const rate = 200 - strength / 4;
  const parts = strings.flatMap(([bytes, bits]) => [
    encodeNumber(bits ?? bytes.byteLength * 8),
    viewOf(bytes),
  ]);
  const size = parts.reduce((sum, part) => sum + part.length, 2);
  return [encodeNumber(rate), ...parts, new Uint8Array((rate - (size % rate)) % rate)];
}

/**
 * @param {number} strength
 * @param {Bytes} functionName
 * @param {Bytes} customization
 * @param {Uint8Array[]} message
 * @param {number} bits
 */
export async function cShake(strength, functionName, customization, message, bits) {
  const isPlain = functionName.byteLength + customization.byteLength === 0;
  // OpenSSL's KECCAK-KMAC is Keccak with the padding of cSHAKE.
  const { id } = requireDigest(isPlain ? `SHAKE${strength}` : `KECCAK-KMAC${strength}`);
  const prefix = isPlain ? [] : paddedStrings(strength, [[functionName], [customization]]);
  const input = Buffer.concat([...prefix, ...message]);
  return firstBits(await guarded(native.hash(id, undefined, input, bytesFor(bits))), bits);
}

/** @type {(dictionary: string) => Converter} */
const customizationOf = (dictionary) =>
  optional(
    checked(
      bufferSource,
      ({ byteLength }) =>
        byteLength > 512 && operationError(`${dictionary}.customization must be at most 512 bytes`),
    ),
  );

/** @type {(dictionary: string, isValid: (bits: number) => boolean) => Converter} */
const outputLengthOf = (dictionary, isValid) =>
  required(
    checked(
      unsignedLong,
      (bits) => !isValid(bits) && operationError(`Invalid ${dictionary} outputLength`),
    ),
  );

const isWholeBytes = (/** @type {number} */ bits) => bits > 0 && bits % 8 === 0;
const NIST_FUNCTIONS = ['', 'KMAC', 'TupleHash', 'ParallelHash'];

/** @type {(strength: number) => Definition[]} */
const extendableHashes = (strength) =>
  /** @type {Definition[]} */ ([
    {
      name: `cSHAKE${strength}`,
      operations: {
        digest: {
          outputLength: outputLengthOf('CShakeParams', (bits) => bits <= 2 ** 32 - 8),
          functionName: optional(
            checked(
              bufferSource,
              (name) =>
                !NIST_FUNCTIONS.includes(viewOf(name).toString()) &&
                notSupported('Unsupported CShakeParams functionName'),
            ),
          ),
          customization: customizationOf('CShakeParams'),
        },
      },
      digest: ({ functionName = NO_BYTES, customization = NO_BYTES, outputLength }, data) =>
        cShake(strength, functionName, customization, [viewOf(data)], outputLength),
    },
    {
      name: `TurboSHAKE${strength}`,
      operations: {
        digest: {
          outputLength: outputLengthOf('TurboShakeParams', isWholeBytes),
          domainSeparation: optional(
            checked(
              octet,
              (domain, name) =>
                (domain < 1 || domain > 0x7f) &&
                operationError(`${name} must be in range 0x01-0x7f`),
            ),
          ),
        },
      },
      digest: ({ domainSeparation = 0x1f, outputLength }, data) =>
        guarded(native.turboShake(strength === 256, data, domainSeparation, outputLength / 8)),
    },
    {
      name: `KT${strength}`,
      operations: {
        digest: {
          outputLength: outputLengthOf('KangarooTwelveParams', isWholeBytes),
          customization: customizationOf('KangarooTwelveParams'),
        },
      },
      digest: ({ customization = NO_BYTES, outputLength }, data) =>
        guarded(native.kangarooTwelve(strength === 256, data, customization, outputLength / 8)),
    },
  ]);

export const HASHES = [
  fixedHash('SHA-1', 160, 512),
  fixedHash('SHA-256', 256, 512),
  fixedHash('SHA-384', 384, 1024),
  fixedHash('SHA-512', 512, 1024),
  fixedHash('SHA3-256', 256, 1088),
  fixedHash('SHA3-384', 384, 832),
  fixedHash('SHA3-512', 512, 576),
  ...extendableHashes(128),
  ...extendableHashes(256),
];

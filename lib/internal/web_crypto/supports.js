// SubtleCrypto.supports: whether an operation would get past its checks.

import { bytesFor } from './bits.js';
import { algorithmIdentifier, string, unsignedLong } from './idl.js';
import { normalize, normalizeWrapping } from './registry.js';

/** The size of the key that ML-KEM shares. */
const SHARED_KEY_SIZE = 32;

/**
 * Each throws or returns false if the operation is not supported.
 * @type {Record<string, (algorithm: any, extra: any) => unknown>}
 */
const CHECKS = {
  deriveBits(algorithm, length) {
    const params = normalize(algorithm, 'deriveBits');
    params.definition.checkDerivation?.(params, typeof length === 'number' ? length : null);
  },
  generateKey(algorithm) {
    const params = normalize(algorithm, 'generateKey');
    params.definition.keys?.length?.(params);
  },
  deriveKey(algorithm, derived) {
    normalize(derived, 'importKey');
    const params = normalize(derived, 'keyLength');
    return CHECKS.deriveBits(algorithm, params.definition.keys?.length?.(params));
  },
  wrapKey: (algorithm, wrapped) =>
    normalizeWrapping(algorithm, true) && normalize(wrapped, 'exportKey'),
  unwrapKey: (algorithm, wrapped) =>
    normalizeWrapping(algorithm, false) && normalize(wrapped, 'importKey'),
  getPublicKey: (algorithm) =>
    normalize(algorithm, 'exportKey').definition.keys?.kind !== undefined,
  encapsulateBits: (algorithm) => normalize(algorithm, 'encapsulate'),
  decapsulateBits: (algorithm) => normalize(algorithm, 'decapsulate'),
  encapsulateKey(algorithm, shared) {
    normalize(algorithm, 'encapsulate');
    const { definition, length = SHARED_KEY_SIZE * 8 } = normalize(shared, 'importKey');
    return definition.keys?.kind === undefined && bytesFor(length) === SHARED_KEY_SIZE;
  },
  decapsulateKey: (algorithm, shared) => CHECKS.encapsulateKey(algorithm, shared),
};

for (const operation of [
  'encrypt',
  'decrypt',
  'sign',
  'verify',
  'digest',
  'importKey',
  'exportKey',
]) {
  CHECKS[operation] = (algorithm) => normalize(algorithm, operation);
}

/** @type {(operation: unknown, algorithm: unknown, lengthOrAlgorithm: unknown) => boolean} */
export function supports(operation, algorithm, lengthOrAlgorithm) {
  const name = string(operation, '1st argument');
  const identifier = algorithmIdentifier(algorithm, '2nd argument');
  const convert = typeof lengthOrAlgorithm === 'number' ? unsignedLong : algorithmIdentifier;
  const extra = convert(lengthOrAlgorithm, '3rd argument');
  try {
    return Object.hasOwn(CHECKS, name) && CHECKS[name](identifier, extra) !== false;
  } catch {
    return false;
  }
}

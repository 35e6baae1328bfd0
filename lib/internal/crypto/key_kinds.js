// The kinds of asymmetric key, and what there is to know about a key of each.

import defer * as groups from 'native:groups';
import defer * as native from 'native:key';
import { bytesToBigint } from './bytes.js';

/** @import { AsymmetricMaterial } from './types.js' */

/** Kinds whose keys are plain strings of bytes, by the name of their curve in a JWK. */
export const OCTET_CURVES = new Map([
  ['ed25519', 'Ed25519'],
  ['ed448', 'Ed448'],
  ['x25519', 'X25519'],
  ['x448', 'X448'],
]);

const CLASSIC = /^(rsa|rsa-pss|dsa|dh|ec)$/;
const LATTICE = /^ml-(dsa-(44|65|87)|kem-(512|768|1024))$/;
const HASH_BASED = /^slh-dsa-(sha2|shake)-(128|192|256)[fs]$/;

/** @type {(kind: string) => boolean} */
export const isPostQuantum = (kind) => LATTICE.test(kind) || HASH_BASED.test(kind);

/** Whether a private key of this kind travels as the seed that it grows from. */
export const isSeeded = (/** @type {string} */ kind) => LATTICE.test(kind);

/** @type {(kind: string) => boolean} */
export const isKnownKind = (kind) =>
  CLASSIC.test(kind) || OCTET_CURVES.has(kind) || isPostQuantum(kind);

/**
 * A curve's `domain` is a key with nothing but the curve, which is far cheaper to copy than to set up.
 * @type {Map<string, { name: string, nistName?: string, keySize: number, domain: object }>}
 */
const curves = new Map();

/**
 * Throws for an unknown curve.
 * @param {string} given OpenSSL's name or NIST's.
 */
export function curveNamed(given) {
  let curve = curves.get(given);
  if (curve === undefined) {
    const [name, nistName, keySize] = groups.describeCurve(given);
    const domain = native.assemble('EC', false, [{ name: 'group', text: name }]);
    curve = { name, nistName, keySize, domain };
    curves.set(given, curve);
  }
  return curve;
}

export function getCurves() {
  return groups.curveNames().sort();
}

/**
 * A number that the key is known to have.
 * @param {object} handle
 * @param {string} name
 * @param {number} [width]
 */
export function numberOf(handle, name, width = 0) {
  return /** @type {ArrayBuffer} */ (native.bignumPart(handle, name, width));
}

/** @param {object} handle */
function pssRestrictions(handle) {
  const saltLength = native.integerPart(handle, 'saltlen');
  if (saltLength === undefined) return {};
  // OpenSSL leaves out what has its default value.
  return {
    hashAlgorithm: native.digestLongName(native.textPart(handle, 'digest') ?? 'sha1'),
    mgf1HashAlgorithm: native.digestLongName(native.textPart(handle, 'mgf1-digest') ?? 'sha1'),
    saltLength,
  };
}

/**
 * @param {AsymmetricMaterial} material
 * @returns {Record<string, any>}
 */
export function detailsOf({ kind, handle }) {
  switch (kind) {
    case 'rsa':
    case 'rsa-pss':
      return {
        modulusLength: native.bitsOf(handle),
        publicExponent: bytesToBigint(numberOf(handle, 'e')),
        ...(kind === 'rsa-pss' && pssRestrictions(handle)),
      };
    case 'dsa':
      return {
        modulusLength: native.bitsOf(handle),
        divisorLength: bytesToBigint(numberOf(handle, 'q')).toString(2).length,
      };
    case 'ec': {
      const namedCurve = native.textPart(handle, 'group');
      return namedCurve === undefined ? {} : { namedCurve };
    }
    default:
      return {};
  }
}

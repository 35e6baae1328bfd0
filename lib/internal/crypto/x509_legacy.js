// The text of a certificate's fields, and the plain object that TLS describes a certificate with.

import * as keys from 'native:key';
import * as native from 'native:x509';
import { toOutput, viewOf } from './bytes.js';
import { hash } from './hash.js';
import { curveNamed, numberOf } from './key_kinds.js';
import { asymmetricMaterial, SPKI } from './key_material.js';

/** @import { Certificate, NamePart } from 'native:x509' */

/**
 * A name that could pass for several, or for one of another type, becomes a JSON string.
 * @param {NamePart} part
 */
function formatPart([type, value]) {
  const allowsUnicode = /(DirName|othername)$/.test(type);
  const unsafe = allowsUnicode ? /[^ -~\u0080-\uffff]|[",\\']/g : /[^ -~]|[",\\']/g;
  if (value.search(unsafe) === -1) return `${type}:${value}`;
  const escaped = value.replace(unsafe, (character) => {
    if (character === "'") return character;
    if (character === '"' || character === '\\') return `\\${character}`;
    return `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  });
  return `${type}:"${escaped}"`;
}

/** @param {Certificate} handle */
export function alternativeNamesText(handle) {
  return native.alternativeNames(handle)?.map(formatPart).join(', ');
}

/** @param {Certificate} handle */
export function informationAccessText(handle) {
  return native.informationAccess(handle)?.map(formatPart).join('\n');
}

/**
 * @param {ArrayBuffer} der
 * @param {string} digest
 * @returns {string}
 */
export function fingerprintOf(der, digest) {
  return hash(digest, viewOf(der)).toUpperCase().match(/../g).join(':');
}

/**
 * @param {NamePart[]} parts
 * @param {boolean} alwaysLists Otherwise a type that occurs once has its value rather than a list.
 */
function groupByType(parts, alwaysLists) {
  const groups = Object.create(null);
  for (const [type, same] of Map.groupBy(parts, (part) => part[0])) {
    groups[type] = alwaysLists || same.length > 1 ? same.map((part) => part[1]) : same[0][1];
  }
  return groups;
}

/**
 * @param {Certificate} certificate
 * @returns {Record<string, unknown>}
 */
function describeKey(certificate) {
  let material;
  try {
    material = asymmetricMaterial('public', native.publicKey(certificate));
  } catch {
    return {}; // The rest of the certificate is still worth describing.
  }
  const { kind, handle } = material;
  const hex = (/** @type {string} */ name) => toOutput(numberOf(handle, name), 'hex').toUpperCase();
  if (kind === 'rsa' || kind === 'rsa-pss') {
    return {
      modulus: hex('n'),
      exponent: `0x${hex('e').replace(/^0/, '')}`,
      pubkey: toOutput(keys.encode(handle, false, SPKI, false)),
      bits: keys.bitsOf(handle),
    };
  }
  if (kind !== 'ec') return {};
  const [point, asn1Curve] = [keys.bytesPart(handle, 'pub'), keys.textPart(handle, 'group')];
  const nistCurve = asn1Curve && curveNamed(asn1Curve).nistName;
  return { pubkey: point && toOutput(point), bits: keys.bitsOf(handle), asn1Curve, nistCurve };
}

/**
 * @param {Certificate} handle
 * @returns {Record<string, any>}
 */
export function legacyObjectOf(handle) {
  const der = native.derOf(handle);
  const access = native.informationAccess(handle);
  const { modulus, exponent, pubkey, bits, asn1Curve, nistCurve } = describeKey(handle);
  return {
    subject: groupByType(native.nameAttributes(handle, false), false),
    issuer: groupByType(native.nameAttributes(handle, true), false),
    subjectaltname: alternativeNamesText(handle),
    infoAccess: access && groupByType(access, true),
    ca: native.isAuthority(handle),
    modulus,
    exponent,
    pubkey,
    bits,
    valid_from: native.validity(handle, false)[0],
    valid_to: native.validity(handle, true)[0],
    fingerprint: fingerprintOf(der, 'sha1'),
    fingerprint256: fingerprintOf(der, 'sha256'),
    fingerprint512: fingerprintOf(der, 'sha512'),
    ext_key_usage: native.extendedKeyUsage(handle),
    serialNumber: native.serialNumber(handle),
    raw: toOutput(der),
    asn1Curve,
    nistCurve,
  };
}

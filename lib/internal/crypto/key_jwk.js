// Keys as JSON Web Keys (RFC 7517, 7518 and 8037, and the AKP type of post-quantum keys).

import * as native from 'native:key';
import { Buffer } from '../buffer/globals.js';
import { codedError } from '../errors.js';
import { viewOf } from './bytes.js';
import { curveNamed, isPostQuantum, numberOf, OCTET_CURVES } from './key_kinds.js';
import { asymmetricMaterial } from './key_material.js';
import { exportRaw, importRaw, privateFormatOf } from './key_raw.js';

/** @import { AsymmetricMaterial, Bytes, Material } from './types.js' */
/** @typedef {Record<string, any>} Jwk */

/** The members of an RSA key, with OpenSSL's names for them. */
const RSA_PUBLIC = { n: 'n', e: 'e' };
const RSA_PRIVATE = {
  ...RSA_PUBLIC,
  d: 'd',
  p: 'rsa-factor1',
  q: 'rsa-factor2',
  dp: 'rsa-exponent1',
  dq: 'rsa-exponent2',
  qi: 'rsa-coefficient1',
};

const CURVES = new Map([
  ['prime256v1', 'P-256'],
  ['secp256k1', 'secp256k1'],
  ['secp384r1', 'P-384'],
  ['secp521r1', 'P-521'],
]);

/** @type {(bytes: Bytes) => string} */
const encode = (bytes) => viewOf(bytes).toString('base64url');

/** @type {(kind: string) => string} */
const algorithmName = (kind) => kind.replace(/.*-/, (start) => start.toUpperCase());

/** @param {string} message */
function invalidJwk(message) {
  return codedError(TypeError, 'ERR_CRYPTO_INVALID_JWK', message);
}

/** @type {(jwk: Jwk, member: string) => Uint8Array} */
export function decodeMember(jwk, member) {
  const text = jwk[member];
  if (typeof text !== 'string') throw invalidJwk(`Invalid JWK ${jwk.kty} key`);
  // Not from the pool that other Buffers share.
  const bytes = Buffer.alloc(Buffer.byteLength(text, 'base64url'));
  return bytes.subarray(0, bytes.write(text, 'base64url'));
}

/**
 * @param {Material} material
 * @returns {Jwk}
 */
export function exportJwk(material) {
  if (material.type === 'secret') return { kty: 'oct', k: encode(material.bytes) };
  const { kind, handle } = material;
  const isPrivate = material.type === 'private';
  if (kind === 'rsa') {
    const members = Object.entries(isPrivate ? RSA_PRIVATE : RSA_PUBLIC);
    const values = members.map(([member, name]) => [member, encode(numberOf(handle, name))]);
    return { kty: 'RSA', ...Object.fromEntries(values) };
  }
  if (kind === 'ec') return exportEc(material);
  if (!OCTET_CURVES.has(kind) && !isPostQuantum(kind)) {
    throw codedError(Error, 'ERR_CRYPTO_JWK_UNSUPPORTED_KEY_TYPE', 'Unsupported JWK Key Type.');
  }
  const shown = encode(exportRaw(material, 'raw-public'));
  const hidden = isPrivate && encode(exportRaw(material, privateFormatOf(kind)));
  if (OCTET_CURVES.has(kind)) {
    return { crv: OCTET_CURVES.get(kind), ...(hidden && { d: hidden }), x: shown, kty: 'OKP' };
  }
  return { ...(hidden && { priv: hidden }), kty: 'AKP', alg: algorithmName(kind), pub: shown };
}

/** @param {AsymmetricMaterial} material */
function exportEc({ type, handle }) {
  const name = native.textPart(handle, 'group') ?? 'undefined';
  const crv = CURVES.get(name);
  if (crv === undefined) {
    const message = `Unsupported JWK EC curve: ${name}.`;
    throw codedError(Error, 'ERR_CRYPTO_JWK_UNSUPPORTED_CURVE', message);
  }
  const part = (/** @type {string} */ id) => encode(numberOf(handle, id, curveNamed(name).keySize));
  return {
    kty: 'EC',
    x: part('qx'),
    y: part('qy'),
    crv,
    ...(type === 'private' && { d: part('priv') }),
  };
}

/** @param {Jwk} jwk */
function importRsa(jwk) {
  const isPrivate = jwk.d !== undefined;
  const members = Object.entries(isPrivate ? RSA_PRIVATE : RSA_PUBLIC);
  const parts = members.map(([member, name]) => ({ name, bignum: decodeMember(jwk, member) }));
  return asymmetricMaterial(
    isPrivate ? 'private' : 'public',
    native.assemble('RSA', isPrivate, parts),
  );
}

/**
 * A key whose private part, if it has one, must lead to its public part.
 * @param {Jwk} jwk
 * @param {string} kind
 * @param {Bytes} publicBytes
 * @param {Bytes | undefined} privateBytes
 */
function importPair(jwk, kind, publicBytes, privateBytes) {
  try {
    const shown = importRaw(kind, 'raw-public', publicBytes, jwk.crv);
    if (privateBytes === undefined) return shown;
    const hidden = importRaw(kind, privateFormatOf(kind), privateBytes, jwk.crv);
    if (native.equals(shown.handle, hidden.handle)) return hidden;
  } catch (cause) {
    throw Object.assign(invalidJwk(`Invalid JWK ${jwk.kty} key`), { cause });
  }
  throw invalidJwk(`Invalid JWK ${jwk.kty} key`);
}

/** @param {Jwk} jwk */
function importEc(jwk) {
  if (typeof jwk.crv !== 'string') throw invalidJwk('Invalid JWK EC key');
  const { keySize } = curveNamed(jwk.crv);
  // Some writers drop a number's leading zeros, and some add one as a sign.
  const number = (/** @type {string} */ member) => {
    let bytes = decodeMember(jwk, member);
    while (bytes.length > keySize && bytes[0] === 0) bytes = bytes.subarray(1);
    if (bytes.length > keySize) throw invalidJwk('Invalid JWK EC key');
    const padded = new Uint8Array(keySize);
    padded.set(bytes, keySize - bytes.length);
    return padded;
  };
  const point = Buffer.concat([Uint8Array.of(4), number('x'), number('y')]);
  return importPair(jwk, 'ec', point, jwk.d === undefined ? undefined : number('d'));
}

/**
 * The private key if the JWK holds one, and otherwise the public key.
 * @param {Jwk} jwk
 * @returns {AsymmetricMaterial}
 */
export function importJwk(jwk) {
  const optional = (/** @type {string} */ member) =>
    jwk[member] === undefined ? undefined : decodeMember(jwk, member);
  const lower = (/** @type {unknown} */ name) =>
    typeof name === 'string' ? name.toLowerCase() : '';
  switch (jwk.kty) {
    case 'RSA':
      return importRsa(jwk);
    case 'EC':
      return importEc(jwk);
    case 'OKP': {
      const kind = lower(jwk.crv);
      if (!kind || OCTET_CURVES.get(kind) !== jwk.crv) throw invalidJwk('Invalid JWK OKP key');
      return importPair(jwk, kind, decodeMember(jwk, 'x'), optional('d'));
    }
    case 'AKP': {
      const kind = lower(jwk.alg);
      if (!isPostQuantum(kind) || algorithmName(kind) !== jwk.alg) {
        throw invalidJwk('Unsupported JWK AKP "alg"');
      }
      return importPair(jwk, kind, decodeMember(jwk, 'pub'), optional('priv'));
    }
    default:
      throw invalidJwk(`Invalid JWK key type: ${String(jwk.kty)}`);
  }
}

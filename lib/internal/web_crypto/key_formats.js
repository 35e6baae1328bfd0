// Reads and writes the formats of importKey and exportKey.

import * as native from 'native:key';
import defer * as jwks from '../crypto/key_jwk.js';
import { isSeeded, OCTET_CURVES } from '../crypto/key_kinds.js';
import { asymmetricMaterial, PKCS8, SPKI, secretMaterial } from '../crypto/key_material.js';
import defer * as raw from '../crypto/key_raw.js';
import { dataError, invalidAccess, notSupported } from './errors.js';

/** @import { Material } from '../crypto/types.js' */
/** @import { KeyRules, Params, Slots } from './types.js' */

/**
 * The type of key that a format holds, or nothing if the algorithm has no such format.
 * @param {string} format Any but "jwk".
 * @param {KeyRules} rules
 */
export function typeInFormat(format, { kind, hasPlainRaw }) {
  if (format === 'raw' && !hasPlainRaw) return undefined;
  if (kind === undefined) return format === 'raw' || format === 'raw-secret' ? 'secret' : undefined;
  if (format === 'pkcs8' || (format === 'raw-seed' && isSeeded(kind))) return 'private';
  const isRaw = format === 'raw' || format === 'raw-public';
  return format === 'spki' || (isRaw && kind !== 'rsa') ? 'public' : undefined;
}

/** @type {(jwk: Record<string, any>, rules: KeyRules) => Material['type']} */
export function typeInJwk(jwk, { kind }) {
  if (kind === undefined) return 'secret';
  return (isSeeded(kind) ? jwk.priv : jwk.d) === undefined ? 'public' : 'private';
}

/** @param {string | undefined} kind */
function jwkTypeOf(kind) {
  if (kind === undefined) return 'oct';
  if (OCTET_CURVES.has(kind)) return 'OKP';
  return isSeeded(kind) ? 'AKP' : kind.toUpperCase();
}

/**
 * Checks what a JWK says about itself, apart from its "alg".
 * @param {Record<string, any>} jwk
 * @param {Params} params
 * @param {KeyRules} rules
 * @param {boolean} extractable
 * @param {string[]} usages
 */
export function checkJwk(jwk, { name, namedCurve }, rules, extractable, usages) {
  const { kty, use, key_ops: operations, ext, crv } = jwk;
  if (kty === undefined) throw dataError('Invalid keyData');
  if (kty !== jwkTypeOf(rules.kind)) throw dataError('Invalid JWK "kty" Parameter');
  const hasCurve = kty === 'EC' || kty === 'OKP';
  if (hasCurve && crv === undefined) throw dataError('Invalid keyData');

  const signs = (rules.usages.secret ?? rules.usages.private)?.includes('sign');
  if (usages.length > 0 && use !== undefined && use !== (signs ? 'sig' : 'enc')) {
    throw dataError('Invalid JWK "use" Parameter');
  }
  if (operations !== undefined) {
    if (new Set(operations).size !== operations.length) throw dataError('Duplicate key operation');
    if (!usages.every((usage) => operations.includes(usage)))
      throw dataError('Key operations and usage mismatch');
  }
  if (ext === false && extractable) throw dataError('JWK "ext" Parameter and extractable mismatch');
  if (kty === 'EC' && crv !== namedCurve)
    throw dataError('JWK "crv" does not match the requested algorithm');
  if (kty === 'OKP' && crv !== name)
    throw dataError('JWK "crv" Parameter and algorithm name mismatch');
}

/** @type {(format: string, data: any, params: Params, rules: KeyRules) => Material} */
function decode(format, data, { namedCurve }, { kind }) {
  if (kind === undefined)
    return secretMaterial(format === 'jwk' ? jwks.decodeMember(data, 'k') : data);
  if (format === 'jwk') return jwks.importJwk(data);
  if (format.startsWith('raw')) {
    return raw.importRaw(kind, format === 'raw' ? 'raw-public' : format, data, namedCurve);
  }
  const isPrivate = format === 'pkcs8';
  const handle = native.decode(data, isPrivate, isPrivate ? PKCS8 : SPKI);
  const material = asymmetricMaterial(isPrivate ? 'private' : 'public', handle);
  if (material.kind === 'ec' && !native.isSound(handle, isPrivate))
    throw new Error('The key is not on its curve');
  const isCompressible =
    material.kind === 'ec' && !isPrivate && native.textPart(handle, 'group') !== undefined;
  if (!isCompressible) return material;
  // A key remembers the form of its point, but is always to be exported uncompressed.
  return raw.importRaw(
    'ec',
    'raw-public',
    raw.exportRaw(material, 'raw-public'),
    raw.curveOf(handle).name,
  );
}

/** @type {typeof decode} */
export function readKey(format, data, params, rules) {
  try {
    return decode(format, data, params, rules);
  } catch (cause) {
    throw dataError('Invalid keyData', cause);
  }
}

/** @type {(format: string, key: Slots, rules: KeyRules) => ArrayBuffer | object} */
export function writeKey(format, { material, algorithm, usages, extractable }, rules) {
  if (format === 'jwk') {
    const alg = rules.omitsAlg ? undefined : rules.jwkAlgs?.(algorithm)[0];
    return {
      key_ops: usages.slice(),
      ext: extractable,
      ...(alg && { alg }),
      ...jwks.exportJwk(material),
    };
  }
  const type = typeInFormat(format, rules);
  if (type !== material.type) {
    const message = `Unable to export ${algorithm.name} ${material.type} key using ${format} format`;
    throw type === undefined ? notSupported(message) : invalidAccess(message);
  }
  if (material.type === 'secret') return native.protect(material.bytes);
  if (format.startsWith('raw'))
    return raw.exportRaw(material, format === 'raw' ? 'raw-public' : format);
  return native.encode(
    material.handle,
    type === 'private',
    type === 'private' ? PKCS8 : SPKI,
    false,
  );
}

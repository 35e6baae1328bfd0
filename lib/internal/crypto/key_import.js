// Turns what node:crypto accepts as an asymmetric key into a key.

import defer * as native from 'native:key';
import defer * as fs from '../../fs.js';
import { LATIN1 } from '../encodings.js';
import { codedError, invalidArgType, invalidArgValue, notImplemented } from '../errors.js';
import defer * as urls from '../url/globals.js';
import { validateObject, validateString } from '../validators.js';
import { BYTE_TYPES, isBytes, toData } from './bytes.js';
import { finish, requireDigest, takeState } from './digests.js';
import { wrongKeyType } from './errors.js';
import defer * as jwks from './key_jwk.js';
import { isKnownKind } from './key_kinds.js';
import { asymmetricMaterial, materialOf, STRUCTURES } from './key_material.js';
import defer * as raw from './key_raw.js';

/** @import { AsymmetricMaterial, Data } from './types.js' */

// Programs often pass the same PEM text to every call. Parsing it, and preparing an RSA key for its
// first use, take longer than a signature. So recent keys are kept by the digest of their text, and
// weakly, which lets the collector wipe them as it does any other.
/** @type {Map<string, WeakRef<AsymmetricMaterial>>} */
const recentKeys = new Map();
const MAX_RECENT_KEYS = 64;

/**
 * @param {Data} encoded
 * @param {'public' | 'private'} type
 * @param {number} [structure] Absent for PEM.
 * @param {Data} [passphrase]
 */
function decode(encoded, type, structure, passphrase) {
  const parse = () =>
    asymmetricMaterial(type, native.decode(encoded, type === 'private', structure, passphrase));
  if (passphrase !== undefined) return parse();

  const sha256 = requireDigest('sha256');
  const state = takeState();
  state.begin(sha256.id);
  state.update(encoded);
  const id = `${type}${structure}${finish(state, sha256.size, LATIN1)}`;
  const known = recentKeys.get(id)?.deref();
  if (known !== undefined) return known;

  const material = parse();
  if (recentKeys.size >= MAX_RECENT_KEYS) recentKeys.clear();
  recentKeys.set(id, new WeakRef(material));
  return material;
}

/**
 * @param {Record<string, any>} options
 * @param {'public' | 'private'} type
 * @param {string} name
 */
function fromRaw({ key, format, asymmetricKeyType, namedCurve }, type, name) {
  if (!isBytes(key)) throw invalidArgType(`${name}.key`, BYTE_TYPES, key);
  validateString(asymmetricKeyType, `${name}.asymmetricKeyType`);
  if (asymmetricKeyType === 'ec') validateString(namedCurve, `${name}.namedCurve`);
  if (type === 'private' && format === 'raw-public')
    throw invalidArgValue(`${name}.format`, format);
  if (!isKnownKind(asymmetricKeyType)) {
    const message = `Invalid asymmetricKeyType: ${asymmetricKeyType}`;
    throw codedError(TypeError, 'ERR_INVALID_ARG_VALUE', message);
  }
  return raw.importRaw(asymmetricKeyType, format, key, namedCurve);
}

/**
 * @param {unknown} jwk
 * @param {'public' | 'private'} type
 * @param {string} name
 */
function fromJwk(jwk, type, name) {
  validateObject(jwk, `${name}.key`);
  const material = jwks.importJwk(jwk);
  if (type === 'private' && material.type !== 'private') {
    const message = 'JWK does not contain private key material';
    throw codedError(TypeError, 'ERR_CRYPTO_INVALID_JWK', message);
  }
  return material;
}

/**
 * @param {Record<string, any>} options
 * @param {'public' | 'private'} type
 * @param {string} name
 */
function fromEncoded({ key, format = 'pem', type: structure, encoding, passphrase }, type, name) {
  if (format !== 'pem' && format !== 'der') throw invalidArgValue(`${name}.format`, format);
  const number = STRUCTURES.indexOf(structure);
  const isUsable = number !== -1 && !(type === 'private' && structure === 'spki');
  if (!isUsable && (format === 'der' || structure !== undefined)) {
    throw invalidArgValue(`${name}.type`, structure);
  }
  if (passphrase !== undefined && typeof passphrase !== 'string' && !isBytes(passphrase)) {
    throw invalidArgValue(`${name}.passphrase`, passphrase);
  }
  const phrase = passphrase === undefined ? undefined : toData(passphrase, 'passphrase', encoding);
  return decode(toData(key, name, encoding), type, format === 'der' ? number : undefined, phrase);
}

/**
 * @param {any} url
 * @param {Record<string, any>} options
 * @param {string} name
 */
function fromStore(url, { passphrase, properties }, name) {
  if (properties !== undefined) validateString(properties, `${name}.properties`);
  if (url.protocol !== 'file:') throw notImplemented(`Loading a key from a ${url.protocol} URL`);
  const key = /** @type {any} */ (fs.default).readFileSync(url);
  const form = key.includes('-----BEGIN') ? {} : { format: 'der', type: 'pkcs8' };
  if (passphrase === undefined && key.includes('ENCRYPTED')) {
    throw codedError(TypeError, 'ERR_MISSING_PASSPHRASE', 'Passphrase required for encrypted key');
  }
  return fromEncoded({ key, passphrase, ...form }, 'private', name);
}

/**
 * @param {unknown} value
 * @param {'public' | 'private'} type What is needed. A private key serves as a public one too.
 * @param {string} [name]
 * @returns {AsymmetricMaterial}
 */
export function toKey(value, type, name = 'key') {
  if (typeof value === 'string' || isBytes(value)) return decode(value, type);
  const options = /** @type {Record<string, any>} */ (value ?? {});
  const material = materialOf(value) ?? materialOf(options.key);
  if (material !== undefined) {
    if (material.type === 'private' || material.type === type) return material;
    throw wrongKeyType(material.type, type === 'private' ? 'private' : 'private or public');
  }

  const { key, format } = options;
  if (format === 'jwk') return fromJwk(key, type, name);
  if (['raw-public', 'raw-private', 'raw-seed'].includes(format))
    return fromRaw(options, type, name);
  if (typeof key === 'string' || isBytes(key)) return fromEncoded(options, type, name);

  const expected = ['string', ...BYTE_TYPES, 'KeyObject', 'CryptoKey'];
  if (type === 'private') {
    const url = [value, key].find((candidate) => candidate instanceof urls.URL);
    if (url !== undefined) return fromStore(url, options, name);
    expected.push('URL');
  }
  if (typeof value !== 'object' || value === null) throw invalidArgType(name, expected, value);
  throw invalidArgType(`${name}.key`, expected, key);
}

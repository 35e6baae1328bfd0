// The encodings that a KeyObject and key generation can give a key.

import * as native from 'native:key';
import { invalidArgValue } from '../errors.js';
import { validateOneOf } from '../validators.js';
import { isBytes, toOutput } from './bytes.js';
import { requireCipher } from './ciphers.js';
import { incompatibleKeyOptions } from './errors.js';
import defer * as jwks from './key_jwk.js';
import { STRUCTURES } from './key_material.js';
import defer * as raw from './key_raw.js';

/** @import { AsymmetricMaterial } from './types.js' */

/** @type {Record<string, string[]>} */
const RAW_FORMATS = { public: ['raw-public'], private: ['raw-private', 'raw-seed'] };

/** @type {Record<string, string[]>} */
const STRUCTURES_BY_TYPE = { public: ['spki', 'pkcs1'], private: ['pkcs8', 'pkcs1', 'sec1'] };

/**
 * @param {Record<string, any>} options
 * @param {string} name
 */
function encryptionOf({ format, type, cipher, passphrase }, name) {
  if (cipher === undefined || cipher === null) {
    if (passphrase === undefined) return undefined;
    throw invalidArgValue(`${name}.cipher`, cipher, 'is required when a passphrase is specified');
  }
  if (typeof cipher !== 'string') throw invalidArgValue(`${name}.cipher`, cipher);
  if (format === 'der' && type !== 'pkcs8') {
    throw incompatibleKeyOptions(type, 'does not support encryption');
  }
  if (typeof passphrase !== 'string' && !isBytes(passphrase)) {
    throw invalidArgValue(`${name}.passphrase`, passphrase);
  }
  return { cipher: requireCipher(cipher).id, passphrase };
}

/**
 * Checks the options for keys of one kind, and returns the function that encodes such a key.
 * @param {Record<string, any>} options
 * @param {'public' | 'private'} keyType
 * @param {string} kind
 * @param {string} name
 * @returns {(material: AsymmetricMaterial) => any}
 */
export function keyEncoder(options, keyType, kind, name) {
  const { format, type } = options;
  const isPrivate = keyType === 'private';
  if (format === 'jwk' || RAW_FORMATS[keyType].includes(format)) {
    if (isPrivate && options.passphrase !== undefined) {
      throw incompatibleKeyOptions(format, 'does not support encryption');
    }
    if (format === 'jwk') return jwks.exportJwk;
    raw.validateRawFormat(kind, format);
    if (kind === 'ec' && !isPrivate && type !== undefined) {
      validateOneOf(type, `${name}.type`, ['compressed', 'uncompressed']);
    }
    return (material) => toOutput(raw.exportRaw(material, format, type === 'compressed'));
  }

  if (format !== 'pem' && format !== 'der') throw invalidArgValue(`${name}.format`, format);
  if (!STRUCTURES_BY_TYPE[keyType].includes(type)) throw invalidArgValue(`${name}.type`, type);
  if (type === 'pkcs1' && kind !== 'rsa') {
    throw incompatibleKeyOptions(type, 'can only be used for RSA keys');
  }
  if (type === 'sec1' && kind !== 'ec') {
    throw incompatibleKeyOptions(type, 'can only be used for EC keys');
  }
  const { cipher, passphrase } = (isPrivate ? encryptionOf(options, name) : undefined) ?? {};
  const [structure, asPem] = [STRUCTURES.indexOf(type), format === 'pem'];
  return ({ handle }) => {
    const encoded = native.encode(handle, isPrivate, structure, asPem, cipher, passphrase);
    return toOutput(encoded, asPem ? 'latin1' : undefined);
  };
}

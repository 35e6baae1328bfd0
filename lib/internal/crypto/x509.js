// X509Certificate and PKCS #12.

import { countNativeMemory } from './native_memory.js';
import defer * as native from 'native:x509';
import { invalidArgType, invalidArgValue } from '../errors.js';
import { kClone, kCustomInspect } from '../symbols.js';
import { validateBoolean, validateObject, validateString } from '../validators.js';
import { BYTE_TYPES, isBytes, toData, toOutput, viewOf } from './bytes.js';
import { asymmetricMaterial, keyObjectMaterials } from './key_material.js';
import { keyObjectOf } from './key_object.js';
import defer * as fields from './x509_legacy.js';

const INSPECTED = /** @type {const} */ ([
  'subject',
  'subjectAltName',
  'issuer',
  'infoAccess',
  'validFrom',
  'validTo',
  'validFromDate',
  'validToDate',
  'fingerprint',
  'fingerprint256',
  'fingerprint512',
  'keyUsage',
  'serialNumber',
  'signatureAlgorithm',
  'signatureAlgorithmOid',
]);

/** What the constructor is given for a certificate that is parsed already. */
class Parsed {
  /**
   * @param {native.Certificate} handle
   * @param {X509Certificate} [issuer]
   */
  constructor(handle, issuer) {
    this.handle = handle;
    this.issuer = issuer;
  }
}

/** @param {unknown} options */
function matchingFlags(options = {}) {
  validateObject(options, 'options');
  const { subject = 'default' } = options;
  validateString(subject, 'options.subject');
  let flags = 0;
  if (subject === 'always') flags = native.ALWAYS_CHECK_SUBJECT;
  else if (subject === 'never') flags = native.NEVER_CHECK_SUBJECT;
  else if (subject !== 'default') throw invalidArgValue('options.subject', subject);

  /** @type {[name: string, byDefault: boolean, otherwise: number][]} */
  const switches = [
    ['wildcards', true, native.NO_WILDCARDS],
    ['partialWildcards', true, native.NO_PARTIAL_WILDCARDS],
    ['multiLabelWildcards', false, native.MULTI_LABEL_WILDCARDS],
    ['singleLabelSubdomains', false, native.SINGLE_LABEL_SUBDOMAINS],
  ];
  for (const [name, byDefault, otherwise] of switches) {
    const { [name]: value = byDefault } = options;
    validateBoolean(value, `options.${name}`);
    if (value !== byDefault) flags |= otherwise;
  }
  return flags;
}

/** @type {(key: unknown, type: 'public' | 'private') => object} */
function handleOfKey(key, type) {
  const material = keyObjectMaterials.get(key);
  if (material === undefined) throw invalidArgType('pkey', 'KeyObject', key);
  if (material.type !== type) throw invalidArgValue('pkey', key);
  return material.handle;
}

export class X509Certificate {
  #handle;
  #issuer;
  /** @type {object | undefined} */
  #publicKey;

  /** @param {unknown} buffer */
  constructor(buffer) {
    const parsed =
      buffer instanceof Parsed ? buffer : new Parsed(native.parse(toData(buffer, 'buffer')));
    countNativeMemory(5);
    this.#handle = parsed.handle;
    this.#issuer = parsed.issuer;
  }

  get subject() {
    return native.nameText(this.#handle, false) || undefined;
  }

  get subjectAltName() {
    return fields.alternativeNamesText(this.#handle);
  }

  get issuer() {
    return native.nameText(this.#handle, true) || undefined;
  }

  get issuerCertificate() {
    return this.#issuer;
  }

  get infoAccess() {
    return fields.informationAccessText(this.#handle);
  }

  get validFrom() {
    return native.validity(this.#handle, false)[0];
  }

  get validTo() {
    return native.validity(this.#handle, true)[0];
  }

  get validFromDate() {
    return new Date(Number(native.validity(this.#handle, false)[1]) * 1000);
  }

  get validToDate() {
    return new Date(Number(native.validity(this.#handle, true)[1]) * 1000);
  }

  get fingerprint() {
    return fields.fingerprintOf(native.derOf(this.#handle), 'sha1');
  }

  get fingerprint256() {
    return fields.fingerprintOf(native.derOf(this.#handle), 'sha256');
  }

  get fingerprint512() {
    return fields.fingerprintOf(native.derOf(this.#handle), 'sha512');
  }

  get keyUsage() {
    return native.extendedKeyUsage(this.#handle);
  }

  get serialNumber() {
    return native.serialNumber(this.#handle);
  }

  get signatureAlgorithm() {
    return native.signatureAlgorithm(this.#handle)[0];
  }

  get signatureAlgorithmOid() {
    return native.signatureAlgorithm(this.#handle)[1];
  }

  get raw() {
    return toOutput(native.derOf(this.#handle));
  }

  get publicKey() {
    this.#publicKey ??= keyObjectOf(asymmetricMaterial('public', native.publicKey(this.#handle)));
    return this.#publicKey;
  }

  get ca() {
    return native.isAuthority(this.#handle);
  }

  toString() {
    const lines = toOutput(native.derOf(this.#handle), 'base64').replace(/.{1,64}/g, '$&\n');
    return `-----BEGIN CERTIFICATE-----\n${lines}-----END CERTIFICATE-----\n`;
  }

  toJSON() {
    return this.toString();
  }

  /** @type {(name: unknown, options?: unknown) => string | undefined} */
  checkHost(name, options) {
    validateString(name, 'name');
    return native.matchHost(this.#handle, name, matchingFlags(options));
  }

  /** @type {(email: unknown, options?: unknown) => string | undefined} */
  checkEmail(email, options) {
    validateString(email, 'email');
    return native.matchesEmail(this.#handle, email, matchingFlags(options)) ? email : undefined;
  }

  /** @param {unknown} ip */
  checkIP(ip) {
    validateString(ip, 'ip');
    return native.matchesAddress(this.#handle, ip) ? ip : undefined;
  }

  /** @param {any} otherCert */
  checkIssued(otherCert) {
    if (!(#handle in Object(otherCert)))
      throw invalidArgType('otherCert', 'X509Certificate', otherCert);
    return native.isIssuedBy(this.#handle, otherCert.#handle);
  }

  /** @param {unknown} pkey */
  checkPrivateKey(pkey) {
    return native.hasPrivateKey(this.#handle, handleOfKey(pkey, 'private'));
  }

  /** @param {unknown} pkey */
  verify(pkey) {
    return native.isSignedBy(this.#handle, handleOfKey(pkey, 'public'));
  }

  toLegacyObject() {
    return fields.legacyObjectOf(this.#handle);
  }

  /** @type {(depth: number, options: any, inspect: Function) => unknown} */
  [kCustomInspect](depth, options, inspect) {
    if (depth < 0) return this;
    const shown = Object.fromEntries(INSPECTED.map((name) => [name, this[name]]));
    return `X509Certificate ${inspect(shown, { ...options, depth })}`;
  }

  [kClone]() {
    const data = native.derOf(this.#handle);
    return { module: 'internal/crypto/x509', revive: 'reviveCertificate', data };
  }
}

/** @param {ArrayBuffer} der */
export function reviveCertificate(der) {
  return new X509Certificate(der);
}

/**
 * @param {native.Certificate} handle
 * @param {X509Certificate} [issuer]
 */
export function certificateFrom(handle, issuer) {
  return new X509Certificate(new Parsed(handle, issuer));
}

/** @type {(bundle: unknown, options?: unknown) => object} */
export function parsePKCS12(bundle, options = {}) {
  if (!isBytes(bundle)) throw invalidArgType('bundle', BYTE_TYPES, bundle);
  validateObject(options, 'options');
  const passphrase = viewOf(toData(options.passphrase ?? '', 'options.passphrase')).toString();
  const [key, certificate, others] = native.parsePkcs12(bundle, passphrase);
  return {
    privateKey: key ? keyObjectOf(asymmetricMaterial('private', key)) : null,
    certificate: certificate ? certificateFrom(certificate) : null,
    additionalCertificates: others.map((other) => certificateFrom(other)),
  };
}

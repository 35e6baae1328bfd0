// tls.createSecureContext.

import * as native from 'native:tls';
import { Buffer } from '../buffer/globals.js';
import { constants } from '../crypto/constants.js';
import { codedError, invalidArgType, invalidArgValue, notImplemented } from '../errors.js';
import { isInstance } from '../net/is_instance.js';
import { process } from '../process/object.js';
import {
  validateArray,
  validateBuffer,
  validateInt32,
  validateInteger,
  validateString,
} from '../validators.js';
import { trustVersion } from './authorities.js';
import { tls } from './defaults.js';
import { TLS_1_3, versionRange } from './versions.js';

/** @typedef {Record<string, any>} Options */
/** @typedef {{ context: native.Context }} AnySecureContext */

export const TICKET_KEYS_SIZE = 48;
const SAFE_DH_BITS = 2048;

let hasCheckedExtraAuthorities = false;

/** @param {unknown} value */
const isGiven = (value) => value !== undefined && value !== null;

/** @type {(value: any) => any[]} */
const listOf = (value) => (Array.isArray(value) ? value : [value]);

/** @type {(value: unknown, name: string) => string | ArrayBufferView} */
function toPem(value, name) {
  if (typeof value === 'string' || ArrayBuffer.isView(value)) return value;
  throw invalidArgType(name, ['string', 'Buffer', 'TypedArray', 'DataView'], value);
}

/** @type {any} */
export const SecureContext = /** @this {any} */ function SecureContext(
  /** @type {string} */ secureProtocol,
  /** @type {number} */ secureOptions,
  /** @type {string} */ minVersion,
  /** @type {string} */ maxVersion,
) {
  if (!isInstance(this, SecureContext)) {
    return Reflect.construct(SecureContext, [
      secureProtocol,
      secureOptions,
      minVersion,
      maxVersion,
    ]);
  }
  this.context = native.createContext(...versionRange({ secureProtocol, minVersion, maxVersion }));
  if (!secureOptions) return;
  validateInteger(secureOptions, 'secureOptions');
  this.context.setOptions(secureOptions < 0 ? secureOptions >>> 0 : secureOptions);
};

/** @type {(context: native.Context, options: Options) => void} */
function applyCiphers(context, options) {
  const { ciphers, sigalgs, ecdhCurve = tls.DEFAULT_ECDH_CURVE, dhparam } = options;
  if (isGiven(ciphers)) validateString(ciphers, 'options.ciphers');
  /** @type {string[]} */
  const names = (ciphers || tls.DEFAULT_CIPHERS).split(':').filter(Boolean);
  if (names.length === 0) throw invalidArgValue('options.ciphers', ciphers);
  const suites = names.filter((name) => /^!?TLS_/.test(name));
  if (suites.length > 0) context.setCipherSuites(suites.join(':'));
  context.setCiphers(names.filter((name) => !suites.includes(name)).join(':'));
  const hasOnlySuites = suites.length === names.length;
  if (hasOnlySuites && versionRange(options)[1] === TLS_1_3) context.setMinVersion(TLS_1_3);

  if (isGiven(sigalgs)) {
    validateString(sigalgs, 'options.sigalgs');
    if (sigalgs === '') throw invalidArgValue('options.sigalgs', sigalgs);
    context.setSigalgs(sigalgs);
  }
  validateString(ecdhCurve, 'options.ecdhCurve');
  if (ecdhCurve !== 'auto') context.setECDHCurve(ecdhCurve);
  if (!isGiven(dhparam)) return;
  const bits = context.setDHParam(
    dhparam === 'auto' ? undefined : toPem(dhparam, 'options.dhparam'),
  );
  if (bits > 0 && bits < SAFE_DH_BITS) {
    process.emitWarning('DH parameter is less than 2048 bits', 'SecurityWarning');
  }
}

/** @type {(context: native.Context, options: Options) => void} */
function applyTrust(context, { ca, crl, allowPartialTrustChain }) {
  if (ca) for (const each of listOf(ca)) context.addCACert(toPem(each, 'options.ca'));
  else context.addRootCerts();
  if (crl) for (const each of listOf(crl)) context.addCRL(toPem(each, 'options.crl'));
  if (allowPartialTrustChain) context.allowPartialChain();

  if (ca || hasCheckedExtraAuthorities) return;
  hasCheckedExtraAuthorities = true;
  const problem = native.extraAuthoritiesProblem();
  if (problem) process.emitWarning(problem);
}

/** @type {(context: native.Context, options: Options) => void} */
function applyIdentity(context, { cert, key, pfx, passphrase }) {
  if (cert) for (const each of listOf(cert)) context.setCert(toPem(each, 'options.cert'));
  for (const each of key ? listOf(key) : []) {
    const pem = toPem(
      Array.isArray(key) && each?.pem !== undefined ? each.pem : each,
      'options.key',
    );
    const secret = each.passphrase === undefined ? passphrase : each.passphrase;
    if (isGiven(secret)) validateString(secret, 'options.passphrase');
    context.setKey(pem, secret);
  }
  for (const each of isGiven(pfx) ? listOf(pfx) : []) {
    const bundle = each?.buf || each;
    if (typeof bundle !== 'string' && !ArrayBuffer.isView(bundle)) {
      throw codedError(Error, 'ERR_CRYPTO_OPERATION_FAILED', 'Unable to load PFX certificate');
    }
    const bytes = typeof bundle === 'string' ? Buffer.from(bundle) : bundle;
    context.loadPKCS12(bytes, each.passphrase || passphrase || undefined);
  }
}

/** @type {(context: native.Context, options: Options) => void} */
function applySessions(context, { sessionIdContext, ticketKeys, sessionTimeout }) {
  if (isGiven(sessionIdContext)) {
    validateString(sessionIdContext, 'options.sessionIdContext');
    context.setSessionIdContext(sessionIdContext);
  }
  if (isGiven(ticketKeys)) {
    validateBuffer(ticketKeys, 'options.ticketKeys');
    if (ticketKeys.byteLength !== TICKET_KEYS_SIZE) {
      throw invalidArgValue(
        'options.ticketKeys',
        ticketKeys.byteLength,
        'must be exactly 48 bytes',
      );
    }
    context.setTicketKeys(ticketKeys);
  }
  if (isGiven(sessionTimeout)) {
    validateInt32(sessionTimeout, 'options.sessionTimeout', 0);
    context.setSessionTimeout(sessionTimeout);
  }
}

/** @param {Options} options */
function refuseUnsupported(options) {
  for (const name of ['clientCertEngine', 'privateKeyEngine', 'privateKeyIdentifier']) {
    if (isGiven(options[name]) && typeof options[name] !== 'string') {
      throw invalidArgType(`options.${name}`, ['string', 'null', 'undefined'], options[name]);
    }
  }
  if (isGiven(options.clientCertEngine ?? options.privateKeyEngine)) {
    const message = 'Custom engines not supported by this OpenSSL';
    throw codedError(Error, 'ERR_CRYPTO_CUSTOM_ENGINE_NOT_SUPPORTED', message);
  }
  const { certificateCompression } = options;
  if (!isGiven(certificateCompression)) return;
  validateArray(certificateCompression, 'options.certificateCompression');
  if (certificateCompression.length > 0) throw notImplemented('Certificate compression');
}

/**
 * @param {Options} [options]
 * @returns {AnySecureContext}
 */
export function createSecureContext(options) {
  options ||= {};
  const { secureProtocol, secureOptions, minVersion, maxVersion } = options;
  const secureContext = new SecureContext(secureProtocol, secureOptions, minVersion, maxVersion);
  const { context } = secureContext;
  if (options.honorCipherOrder) context.setOptions(constants.SSL_OP_CIPHER_SERVER_PREFERENCE);
  refuseUnsupported(options);
  // The ciphers come first, since they set how strong a key has to be.
  applyCiphers(context, options);
  applyTrust(context, options);
  applyIdentity(context, options);
  applySessions(context, options);
  return secureContext;
}

/** The options that go into a context. */
export const CONTEXT_OPTIONS = `allowPartialTrustChain ca cert certificateCompression ciphers
  clientCertEngine crl dhparam ecdhCurve honorCipherOrder key maxVersion minVersion passphrase pfx
  privateKeyEngine privateKeyIdentifier secureOptions secureProtocol sessionIdContext
  sessionTimeout sigalgs ticketKeys`.split(/\s+/);

/** @type {{ inputs: unknown[], secureContext: AnySecureContext } | undefined} */
let lastMade;

/**
 * A copy of an option that later changes to its arrays and buffers leave alone.
 * @type {(value: any) => unknown}
 */
function snapshot(value) {
  if (Array.isArray(value)) return value.map(snapshot);
  return value instanceof Uint8Array ? Buffer.from(value) : value;
}

/** @type {(kept: any, value: any) => boolean} */
function isSame(kept, value) {
  if (typeof kept !== 'object' || kept === null) return kept === value;
  if (kept instanceof Buffer) return value instanceof Uint8Array && kept.equals(value);
  if (!Array.isArray(kept) || !Array.isArray(value) || kept.length !== value.length) return false;
  return kept.every((each, index) => isSame(each, value[index]));
}

/**
 * The context for a connection that brings none. Making one costs as much as a handshake, so the
 * last one serves again while the options stay the same.
 * @param {Options} options
 */
export function contextFor(options) {
  // Packages replace this function to add their own authorities.
  if (tls.createSecureContext !== createSecureContext) return tls.createSecureContext(options);
  const { DEFAULT_CIPHERS, DEFAULT_ECDH_CURVE, DEFAULT_MIN_VERSION, DEFAULT_MAX_VERSION } = tls;
  const inputs = CONTEXT_OPTIONS.map((name) => options[name]);
  inputs.push(
    trustVersion(),
    DEFAULT_CIPHERS,
    DEFAULT_ECDH_CURVE,
    DEFAULT_MIN_VERSION,
    DEFAULT_MAX_VERSION,
  );
  if (lastMade === undefined || !isSame(lastMade.inputs, inputs)) {
    lastMade = { inputs: inputs.map(snapshot), secureContext: createSecureContext(options) };
  }
  return lastMade.secureContext;
}

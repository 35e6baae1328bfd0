// What a TLSSocket tells about its connection. Once it has closed, most answers are null.

import { Buffer } from '../buffer/globals.js';
import defer * as certificates from '../crypto/x509.js';
import defer * as legacy from '../crypto/x509_legacy.js';
import { codedError } from '../errors.js';
import { validateBuffer, validateString, validateUint32 } from '../validators.js';

/** @param {ArrayBuffer | undefined} bytes */
const toBuffer = (bytes) => bytes && Buffer.from(bytes);

/** @type {Record<string, any> & ThisType<{ _handle: import('native:tls').Connection | null, [name: string]: any }>} */
export const inspectionMembers = {
  /** @param {boolean} [detailed] Whether to add the chain of `issuerCertificate`s. */
  getPeerCertificate(detailed) {
    if (!this._handle) return null;
    const [chain, endsInRoot] = this._handle.peerChain();
    if (chain.length === 0) return {};
    if (detailed !== true) return legacy.legacyObjectOf(chain[0]);
    /** @type {any[]} */
    const objects = chain.map((certificate) => legacy.legacyObjectOf(certificate));
    for (const [index, object] of objects.entries()) {
      const issuer = objects[index + 1] ?? (endsInRoot ? object : undefined);
      if (issuer) object.issuerCertificate = issuer;
    }
    return objects[0];
  },

  getCertificate() {
    if (!this._handle) return null;
    const certificate = this._handle.ownCertificate();
    return certificate ? legacy.legacyObjectOf(certificate) : {};
  },

  getPeerX509Certificate() {
    /** @type {any} */
    let issuer;
    for (const certificate of this._handle?.peerChain()[0].reverse() ?? []) {
      issuer = certificates.certificateFrom(certificate, issuer);
    }
    return issuer;
  },

  getX509Certificate() {
    const certificate = this._handle?.ownCertificate();
    return certificate && certificates.certificateFrom(certificate);
  },

  getCipher() {
    return this._handle ? this._handle.getCipher() : null;
  },

  getProtocol() {
    return this._handle ? this._handle.getProtocol() : null;
  },

  getSharedSigalgs() {
    return this._handle ? this._handle.getSharedSigalgs() : null;
  },

  getEphemeralKeyInfo() {
    return this._handle && !this._tlsOptions.isServer ? this._handle.ephemeralKey() : null;
  },

  getFinished() {
    return this._handle && toBuffer(this._handle.finishedMessage(false));
  },

  getPeerFinished() {
    return this._handle && toBuffer(this._handle.finishedMessage(true));
  },

  getSession() {
    return this._handle && toBuffer(this._handle.getSession());
  },

  getTLSTicket() {
    return this._handle && toBuffer(this._handle.getTLSTicket());
  },

  isSessionReused() {
    return this._handle ? this._handle.isSessionReused() : null;
  },

  /** @type {(length: number, label: string, context?: Uint8Array) => unknown} */
  exportKeyingMaterial(length, label, context) {
    validateUint32(length, 'length', 1);
    validateString(label, 'label');
    if (context !== undefined) validateBuffer(context, 'context');
    if (!this._secureEstablished || !this._handle) {
      const message = 'TLS socket connection must be securely established';
      throw codedError(Error, 'ERR_TLS_INVALID_STATE', message);
    }
    return toBuffer(this._handle.exportKeyingMaterial(length, label, context));
  },
};

import * as cipher from './internal/crypto/cipher.js';
import { getCipherInfo, getCiphers } from './internal/crypto/ciphers.js';
import { constants } from './internal/crypto/constants.js';
import * as diffieHellman from './internal/crypto/diffie_hellman.js';
import { getHashes } from './internal/crypto/digests.js';
import * as ecdh from './internal/crypto/ecdh.js';
import { warnOfDeprecation } from './internal/crypto/errors.js';
import * as hashing from './internal/crypto/hash.js';
import * as derivation from './internal/crypto/kdf.js';
import * as generation from './internal/crypto/key_generation.js';
import { getCurves } from './internal/crypto/key_kinds.js';
import * as keys from './internal/crypto/key_object.js';
import * as mac from './internal/crypto/mac.js';
import * as publicKey from './internal/crypto/public_key.js';
import * as random from './internal/crypto/random.js';
import * as signature from './internal/crypto/signature.js';
import { Certificate } from './internal/crypto/spkac.js';
import { parsePKCS12, X509Certificate } from './internal/crypto/x509.js';
import { notImplemented } from './internal/errors.js';
import { isFlagOn } from './internal/flags.js';
import { defineLazyProperty } from './internal/lazy_property.js';
import defer * as web from './internal/web_crypto/globals.js';

const crypto = {
  ...hashing,
  ...mac,
  ...derivation,
  ...random,
  ...cipher,
  ...generation,
  ...signature,
  ...diffieHellman,
  ...ecdh,
  KeyObject: keys.KeyObject,
  createPrivateKey: keys.createPrivateKey,
  createPublicKey: keys.createPublicKey,
  createSecretKey: keys.createSecretKey,
  privateDecrypt: publicKey.privateDecrypt,
  privateEncrypt: publicKey.privateEncrypt,
  publicDecrypt: publicKey.publicDecrypt,
  publicEncrypt: publicKey.publicEncrypt,
  diffieHellman: publicKey.diffieHellman,
  encapsulate: publicKey.encapsulate,
  decapsulate: publicKey.decapsulate,
  Certificate,
  X509Certificate,
  parsePKCS12,
  getCipherInfo,
  getCiphers,
  getCurves,
  getHashes,
  constants,

  getFips: () => 0,

  /** @param {unknown} isOn */
  setFips(isOn) {
    if (isOn) throw notImplemented('FIPS mode');
  },

  setEngine() {
    throw notImplemented('crypto.setEngine()');
  },

  /** There is no secure heap. */
  secureHeapUsed: () => ({ total: 0, used: 0, utilization: Number.NaN, min: 2 }),

  /** @param {unknown} array */
  getRandomValues: (array) => web.crypto.getRandomValues(array),

  get webcrypto() {
    return web.crypto;
  },

  get subtle() {
    return web.crypto.subtle;
  },
};

Object.defineProperty(crypto, 'fips', { get: crypto.getFips, set: crypto.setFips });

for (const name of ['prng', 'pseudoRandomBytes', 'rng']) {
  /** @type {typeof random.randomBytes} */
  const warning = (size, callback) => {
    warnOfDeprecation('DEP0115', `crypto.${name} is deprecated.`);
    return random.randomBytes(size, callback);
  };
  const choose = () => (isFlagOn('--pending-deprecation') ? warning : random.randomBytes);
  defineLazyProperty(crypto, name, choose, false);
}

export default crypto;

// The algorithms with a public and a private key: RSA, elliptic curves and lattices.

import defer * as keys from 'native:key';
import defer * as native from 'native:public_key';
import { bytesToBigint } from '../crypto/bytes.js';
import { constants } from '../crypto/constants.js';
import { curveNamed, numberOf } from '../crypto/key_kinds.js';
import defer * as publicKey from '../crypto/public_key.js';
import { firstBits } from './bits.js';
import { dataError, guarded, invalidAccess, notSupported, operationError } from './errors.js';
import { digestOf, hashMember } from './hashes.js';
import {
  bigInteger,
  bufferSource,
  checked,
  cryptoKey,
  optional,
  required,
  string,
  unsignedLong,
} from './idl.js';

/** @import { AsymmetricKey, Definition, KeyRules, Members, Params } from './types.js' */

const SIGNING = { public: ['verify'], private: ['sign'] };
const AGREEING = { public: [], private: ['deriveKey', 'deriveBits'] };

/** @type {(generateKey?: Members, importKey?: Members) => Record<string, Members>} */
const keyOperations = (generateKey = {}, importKey = {}) => ({
  generateKey,
  importKey,
  exportKey: {},
});

/**
 * @param {string} name
 * @param {Record<string, Members>} operations Those on keys.
 * @param {KeyRules} rules
 * @param {Members} members
 * @param {(params: Params, key: AsymmetricKey) => native.SignatureScheme} schemeOf
 * @returns {Definition}
 */
const signer = (name, operations, rules, members, schemeOf) => ({
  name,
  operations: { ...operations, sign: members, verify: members },
  keys: rules,
  sign: (params, key, data) =>
    guarded(native.sign(key.material.handle, schemeOf(params, key), data)),
  verify: (params, key, data, signature) =>
    guarded(native.verify(key.material.handle, schemeOf(params, key), data, signature)),
});

const RSA_OPERATIONS = keyOperations(
  {
    hash: hashMember,
    modulusLength: required(unsignedLong),
    publicExponent: required(
      checked(
        bigInteger,
        (bytes) =>
          bytesToBigint(bytes) >= 2n ** 32n &&
          operationError('The publicExponent must fit in 32 bits'),
      ),
    ),
  },
  { hash: hashMember },
);

/** @type {(usages: KeyRules['usages'], algFor: (bits: string) => string) => KeyRules} */
const rsaKeys = (usages, algFor) => ({
  usages,
  kind: 'rsa',
  generation: ({ modulusLength, publicExponent }) => ({
    modulusLength,
    publicExponent: Number(bytesToBigint(publicExponent)),
  }),
  jwkAlgs: ({ hash }) => (hash.name.startsWith('SHA-') ? [algFor(hash.name.slice(4))] : []),
  describe: ({ handle }, { hash }) => ({
    modulusLength: keys.bitsOf(handle),
    publicExponent: new Uint8Array(numberOf(handle, 'e')),
    hash: { name: hash.name },
  }),
});

/** @type {(params: Params, key: AsymmetricKey) => native.SignatureScheme} */
function pssScheme({ saltLength }, { algorithm }) {
  const { id, size } = digestOf(algorithm.hash);
  const longest = Math.ceil((algorithm.modulusLength - 1) / 8) - size - 2;
  if (saltLength > longest) throw operationError(`algorithm.saltLength must be at most ${longest}`);
  return { digest: id, padding: constants.RSA_PKCS1_PSS_PADDING, saltLength };
}

const OAEP_MEMBERS = { label: optional(bufferSource) };

/** @type {Definition} */
const RSA_OAEP = {
  name: 'RSA-OAEP',
  operations: { ...RSA_OPERATIONS, encrypt: OAEP_MEMBERS, decrypt: OAEP_MEMBERS },
  keys: rsaKeys({ public: ['encrypt', 'wrapKey'], private: ['decrypt', 'unwrapKey'] }, (bits) =>
    bits === '1' ? 'RSA-OAEP' : `RSA-OAEP-${bits}`,
  ),
  crypt({ label }, { material, algorithm }, data, encrypts) {
    const operation = publicKey.RSA_OPERATIONS[encrypts ? 'publicEncrypt' : 'privateDecrypt'];
    const settings = [
      { name: 'digest', text: algorithm.hash.name },
      { name: 'oaep-label', bytes: label },
    ];
    return guarded(
      native.applyRsa(material.handle, operation, constants.RSA_PKCS1_OAEP_PADDING, settings, data),
    );
  },
};

/** Each curve with the "alg" of a JWK that signs on it. */
const CURVES = new Map([
  ['P-256', 'ES256'],
  ['P-384', 'ES384'],
  ['P-521', 'ES512'],
]);
const EC_MEMBERS = {
  namedCurve: required(
    checked(string, (name) => !CURVES.has(name) && notSupported('Unrecognized namedCurve')),
  ),
};
const EC_OPERATIONS = keyOperations(EC_MEMBERS, EC_MEMBERS);

/** @type {(usages: KeyRules['usages']) => KeyRules} */
const ecKeys = (usages) => ({
  usages,
  kind: 'ec',
  hasPlainRaw: true,
  omitsAlg: true,
  generation: ({ namedCurve }) => ({ namedCurve }),
  jwkAlgs: ({ namedCurve }) => (usages === SIGNING ? [CURVES.get(namedCurve)] : []),
  describe({ handle }, { namedCurve }) {
    if (keys.textPart(handle, 'group') !== curveNamed(namedCurve).name)
      throw dataError('Named curve mismatch');
    return { namedCurve };
  },
});

/**
 * @param {string} name
 * @param {Record<string, Members>} operations Those on keys.
 * @param {KeyRules} rules
 * @param {(peer: AsymmetricKey) => number} secretSize
 * @returns {Definition}
 */
const agreement = (name, operations, rules, secretSize) => ({
  name,
  operations: {
    ...operations,
    deriveBits: {
      public: required(
        checked(
          cryptoKey,
          ({ material }) =>
            material.type !== 'public' && invalidAccess('algorithm.public must be a public key'),
        ),
      ),
    },
  },
  keys: rules,
  checkDerivation({ public: peer }, length) {
    if (peer.algorithm.name !== name) throw invalidAccess('key algorithm mismatch');
    if (length !== null && length > secretSize(peer) * 8)
      throw operationError('derived bit length is too small');
  },
  async deriveBits({ public: peer }, key, length) {
    if (peer.algorithm.namedCurve !== key.algorithm.namedCurve)
      throw invalidAccess('Named curve mismatch');
    const secret = await guarded(native.agree(key.material.handle, peer.material.handle));
    return length === null ? secret : firstBits(secret, length);
  },
});

const WITH_CONTEXT = {
  context: optional(
    checked(
      bufferSource,
      ({ byteLength }, name) =>
        byteLength > 255 && operationError(`${name} must be at most 255 bytes`),
    ),
  ),
};

/** @type {(name: string, members: Members) => Definition} */
const edwards = (name, members) => {
  const rules = {
    usages: SIGNING,
    kind: name.toLowerCase(),
    hasPlainRaw: true,
    jwkAlgs: () => [name, 'EdDSA'],
  };
  return signer(name, keyOperations(), rules, members, ({ context }) => ({ context }));
};

/** @type {(name: string, size: number) => Definition} */
const montgomery = (name, size) =>
  agreement(
    name,
    keyOperations(),
    { usages: AGREEING, kind: name.toLowerCase(), hasPlainRaw: true },
    () => size,
  );

/** @type {(name: string) => Definition} */
const mlDsa = (name) => {
  const rules = { usages: SIGNING, kind: name.toLowerCase(), jwkAlgs: () => [name] };
  return signer(name, keyOperations(), rules, WITH_CONTEXT, ({ context }) => ({ context }));
};

/** @type {(name: string) => Definition} */
const mlKem = (name) => ({
  name,
  operations: { ...keyOperations(), encapsulate: {}, decapsulate: {} },
  keys: {
    usages: {
      public: ['encapsulateKey', 'encapsulateBits'],
      private: ['decapsulateKey', 'decapsulateBits'],
    },
    kind: name.toLowerCase(),
    jwkAlgs: () => [name],
  },
});

export const KEY_PAIRS = [
  signer(
    'RSASSA-PKCS1-v1_5',
    RSA_OPERATIONS,
    rsaKeys(SIGNING, (bits) => `RS${bits}`),
    {},
    (_params, key) => ({ digest: digestOf(key.algorithm.hash).id }),
  ),
  signer(
    'RSA-PSS',
    RSA_OPERATIONS,
    rsaKeys(SIGNING, (bits) => `PS${bits}`),
    { saltLength: required(unsignedLong) },
    pssScheme,
  ),
  RSA_OAEP,
  signer('ECDSA', EC_OPERATIONS, ecKeys(SIGNING), { hash: hashMember }, ({ hash }) => ({
    digest: digestOf(hash).id,
    isConcatenated: true,
  })),
  agreement(
    'ECDH',
    EC_OPERATIONS,
    ecKeys(AGREEING),
    (peer) => curveNamed(peer.algorithm.namedCurve).keySize,
  ),
  edwards('Ed25519', {}),
  edwards('Ed448', WITH_CONTEXT),
  montgomery('X25519', 32),
  montgomery('X448', 56),
  ...['ML-DSA-44', 'ML-DSA-65', 'ML-DSA-87'].map(mlDsa),
  ...['ML-KEM-512', 'ML-KEM-768', 'ML-KEM-1024'].map(mlKem),
];

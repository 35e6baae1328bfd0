// AES in its modes, and ChaCha20-Poly1305.

import defer * as native from 'native:cipher';
import { bytesToBigint, NO_BYTES, viewOf } from '../crypto/bytes.js';
import { requireCipher } from '../crypto/ciphers.js';
import { dataError, guarded, operationError } from './errors.js';
import { bufferSource, checked, octet, optional, required, unsignedShort } from './idl.js';

/** @import { Bytes } from '../crypto/types.js' */
/** @import { Converter, Definition, Members, SecretKey } from './types.js' */

const CIPHER_USAGES = ['encrypt', 'decrypt', 'wrapKey', 'unwrapKey'];
const AES_LENGTHS = [128, 192, 256];
const KEY_WRAP_IV = new Uint8Array(8).fill(0xa6);

const AES_KEY = {
  length: required(
    checked(
      unsignedShort,
      (length) =>
        !AES_LENGTHS.includes(length) &&
        operationError('AES key length must be 128, 192, or 256 bits'),
    ),
  ),
};

/** @type {(least: number, most: number) => Converter} */
const sized = (least, most) =>
  required(
    checked(bufferSource, ({ byteLength }, name) => {
      if (byteLength >= least && byteLength <= most) return false;
      const range = least === most ? `exactly ${least}` : `${least} to ${most}`;
      return operationError(`${name} must contain ${range} bytes`);
    }),
  );

/** @type {(name: string, iv: Converter, tagLengths: number[]) => Members} */
const aeadMembers = (name, iv, tagLengths) => ({
  iv,
  additionalData: optional(bufferSource),
  tagLength: optional(
    checked(
      octet,
      (length) =>
        !tagLengths.includes(length) &&
        operationError(`${length} is not a valid ${name} tag length`),
    ),
  ),
});

/** @type {(cipher: string, key: SecretKey, iv: Bytes, data: Bytes, encrypts: boolean) => Promise<ArrayBuffer>} */
function cryptPlainly(cipher, key, iv, data, encrypts) {
  const { id } = requireCipher(cipher);
  return guarded(native.transform(id, encrypts, key.material.bytes, iv, undefined, NO_BYTES, data));
}

/** @type {(cipherFor: (key: SecretKey) => string) => Definition['crypt']} */
const authenticated =
  (cipherFor) =>
  ({ iv, additionalData = NO_BYTES, tagLength = 128 }, key, data, encrypts) => {
    if (!encrypts && data.byteLength < tagLength / 8)
      throw operationError('The provided data is too small.');
    const { id } = requireCipher(cipherFor(key));
    return guarded(
      native.transform(id, encrypts, key.material.bytes, iv, tagLength / 8, additionalData, data),
    );
  };

/** @type {(mode: string) => (key: SecretKey) => string} */
const aesIn = (mode) => {
  const names = new Map(AES_LENGTHS.map((length) => [length, `aes-${length}-${mode}`]));
  return (key) => String(names.get(key.algorithm.length));
};
const [cbcFor, ctrFor, wrapFor] = ['cbc', 'ctr', 'wrap'].map(aesIn);

/**
 * Only the last `length` bits of the block count, and they wrap around. OpenSSL would carry.
 * @type {NonNullable<Definition['crypt']>}
 */
async function cryptWithCounter({ counter, length }, key, data, encrypts) {
  const period = 1n << BigInt(length);
  const blocks = BigInt(Math.ceil(data.byteLength / 16));
  if (blocks > period) throw operationError('The data is too long for the counter');
  const beforeWrap = period - (bytesToBigint(counter) % period);
  if (blocks <= beforeWrap) return cryptPlainly(ctrFor(key), key, counter, data, encrypts);

  const wrapped = new Uint8Array(viewOf(counter));
  for (let bit = 0; bit < length; bit++) wrapped[15 - (bit >> 3)] &= ~(1 << (bit & 7));
  const split = Number(beforeWrap) * 16;
  const [head, tail] = await Promise.all([
    cryptPlainly(ctrFor(key), key, counter, viewOf(data).subarray(0, split), encrypts),
    cryptPlainly(ctrFor(key), key, wrapped, viewOf(data).subarray(split), encrypts),
  ]);
  const whole = head.transfer(split + tail.byteLength);
  new Uint8Array(whole).set(new Uint8Array(tail), split);
  return whole;
}

/** @type {(mode: string, operations: Record<string, Members>, crypt: Definition['crypt']) => Definition} */
const aes = (mode, operations, crypt) => ({
  name: `AES-${mode}`,
  operations: {
    ...operations,
    generateKey: AES_KEY,
    keyLength: AES_KEY,
    importKey: {},
    exportKey: {},
  },
  keys: {
    usages: { secret: mode === 'KW' ? ['wrapKey', 'unwrapKey'] : CIPHER_USAGES },
    hasPlainRaw: mode !== 'OCB',
    length: (params) => params.length,
    jwkAlgs: ({ length }) => [`A${length}${mode}`],
    describe({ bytes }) {
      if (!AES_LENGTHS.includes(bytes.length * 8)) throw dataError('Invalid key length');
      return { length: bytes.length * 8 };
    },
  },
  crypt,
});

/** @type {(members: Members) => Record<string, Members>} */
const bothWays = (members) => ({ encrypt: members, decrypt: members });

const COUNTER_LENGTH = required(
  checked(
    octet,
    (length) =>
      (length < 1 || length > 128) &&
      operationError('AES-CTR algorithm.length must be between 1 and 128'),
  ),
);

/** @type {Definition[]} */
export const CIPHERS = [
  aes('CBC', bothWays({ iv: sized(16, 16) }), ({ iv }, key, data, encrypts) =>
    cryptPlainly(cbcFor(key), key, iv, data, encrypts),
  ),
  aes('CTR', bothWays({ counter: sized(16, 16), length: COUNTER_LENGTH }), cryptWithCounter),
  aes(
    'GCM',
    bothWays(aeadMembers('AES-GCM', required(bufferSource), [32, 64, 96, 104, 112, 120, 128])),
    authenticated(aesIn('gcm')),
  ),
  aes(
    'OCB',
    bothWays(aeadMembers('AES-OCB', sized(1, 15), [64, 96, 128])),
    authenticated(aesIn('ocb')),
  ),
  aes('KW', { wrapKey: {}, unwrapKey: {} }, (_params, key, data, encrypts) => {
    if (data.byteLength === 0) throw operationError('The provided data is too small.');
    return cryptPlainly(wrapFor(key), key, KEY_WRAP_IV, data, encrypts);
  }),
  {
    name: 'ChaCha20-Poly1305',
    operations: {
      ...bothWays(aeadMembers('ChaCha20-Poly1305', sized(12, 12), [128])),
      generateKey: {},
      keyLength: {},
      importKey: {},
      exportKey: {},
    },
    keys: {
      usages: { secret: CIPHER_USAGES },
      length: () => 256,
      jwkAlgs: () => ['C20P'],
      describe({ bytes }) {
        if (bytes.length !== 32) throw dataError('Invalid key length');
        return {};
      },
    },
    crypt: authenticated(() => 'chacha20-poly1305'),
  },
];

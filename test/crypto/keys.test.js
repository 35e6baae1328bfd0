import assert from 'node:assert/strict';
import crypto from 'node:crypto';
import { test } from 'node:test';

const hex = (text) => Buffer.from(text, 'hex');
const KINDS = {
  rsa: { modulusLength: 1024 },
  ec: { namedCurve: 'P-384' },
  ed25519: {},
  'ml-dsa-44': {},
};

for (const [kind, options] of Object.entries(KINDS)) {
  const { publicKey, privateKey } = crypto.generateKeyPairSync(kind, options);

  test(`a key of kind ${kind} survives every encoding, and a clone`, () => {
    const secretly = { cipher: 'aes-128-cbc', passphrase: 'döngü' };
    for (const encoding of [
      { format: 'jwk' },
      { format: 'pem', type: 'pkcs8' },
      { format: 'der', type: 'pkcs8', ...secretly },
    ]) {
      const input = { key: privateKey.export(encoding), ...encoding };
      assert.ok(crypto.createPrivateKey(input).equals(privateKey));
      assert.ok(crypto.createPublicKey(input).equals(publicKey));
    }
    assert.ok(structuredClone(privateKey).equals(privateKey));
  });

  test(`a signature by a key of kind ${kind} holds for its message alone`, () => {
    const signature = crypto.sign(null, Buffer.from('yes'), privateKey);
    const holdsFor = (text) => crypto.verify(null, Buffer.from(text), publicKey, signature);
    assert.deepEqual([holdsFor('yes'), holdsFor('no')], [true, false]);
  });

  test(`a public key made from a private key of kind ${kind} gives nothing private away`, () => {
    const derived = crypto.createPublicKey(privateKey);
    assert.deepEqual(derived.export({ format: 'jwk' }), publicKey.export({ format: 'jwk' }));
    assert.throws(() => crypto.sign(null, Buffer.alloc(1), derived), {
      code: 'ERR_CRYPTO_INVALID_KEY_OBJECT_TYPE',
    });
  });
}

test('the text of a public key is not taken for a private key after it has been used', () => {
  const pem = crypto
    .generateKeyPairSync('ed25519')
    .publicKey.export({ format: 'pem', type: 'spki' });
  crypto.createPublicKey(pem);
  assert.throws(() => crypto.createPrivateKey(pem), { code: 'ERR_OSSL_UNSUPPORTED' });
});

test('a PEM file with a byte order mark and CRLF is read like a clean one', () => {
  const { privateKey, publicKey } = crypto.generateKeyPairSync('ed25519');
  const saved = (key, type) =>
    Buffer.from(`\ufeff${key.export({ format: 'pem', type }).replaceAll('\n', '\r\n')}`);
  assert.ok(crypto.createPrivateKey(saved(privateKey, 'pkcs8')).equals(privateKey));
  assert.ok(crypto.createPublicKey(saved(publicKey, 'spki')).equals(publicKey));
});

test('a JWK whose halves belong to different keys is refused', () => {
  const [first, second] = [1, 2].map(() =>
    crypto.generateKeyPairSync('ec', { namedCurve: 'P-256' }).privateKey.export({ format: 'jwk' }),
  );
  assert.throws(() => crypto.createPrivateKey({ format: 'jwk', key: { ...first, d: second.d } }), {
    code: 'ERR_CRYPTO_INVALID_JWK',
  });
});

test('Ed25519 gives the signature of RFC 8032', () => {
  const key = hex('9d61b19deffd5a60ba844af492ec2cc44449c5697b326919703bac031cae7f60');
  assert.equal(
    crypto
      .sign(null, Buffer.alloc(0), { key, format: 'raw-private', asymmetricKeyType: 'ed25519' })
      .toString('hex'),
    'e5564300c360ac729086e2cc806e828a84877f1eb8e5d974d873e06522490155' +
      '5fb8821590a33bacc61e39701cf9b46bd25bf5f0595bbe24655141438e7a100b',
  );
});

test('X25519 gives the secret of RFC 7748', () => {
  const raw = (format, text) => ({ key: hex(text), format, asymmetricKeyType: 'x25519' });
  const secret = crypto.diffieHellman({
    privateKey: raw(
      'raw-private',
      '77076d0a7318a57d3c16c17251b26645df4c2f87ebc0992ab177fba51db92c2a',
    ),
    publicKey: raw(
      'raw-public',
      'de9edb7d7b7dc1b4d35b61c2ece435373f8343c85b78674dadfc7e146f882b4f',
    ),
  });
  assert.deepEqual(secret, hex('4a5d9d5ba4ce2de1728e3bf480350f25e07e21c947d19e3376f09b3c1e161742'));
});

test('two ends agree on a secret, and refuse a key outside the group', () => {
  const groups = [
    [() => crypto.getDiffieHellman('modp14'), Buffer.of(1), 'ERR_CRYPTO_INVALID_KEYLEN'],
    [
      () => crypto.createECDH('secp256k1'),
      Buffer.alloc(65, 4),
      'ERR_CRYPTO_ECDH_INVALID_PUBLIC_KEY',
    ],
  ];
  for (const [make, outsider, code] of groups) {
    const [first, second] = [make(), make()];
    const [firstKey, secondKey] = [first.generateKeys(), second.generateKeys()];
    assert.deepEqual(first.computeSecret(secondKey), second.computeSecret(firstKey));
    assert.throws(() => first.computeSecret(outsider), { code });
  }
});

test('an encapsulated key comes out again', () => {
  const { publicKey, privateKey } = crypto.generateKeyPairSync('ml-kem-768');
  const { sharedKey, ciphertext } = crypto.encapsulate(publicKey);
  assert.deepEqual(crypto.decapsulate(privateKey, ciphertext), sharedKey);
});

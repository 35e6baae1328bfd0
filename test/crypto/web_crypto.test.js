import assert from 'node:assert/strict';
import nodeCrypto from 'node:crypto';
import { test } from 'node:test';

const { subtle } = crypto;
const bytes = (text) => Buffer.from(text, 'hex');
const hex = (buffer) => Buffer.from(buffer).toString('hex');
const message = Buffer.from('döngü');

test('extendable hashes give the results of SP 800-185 and RFC 9861', async () => {
  const digest = async (name, data, rest) =>
    hex(await subtle.digest({ name, outputLength: 128, ...rest }, data));
  const customization = Buffer.from('Email Signature');
  assert.equal(
    await digest('cSHAKE128', bytes('00010203'), { customization }),
    'c1c36925b6409a04f1b504fcbca9d82b',
  );
  assert.equal(await digest('TurboSHAKE128', bytes('')), '1e415f1c5983aff2169217277d17bb53');
  assert.equal(await digest('KT128', bytes('')), '1ac2d450fc3b4205d19da7bfca1b3751');
});

test("KMAC agrees with OpenSSL's", async () => {
  const secret = nodeCrypto.randomBytes(32);
  const key = await subtle.importKey('raw-secret', secret, 'KMAC256', false, ['sign']);
  const mac = await subtle.sign(
    { name: 'KMAC256', outputLength: 512, customization: message },
    key,
    message,
  );
  assert.equal(
    hex(mac),
    nodeCrypto
      .createMac('kmac256', secret, { customization: message })
      .update(message)
      .final('hex'),
  );
});

test('an input that changes after the call does not change the result', async () => {
  for (const size of [10, 5000, 1 << 20]) {
    const data = Buffer.alloc(size, 1);
    const expected = nodeCrypto.hash('sha256', data);
    const digest = subtle.digest('SHA-256', data);
    data.fill(2);
    assert.equal(hex(await digest), expected);
  }
});

test('AES-KW gives the result of RFC 3394', async () => {
  const wrapper = await subtle.importKey(
    'raw',
    bytes('000102030405060708090a0b0c0d0e0f'),
    'AES-KW',
    false,
    ['wrapKey'],
  );
  const key = await subtle.importKey(
    'raw',
    bytes('00112233445566778899aabbccddeeff'),
    'AES-GCM',
    true,
    ['encrypt'],
  );
  assert.equal(
    hex(await subtle.wrapKey('raw', key, wrapper, 'AES-KW')),
    '1fa68b0a8112b447aef34bd8fb5a7b829d3e862371d2cfe5',
  );
});

test('the counter of AES-CTR wraps around within its length', async () => {
  const key = await subtle.generateKey({ name: 'AES-CTR', length: 128 }, false, ['encrypt']);
  const stream = async (counter, size) =>
    hex(
      await subtle.encrypt(
        { name: 'AES-CTR', counter: bytes(counter.padStart(32, 'a')), length: 4 },
        key,
        Buffer.alloc(size),
      ),
    );
  assert.equal(await stream('f', 32), (await stream('f', 16)) + (await stream('0', 16)));
  await assert.rejects(stream('0', 16 * 17), { name: 'OperationError' });
});

test('a changed ciphertext is an OperationError', async () => {
  const algorithm = { name: 'AES-GCM', length: 256, iv: Buffer.alloc(12) };
  const key = await subtle.generateKey(algorithm, false, ['encrypt', 'decrypt']);
  const sealed = new Uint8Array(await subtle.encrypt(algorithm, key, message));
  assert.equal(hex(await subtle.decrypt(algorithm, key, sealed)), hex(message));
  sealed[0] ^= 1;
  await assert.rejects(subtle.decrypt(algorithm, key, sealed), { name: 'OperationError' });
});

const RSA = { modulusLength: 1024, publicExponent: bytes('010001'), hash: 'SHA-256' };
for (const algorithm of [
  { name: 'RSASSA-PKCS1-v1_5', ...RSA },
  { name: 'RSA-PSS', saltLength: 32, ...RSA },
  { name: 'ECDSA', namedCurve: 'P-521', hash: 'SHA-512' },
  { name: 'Ed25519' },
  { name: 'ML-DSA-65' },
]) {
  test(`${algorithm.name} verifies with a key that has been exported and imported`, async () => {
    const { publicKey, privateKey } = await subtle.generateKey(algorithm, false, [
      'sign',
      'verify',
    ]);
    const signature = await subtle.sign(algorithm, privateKey, message);
    for (const format of ['jwk', 'spki']) {
      const key = await subtle.importKey(
        format,
        await subtle.exportKey(format, publicKey),
        algorithm,
        false,
        ['verify'],
      );
      assert.equal(await subtle.verify(algorithm, key, signature, message), true);
      assert.equal(await subtle.verify(algorithm, key, signature, bytes('00')), false);
    }
  });
}

test('two ends derive the same key', async () => {
  const curve = { name: 'ECDH', namedCurve: 'P-256' };
  const [first, second] = await Promise.all(
    [1, 2].map(() => subtle.generateKey(curve, false, ['deriveKey'])),
  );
  const derive = (own, peer) =>
    subtle.deriveKey(
      { name: 'ECDH', public: peer.publicKey },
      own.privateKey,
      { name: 'AES-GCM', length: 128 },
      true,
      ['encrypt'],
    );
  assert.deepEqual(await derive(first, second), await derive(second, first));
});

test('a key keeps its restrictions whatever is done to what it shows', async () => {
  const key = await subtle.generateKey({ name: 'HMAC', hash: 'SHA-256' }, false, ['verify']);
  key.usages.push('sign');
  for (const each of [key, structuredClone(key)]) {
    await assert.rejects(subtle.sign('HMAC', each, message), { name: 'InvalidAccessError' });
    await assert.rejects(subtle.exportKey('raw', each), { name: 'InvalidAccessError' });
  }
});

import assert from 'node:assert/strict';
import crypto from 'node:crypto';
import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { test } from 'node:test';

const hex = (text) => Buffer.from(text, 'hex');
const run = (cipher, data) => Buffer.concat([cipher.update(data), cipher.final()]);

function seal(name, key, iv, data, associated, authTagLength) {
  const cipher = crypto.createCipheriv(name, key, iv, { authTagLength });
  cipher.setAAD(associated, { plaintextLength: data.length });
  return Buffer.concat([run(cipher, data), cipher.getAuthTag()]);
}

function open(name, key, iv, sealed, associated, authTagLength) {
  const data = sealed.subarray(0, -authTagLength);
  const decipher = crypto.createDecipheriv(name, key, iv, { authTagLength });
  decipher.setAuthTag(sealed.subarray(-authTagLength));
  return run(decipher.setAAD(associated, { plaintextLength: data.length }), data);
}

test('AES-CBC gives the result of SP 800-38A', () => {
  const [key, iv] = [
    hex('2b7e151628aed2a6abf7158809cf4f3c'),
    hex('000102030405060708090a0b0c0d0e0f'),
  ];
  const cipher = crypto.createCipheriv('aes-128-cbc', key, iv).setAutoPadding(false);
  assert.deepEqual(
    run(cipher, hex('6bc1bee22e409f96e93d7e117393172a')),
    hex('7649abac8119b246cee98e9b12e9197d'),
  );
});

test("AES-GCM gives the result of its specification's second test case", () => {
  const zeros = (size) => Buffer.alloc(size);
  assert.deepEqual(
    seal('aes-128-gcm', zeros(16), zeros(12), zeros(16), zeros(0), 16),
    hex('0388dace60b6a392f328c2b971b2fe78ab6e47d42cec13bdf53a67b21257bddf'),
  );
});

test('AES-CCM gives the results of SP 800-38C for nonces of 7 and 12 bytes', () => {
  const from = (start, length) => Buffer.from(Array.from({ length }, (_, index) => start + index));
  const sealWith = (nonce, data, associated, tag) =>
    seal(
      'aes-128-ccm',
      from(0x40, 16),
      from(0x10, nonce),
      from(0x20, data),
      from(0, associated),
      tag,
    );
  assert.deepEqual(sealWith(7, 4, 8, 4), hex('7162015b4dac255d'));
  assert.deepEqual(
    sealWith(12, 24, 20, 8),
    hex('e3b201a9f5b71a7a9b1ceaeccd97e70b6176aad9a4428aa5484392fbc1b09951'),
  );
});

for (const name of [
  'aes-256-gcm',
  'aes-256-ccm',
  'aes-256-ocb',
  'aes-256-gcm-siv',
  'chacha20-poly1305',
]) {
  test(`${name} opens what it sealed, and nothing that was changed`, () => {
    const [key, iv, associated] = [crypto.randomBytes(32), crypto.randomBytes(12), hex('0102')];
    for (const size of [0, 1, 64, 65, 5000]) {
      const data = crypto.randomBytes(size);
      const sealed = seal(name, key, iv, data, associated, 16);
      assert.deepEqual(open(name, key, iv, sealed, associated, 16), data);
      assert.throws(() => open(name, key, iv, sealed, hex('0103'), 16));
      sealed[0] ^= 1;
      assert.throws(() => open(name, key, iv, sealed, associated, 16));
    }
  });
}

test('decryption without a tag, or with a shortened one, fails', () => {
  const make = () => crypto.createDecipheriv('aes-128-gcm', Buffer.alloc(16), Buffer.alloc(12));
  assert.throws(() => make().final());
  assert.throws(() => make().setAuthTag(Buffer.alloc(4)), { code: 'ERR_CRYPTO_INVALID_AUTH_TAG' });
});

test('a setting of one cipher does not reach the next', () => {
  const make = () => crypto.createCipheriv('aes-128-ecb', Buffer.alloc(16), null);
  assert.equal(make().setAutoPadding(false).final().length, 0);
  assert.equal(make().final().length, 16);
});

test('a character that is split between two updates survives', () => {
  const args = ['aes-128-ctr', Buffer.alloc(16), Buffer.alloc(16)];
  const sealed = run(crypto.createCipheriv(...args), 'döngü');
  const decipher = crypto.createDecipheriv(...args);
  const parts = [sealed.subarray(0, 2), sealed.subarray(2)].map((part) =>
    decipher.update(part, null, 'utf8'),
  );
  assert.equal(parts.join('') + decipher.final('utf8'), 'döngü');
});

test('ciphers are streams, and a cut input is an error', async () => {
  const args = ['aes-128-cbc', Buffer.alloc(16), Buffer.alloc(16)];
  const through = (stream, data) => buffer(Readable.from([data]).pipe(stream));
  const data = crypto.randomBytes(100_000);
  const sealed = await through(crypto.createCipheriv(...args), data);
  assert.deepEqual(await through(crypto.createDecipheriv(...args), sealed), data);
  await assert.rejects(through(crypto.createDecipheriv(...args), sealed.subarray(0, -1)), {
    code: 'ERR_OSSL_WRONG_FINAL_BLOCK_LENGTH',
  });
});

test('a GCM message is not affected by the one before it', async () => {
  const cases = [];
  for (const key of [Buffer.alloc(32, 1), Buffer.alloc(32, 2)]) {
    for (const iv of [Buffer.alloc(12, 3), Buffer.alloc(12, 4), Buffer.alloc(16, 3)]) {
      for (const tagLength of [128, 96]) {
        const how = { name: 'AES-GCM', iv, tagLength, additionalData: iv };
        const webKey = await crypto.subtle.importKey('raw', key, how, false, ['encrypt']);
        const expected = Buffer.from(await crypto.subtle.encrypt(how, webKey, Buffer.from('text')));
        cases.push({ key, iv, options: { authTagLength: tagLength / 8 }, expected });
      }
    }
  }

  for (const { key, iv, options, expected } of cases) {
    const cipher = crypto.createCipheriv('aes-256-gcm', key, iv, options).setAAD(iv);
    const parts = [cipher.update('text'), cipher.final(), cipher.getAuthTag()];
    assert.deepEqual(Buffer.concat(parts), expected);

    const open = (tag) => {
      const decipher = crypto.createDecipheriv('aes-256-gcm', key, iv, options).setAAD(iv);
      if (tag) decipher.setAuthTag(tag);
      return `${decipher.update(parts[0])}${decipher.final()}`;
    };
    assert.equal(open(parts[2]), 'text');
    assert.throws(() => open(undefined));
    assert.equal(open(parts[2]), 'text');
    assert.throws(() => open(parts[2].map((byte) => byte ^ 1)));
    assert.equal(open(parts[2]), 'text');
  }
});

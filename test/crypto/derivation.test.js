import assert from 'node:assert/strict';
import crypto from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { test } from 'node:test';
import { promisify } from 'node:util';

const pbkdf2 = promisify(crypto.pbkdf2);
const hex = (bytes) => Buffer.from(bytes).toString('hex');

/** RFC 8018, as it is written. */
function slowPbkdf2(password, salt, iterations, size, digest) {
  const mac = (data) => crypto.createHmac(digest, password).update(data).digest();
  let output = Buffer.alloc(0);
  for (let block = 1; output.length < size; block++) {
    let round = mac(Buffer.concat([Buffer.from(salt), Buffer.of(0, 0, 0, block)]));
    let sum = round;
    for (let count = 1; count < iterations; count++) {
      round = mac(round);
      sum = sum.map((byte, index) => byte ^ round[index]);
    }
    output = Buffer.concat([output, sum]);
  }
  return output.subarray(0, size);
}

test('pbkdf2 gives the result of RFC 6070', async () => {
  assert.equal(
    hex(await pbkdf2('password', 'salt', 4096, 20, 'sha1')),
    '4b007901b765489abead49d926f721d065a429c1',
  );
});

test('pbkdf2 follows its definition for every digest and size of password', () => {
  for (const digest of ['sha1', 'sha224', 'sha256', 'sha384', 'sha512']) {
    for (const length of [0, 8, 64, 65, 128, 129]) {
      const args = ['p'.repeat(length), 'salt', 1 + (length % 3), 150, digest];
      assert.deepEqual(crypto.pbkdf2Sync(...args), slowPbkdf2(...args));
    }
  }
});

test('scrypt gives the result of RFC 7914', () => {
  const key = crypto.scryptSync('password', 'NaCl', 16, { N: 1024, r: 8, p: 16 });
  assert.equal(hex(key), 'fdbabe1c9d3472007856e7190d01e9fe');
});

test('scrypt refuses a cost beyond its memory limit at once', () => {
  assert.throws(() => crypto.scrypt('a', 'b', 8, { N: 2 ** 20 }, () => {}), {
    code: 'ERR_CRYPTO_INVALID_SCRYPT_PARAMS',
  });
});

test('hkdf gives the result of RFC 5869', () => {
  const [salt, info] = ['000102030405060708090a0b0c', 'f0f1f2f3f4f5f6f7f8f9'].map((text) =>
    Buffer.from(text, 'hex'),
  );
  assert.equal(
    hex(crypto.hkdfSync('sha256', Buffer.alloc(22, 0x0b), salt, info, 42)),
    '3cb25f25faacd57a90434f64d0362f2a2d2d0a90cf1a5a4c5db02d56ecc4c5bf34007208d5b887185865',
  );
});

test('argon2id gives the result of RFC 9106', () => {
  const tag = crypto.argon2Sync('argon2id', {
    message: Buffer.alloc(32, 1),
    nonce: Buffer.alloc(16, 2),
    secret: Buffer.alloc(8, 3),
    associatedData: Buffer.alloc(12, 4),
    parallelism: 4,
    tagLength: 32,
    memory: 32,
    passes: 3,
  });
  assert.equal(hex(tag), '0d640df58d78766c08c037a34a8b53c9d01ef0452d75b65eb52520e96b01e659');
});

test('an input that is detached or shrunk during a job harms nothing', async () => {
  const expected = crypto.pbkdf2Sync(Buffer.alloc(1 << 16, 7), 'salt', 1000, 16, 'sha256');
  const fixed = new ArrayBuffer(1 << 16);
  const resizable = new ArrayBuffer(1 << 16, { maxByteLength: 1 << 16 });
  const jobs = [fixed, resizable].map((memory) =>
    pbkdf2(new Uint8Array(memory).fill(7), 'salt', 1000, 16, 'sha256'),
  );
  fixed.transfer();
  resizable.resize(0);
  assert.deepEqual(await Promise.all(jobs), [expected, expected]);
});

test('a file is read while many derivations wait for the pool', async () => {
  let unfinished = 40;
  const jobs = Array.from({ length: unfinished }, () =>
    pbkdf2('a', 'b', 100_000, 16, 'sha256').then(() => unfinished--),
  );
  await readFile(process.execPath);
  assert.ok(unfinished > 0);
  await Promise.all(jobs);
});

test('a generated prime is prime and has its size', () => {
  const prime = crypto.generatePrimeSync(128, { bigint: true, add: 12n, rem: 11n });
  assert.deepEqual([prime.toString(2).length, prime % 12n], [128, 11n]);
  assert.deepEqual(
    [prime, prime * 3n].map((number) => crypto.checkPrimeSync(number)),
    [true, false],
  );
});

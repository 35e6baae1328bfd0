import assert from 'node:assert/strict';
import crypto from 'node:crypto';
import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { test } from 'node:test';

const hex = (text) => Buffer.from(text, 'hex');

test('digests of "abc" are those of FIPS 180 and FIPS 202', () => {
  const expected = {
    sha1: 'a9993e364706816aba3e25717850c26c9cd0d89d',
    sha256: 'ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad',
    'sha3-256': '3a985da74fe225b2045c172d6bd390bd855f086e3e9d525b46bfe24511431532',
  };
  for (const [name, digest] of Object.entries(expected)) {
    assert.equal(crypto.hash(name, 'abc'), digest);
    assert.deepEqual(crypto.createHash(name).update('a').update(hex('6263')).digest(), hex(digest));
  }
});

test('hashes that are under way together do not disturb each other', () => {
  const hashes = Array.from({ length: 40 }, (_, index) =>
    crypto.createHash('sha256').update(`${index}`),
  );
  for (const [index, hash] of hashes.entries()) {
    const expected = crypto.hash('sha256', `${index}!`);
    assert.equal(hash.update('!').digest('hex'), expected);
    crypto.createHmac('md5', 'key').update('unfinished');
    assert.throws(() => hash.update('more'), { code: 'ERR_CRYPTO_HASH_FINALIZED' });
  }
});

test('a digest has a buffer of its own', () => {
  assert.equal(crypto.createHash('sha256').digest().buffer.byteLength, 32);
});

test('a copy goes on from where its hash was', () => {
  const hash = crypto.createHash('sha512').update('a');
  assert.equal(hash.copy().update('b').digest('hex'), crypto.hash('sha512', 'ab'));
  assert.equal(hash.update('c').digest('hex'), crypto.hash('sha512', 'ac'));
});

test('a hash is a stream', async () => {
  const digest = await buffer(Readable.from(['a', 'b', 'c']).pipe(crypto.createHash('sha1')));
  assert.equal(digest.toString('hex'), crypto.hash('sha1', 'abc'));
});

test('HMAC gives the results of RFC 4231, for a key longer than a block too', () => {
  assert.equal(
    crypto.createHmac('sha256', 'Jefe').update('what do ya want for nothing?').digest('hex'),
    '5bdcc146bf60754e6a042426089575c75a003f089d2739839dec58b964ec3843',
  );
  const message = 'Test Using Larger Than Block-Size Key - Hash Key First';
  assert.equal(
    crypto.createHmac('sha256', Buffer.alloc(131, 0xaa)).update(message).digest('hex'),
    '60e431591ee0b67f0d8a26aacbf5b77f8e0bc6213728c5140546040f0ee37f54',
  );
});

test("HMAC agrees with OpenSSL's MAC for every digest and around every block size", () => {
  for (const digest of ['md5', 'sha1', 'sha256', 'sha384', 'sha3-224', 'blake2b512']) {
    for (const size of [1, 63, 64, 65, 128, 129, 144, 145]) {
      const key = Buffer.alloc(size, size);
      const expected = crypto.createMac('hmac', key, { digest }).update('text').final();
      assert.deepEqual(crypto.createHmac(digest, key).update('text').digest(), expected);
    }
  }
});

test('CMAC gives the result of RFC 4493', () => {
  const mac = crypto.createMac('cmac', hex('2b7e151628aed2a6abf7158809cf4f3c'), {
    cipher: 'aes-128-cbc',
  });
  assert.equal(mac.final('hex'), 'bb1d6929e95937287fa37d129b756746');
});

test('random values are in range and never repeat', () => {
  const values = Array.from({ length: 3000 }, () => crypto.randomBytes(16).toString('hex'));
  const uuids = Array.from({ length: 3000 }, () => crypto.randomUUID());
  assert.equal(new Set([...values, ...uuids]).size, 6000);
  assert.match(uuids[0], /^[\da-f]{8}-[\da-f]{4}-4[\da-f]{3}-[89ab][\da-f]{3}-[\da-f]{12}$/);
  const rolls = new Set(Array.from({ length: 1000 }, () => crypto.randomInt(-1, 2)));
  assert.deepEqual([...rolls].sort(), [-1, 0, 1]);
});

test('randomFill keeps to the part that it is given', () => {
  const numbers = crypto.randomFillSync(new BigUint64Array(4), 1, 2);
  assert.deepEqual([...numbers].map(Boolean), [false, true, true, false]);
});

test('a hash survives the collections that unfinished hashes bring about', () => {
  const kept = crypto.createHash('sha256').update('a');
  for (let count = 0; count < 100_000; count++) crypto.createHash('sha256').update('b');
  assert.equal(kept.digest('hex'), crypto.hash('sha256', 'a'));
});

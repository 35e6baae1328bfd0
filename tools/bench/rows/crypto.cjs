// Cryptography through each of its interfaces, on small and large inputs.
'use strict';
const crypto = require('node:crypto');
const fs = require('node:fs');
const { promisify } = require('node:util');
const { inFlight, logText, repeat } = require('../harness.cjs');

const { subtle } = globalThis.crypto;
const PEM = {
  publicKeyEncoding: { type: 'spki', format: 'pem' },
  privateKeyEncoding: { type: 'pkcs8', format: 'pem' },
};
const bytes = (size) => Buffer.from(logText(size)).subarray(0, size);

module.exports = {
  'crypto/hash-one-shot': () => {
    const data = bytes(200);
    return () => repeat(300_000, () => crypto.hash('sha1', data, 'buffer')[0]);
  },
  'crypto/hash-large': () => {
    const data = bytes(1 << 20);
    return () => repeat(150, () => crypto.createHash('sha256').update(data).digest()[0]);
  },
  'crypto/uuid': () => () => repeat(1_000_000, () => crypto.randomUUID().charCodeAt(14)),
  'crypto/hkdf': () => () =>
    repeat(
      50_000,
      (i) => new Uint8Array(crypto.hkdfSync('sha256', 'key', 'salt', `use ${i}`, 32))[0],
    ),
  'crypto/aes-cbc-text': () => {
    const [key, iv] = [Buffer.alloc(32, 1), Buffer.alloc(16, 2)];
    return () =>
      repeat(40_000, (i) => {
        const cipher = crypto.createCipheriv('aes-256-cbc', key, iv);
        const sealed = cipher.update(`session:${i}:admin`, 'utf8', 'hex') + cipher.final('hex');
        const decipher = crypto.createDecipheriv('aes-256-cbc', key, iv);
        return (decipher.update(sealed, 'hex', 'utf8') + decipher.final('utf8')).length;
      });
  },
  'crypto/sign-with-pem': () => {
    const { publicKey, privateKey } = crypto.generateKeyPairSync('rsa', {
      modulusLength: 2048,
      ...PEM,
    });
    return () =>
      repeat(300, (i) => {
        const signature = crypto.createSign('sha256').update(`claims.${i}`).sign(privateKey);
        return Number(
          crypto.createVerify('sha256').update(`claims.${i}`).verify(publicKey, signature),
        );
      });
  },
  'crypto/ecdh': () => {
    const peer = crypto.createECDH('prime256v1').generateKeys();
    return () =>
      repeat(1500, () => {
        const own = crypto.createECDH('prime256v1');
        own.generateKeys();
        return own.computeSecret(peer).length;
      });
  },
  'crypto/subtle-digest': () => {
    const data = bytes(256);
    return () =>
      inFlight(40_000, 16, async () => (await subtle.digest('SHA-256', data)).byteLength);
  },
  'crypto/subtle-hmac': async () => {
    const data = bytes(256);
    return () =>
      inFlight(10_000, 16, async () => {
        const algorithm = { name: 'HMAC', hash: 'SHA-256' };
        const key = await subtle.importKey('raw', data.subarray(0, 32), algorithm, false, [
          'sign',
          'verify',
        ]);
        return Number(await subtle.verify('HMAC', key, await subtle.sign('HMAC', key, data), data));
      });
  },
  'crypto/subtle-aes-gcm': async () => {
    const [data, iv] = [bytes(1024), bytes(12)];
    const key = await subtle.importKey('raw', bytes(32), 'AES-GCM', false, ['encrypt']);
    return () =>
      inFlight(
        30_000,
        16,
        async () => (await subtle.encrypt({ name: 'AES-GCM', iv }, key, data)).byteLength,
      );
  },
  'crypto/subtle-ecdsa': async () => {
    const [data, algorithm] = [bytes(256), { name: 'ECDSA', namedCurve: 'P-256', hash: 'SHA-256' }];
    const { publicKey, privateKey } = await subtle.generateKey(algorithm, false, [
      'sign',
      'verify',
    ]);
    return () =>
      inFlight(2000, 16, async () =>
        Number(
          await subtle.verify(
            algorithm,
            publicKey,
            await subtle.sign(algorithm, privateKey, data),
            data,
          ),
        ),
      );
  },
  'crypto/random-int': () => () => repeat(3_000_000, () => crypto.randomInt(1000) < 1000),
  'crypto/scrypt': () => () => repeat(4, (i) => crypto.scryptSync('password', `salt${i}`, 32)[0]),
  'crypto/ed25519': () => () =>
    repeat(700, () => {
      const { privateKey, publicKey } = crypto.generateKeyPairSync('ed25519');
      const message = Buffer.from('message');
      return crypto.verify(null, message, publicKey, crypto.sign(null, message, privateKey));
    }),
  'crypto/chacha-open': () => {
    const [key, iv] = [Buffer.alloc(32, 1), Buffer.alloc(12, 2)];
    const cipher = crypto.createCipheriv('chacha20-poly1305', key, iv, { authTagLength: 16 });
    const sealed = Buffer.concat([cipher.update(logText(200)), cipher.final()]);
    const tag = cipher.getAuthTag();
    return () =>
      repeat(30_000, () => {
        const decipher = crypto.createDecipheriv('chacha20-poly1305', key, iv, {
          authTagLength: 16,
        });
        return Buffer.concat([decipher.setAuthTag(tag).update(sealed), decipher.final()]).length;
      });
  },
  'crypto/hash-stream': (dir) => {
    fs.writeFileSync(`${dir}/file`, logText(100_000));
    const checksum = () =>
      fs.createReadStream(`${dir}/file`).pipe(crypto.createHash('md5')).toArray();
    return () => inFlight(500, 4, async () => (await checksum())[0][0]);
  },
  'crypto/certificate': () => {
    const pem = fs.readFileSync(`${__dirname}/../../../test/tls/fixtures/server.pem`);
    return () => repeat(1000, () => new crypto.X509Certificate(pem).fingerprint256.length);
  },
  'crypto/jwk': () => {
    const { publicKey } = crypto.generateKeyPairSync('ec', { namedCurve: 'P-256' });
    const key = publicKey.export({ format: 'jwk' });
    return () =>
      repeat(
        1500,
        () => crypto.createPublicKey({ key, format: 'jwk' }).export({ format: 'jwk' }).x.length,
      );
  },
  'crypto/random-callback': () => {
    const randomBytes = promisify(crypto.randomBytes);
    return () => inFlight(20_000, 8, async () => (await randomBytes(32)).length);
  },
  'crypto/subtle-derive': () => async () => {
    const { subtle } = crypto.webcrypto;
    const key = await subtle.importKey('raw', Buffer.alloc(32), 'HKDF', false, ['deriveBits']);
    const how = { name: 'HKDF', hash: 'SHA-256', salt: Buffer.alloc(16), info: Buffer.alloc(4) };
    return inFlight(8000, 8, async () => (await subtle.deriveBits(how, key, 256)).byteLength);
  },
};

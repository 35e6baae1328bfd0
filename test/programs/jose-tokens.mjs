// Sign, verify, encrypt and decrypt tokens with WebCrypto keys and node:crypto keys.
import { generateKeyPairSync, scryptSync } from 'node:crypto';
import * as jose from 'jose';

const token = (alg) =>
  new jose.SignJWT({ role: 'admin' })
    .setProtectedHeader({ alg })
    .setSubject('ada')
    .setExpirationTime(2e9);
const at = (seconds) => ({ currentDate: new Date(seconds * 1000) });

const secret = scryptSync('test password', 'test salt', 32);
const signed = await token('HS256').sign(secret);
console.log('HS256', signed.split('.')[2]);
await jose.jwtVerify(signed, secret, at(3e9)).catch((e) => console.log(e.code));
await jose.jwtVerify(signed, new Uint8Array(32), at(1e9)).catch((e) => console.log(e.code));

for (const alg of ['RS256', 'PS384', 'ES256', 'Ed25519']) {
  const { publicKey, privateKey } = await jose.generateKeyPair(alg, { extractable: true });
  const jwt = await token(alg).sign(
    await jose.importPKCS8(await jose.exportPKCS8(privateKey), alg),
  );
  const jwk = await jose.exportJWK(publicKey);
  const { payload } = await jose.jwtVerify(jwt, jose.createLocalJWKSet({ keys: [jwk] }), at(1e9));
  console.log(alg, jwk.kty, JSON.stringify(payload));
}

const recipients = [
  ['RSA-OAEP-256', 'A256GCM', generateKeyPairSync('rsa', { modulusLength: 2048 })],
  ['ECDH-ES+A128KW', 'A128CBC-HS256', generateKeyPairSync('x25519')],
  ['PBES2-HS256+A128KW', 'A128GCM', { publicKey: secret, privateKey: secret }],
];
for (const [alg, enc, { publicKey, privateKey }] of recipients) {
  const jwe = await new jose.CompactEncrypt(new TextEncoder().encode('sealed ✓'))
    .setProtectedHeader({ alg, enc })
    .encrypt(publicKey);
  const { plaintext } = await jose.compactDecrypt(jwe, privateKey, {
    keyManagementAlgorithms: [alg],
  });
  console.log(alg, enc, new TextDecoder().decode(plaintext));
}

// Round trips through the openssl program.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import crypto from 'node:crypto';
import fs from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { makeFolder, unlessInstalled } from '../support/program.js';

const options = { skip: unlessInstalled('openssl') };
const cwd = makeFolder({ message: 'döngü' });
const openssl = (command, input) =>
  execFileSync('openssl', command.split(' '), { cwd, input, stdio: 'pipe' });
const read = (name) => fs.readFileSync(join(cwd, name));
const write = (name, content) => fs.writeFileSync(join(cwd, name), content);

test('openssl decrypts what a cipher encrypted under a derived key', options, () => {
  const salt = crypto.randomBytes(8);
  const derived = crypto.pbkdf2Sync('secret', salt, 1000, 48, 'sha256');
  const cipher = crypto.createCipheriv(
    'aes-256-cbc',
    derived.subarray(0, 32),
    derived.subarray(32),
  );
  const file = Buffer.concat([
    Buffer.from('Salted__'),
    salt,
    cipher.update('döngü'),
    cipher.final(),
  ]);
  assert.equal(`${openssl('enc -d -aes-256-cbc -pbkdf2 -iter 1000 -k secret', file)}`, 'döngü');
});

for (const [kind, settings] of [
  ['rsa', { modulusLength: 2048 }],
  ['ec', { namedCurve: 'P-256' }],
]) {
  test(`signatures of kind ${kind} pass both ways, with an encrypted key`, options, () => {
    const { publicKey, privateKey } = crypto.generateKeyPairSync(kind, {
      ...settings,
      publicKeyEncoding: { format: 'pem', type: 'spki' },
      privateKeyEncoding: {
        format: 'pem',
        type: 'pkcs8',
        cipher: 'aes-256-cbc',
        passphrase: 'open',
      },
    });
    write('private', privateKey);
    write('public', publicKey);
    const theirs = openssl('dgst -sha256 -sign private -passin pass:open message');
    assert.ok(crypto.createVerify('sha256').update('döngü').verify(publicKey, theirs));
    write(
      'signature',
      crypto.createSign('sha256').update('döngü').sign({ key: privateKey, passphrase: 'open' }),
    );
    assert.doesNotThrow(() => openssl('dgst -sha256 -verify public -signature signature message'));
  });
}

test('what openssl encrypted with RSA-OAEP is decrypted', options, () => {
  openssl('genpkey -algorithm RSA -out rsa');
  const sealed = openssl(
    'pkeyutl -encrypt -inkey rsa -pkeyopt rsa_padding_mode:oaep -pkeyopt rsa_oaep_md:sha256 -in message',
  );
  assert.equal(
    `${crypto.privateDecrypt({ key: read('rsa'), oaepHash: 'sha256' }, sealed)}`,
    'döngü',
  );
});

test('a certificate and a PKCS #12 bundle made by openssl are read', options, () => {
  openssl(
    'req -x509 -newkey ed25519 -nodes -keyout key -out certificate -subj /O=Example/CN=one.test ' +
      '-set_serial 255 -addext subjectAltName=DNS:*.two.test,IP:127.0.0.1',
  );
  const certificate = new crypto.X509Certificate(read('certificate'));
  assert.equal(certificate.subject, 'O=Example\nCN=one.test');
  assert.equal(certificate.subjectAltName, 'DNS:*.two.test, IP Address:127.0.0.1');
  assert.equal(certificate.serialNumber, 'FF');
  assert.equal(`${certificate}`, `${read('certificate')}`);
  assert.ok(
    `${openssl('x509 -in certificate -noout -fingerprint -sha256')}`.includes(
      certificate.fingerprint256,
    ),
  );
  assert.deepEqual(
    ['a.two.test', 'two.test'].map((host) => certificate.checkHost(host)),
    ['*.two.test', undefined],
  );
  assert.ok(certificate.verify(certificate.publicKey));

  const bundle = crypto.parsePKCS12(
    openssl('pkcs12 -export -in certificate -inkey key -passout pass:open'),
    { passphrase: 'open' },
  );
  assert.deepEqual(bundle.certificate.raw, certificate.raw);
  assert.ok(certificate.checkPrivateKey(bundle.privateKey));
});

import assert from 'node:assert/strict';
import { once } from 'node:events';
import fs from 'node:fs';
import net from 'node:net';
import { join } from 'node:path';
import { duplexPair } from 'node:stream';
import { test } from 'node:test';
import tls from 'node:tls';
import { HOST, listen, mixedChunks, readAll, readText } from '../net/support.js';
import { runDevir } from '../support/program.js';
import { seededRandom } from '../support/random.js';

const pathOf = (name) => join(import.meta.dirname, 'fixtures', `${name}.pem`);
const identity = (name) => ({
  cert: fs.readFileSync(pathOf(name)),
  key: fs.readFileSync(pathOf(`${name}_key`)),
});
const ca = fs.readFileSync(pathOf('authority'));

const echo = (socket) => socket.pipe(socket);
const createServer = (options, listener = echo) =>
  tls.createServer({ ...identity('server'), ...options }, listener);
const dial = (port, options) => tls.connect({ host: HOST, port, ca, ...options });
const failureOf = async (socket) => (await once(socket.resume(), 'error'))[0].code;

const TRANSPORTS = {
  TCP: async (t, server) => dial(await listen(t, server)),
  'TLS 1.2': async (t, server) => dial(await listen(t, server), { maxVersion: 'TLSv1.2' }),
  'a socket that is connecting': async (t, server) =>
    dial(0, { socket: net.connect(await listen(t, server), HOST) }),
  'a pair of streams': (_t, server) => {
    const [near, far] = duplexPair();
    server.emit('connection', far);
    return dial(0, { socket: near });
  },
  'another TLS connection': async (t, server) => {
    const outer = createServer({}, (socket) => server.emit('connection', socket));
    return dial(0, { socket: dial(await listen(t, outer)) });
  },
};

for (const [name, connect] of Object.entries(TRANSPORTS)) {
  test(`chunks of any size come back whole over ${name}`, async (t) => {
    const socket = await connect(t, createServer());
    const chunks = mixedChunks(seededRandom(2), 200);
    for (const chunk of chunks) socket.write(chunk);
    const received = await readAll(socket.end());
    assert.ok(received.equals(Buffer.concat(chunks.map((chunk) => Buffer.from(chunk)))));
    assert.equal(socket.authorized, true);
  });
}

for (const [problem, options, code] of [
  ['an unknown authority', { ca: undefined }, 'UNABLE_TO_VERIFY_LEAF_SIGNATURE'],
  ['another name', { servername: 'other.test' }, 'ERR_TLS_CERT_ALTNAME_INVALID'],
]) {
  test(`a server with ${problem} is refused, and is sent nothing`, async (t) => {
    const server = createServer({ maxVersion: 'TLSv1.2' });
    const socket = dial(await listen(t, server), options).end('secret');
    const heard = once(server, 'secureConnection').then(([peer]) => readText(peer));
    assert.equal(await failureOf(socket), code);
    assert.equal(await heard, '');
  });
}

for (const variable of ['NODE_EXTRA_CA_CERTS', 'SSL_CERT_FILE']) {
  test(`${variable} names authorities to trust`, async (t) => {
    const port = await listen(t, createServer());
    const script = `tls.connect(${port}, '${HOST}').end('hi').pipe(process.stdout)`;
    const { stdout } = await runDevir(['-e', script], { env: { [variable]: pathOf('authority') } });
    assert.equal(stdout, 'hi');
  });
}

test('a change to the authorities counts for the next connection', async (t) => {
  const port = await listen(t, createServer());
  const list = [Buffer.from(ca)];
  assert.equal(await readText(dial(port, { ca: list }).end('hi')), 'hi');
  list[0].fill(' ');
  assert.equal(await failureOf(dial(port, { ca: list })), 'UNABLE_TO_VERIFY_LEAF_SIGNATURE');
});

test('the name chooses the certificate, and the server the protocol', async (t) => {
  const SNICallback = (_name, done) =>
    setImmediate(done, null, tls.createSecureContext(identity('other')));
  const port = await listen(t, createServer({ SNICallback, ALPNProtocols: ['h2', 'http/1.1'] }));
  const socket = dial(port, { servername: 'other.test', ALPNProtocols: ['http/1.1', 'h2'] });
  await once(socket, 'secureConnect');
  const { subject, issuerCertificate } = socket.getPeerCertificate(true);
  assert.deepEqual(
    [subject.CN, issuerCertificate.subject.CN, socket.alpnProtocol],
    ['other.test', 'Test authority', 'h2'],
  );
  socket.destroy();
});

test('a server can require a certificate of its clients', async (t) => {
  const greet = (socket) => socket.end(socket.getPeerCertificate().subject.CN);
  const port = await listen(t, createServer({ ca, requestCert: true }, greet));
  assert.equal(await readText(dial(port, identity('client'))), 'client');
  assert.equal(await failureOf(dial(port)), 'ERR_SSL_TLSV13_ALERT_CERTIFICATE_REQUIRED');
});

test('a resumed session vouches for no other name and for no client', async (t) => {
  const report = (socket) => socket.end(`${socket.isSessionReused()} ${socket.authorized}`);
  const port = await listen(
    t,
    createServer({ requestCert: true, rejectUnauthorized: false }, report),
  );
  const [session] = await once(dial(port).resume(), 'session');
  assert.equal(await readText(dial(port, { session })), 'true false');
  assert.equal(
    await failureOf(dial(port, { session, servername: 'other.test' })),
    'ERR_TLS_CERT_ALTNAME_INVALID',
  );
});

for (const [behaviour, act, code] of [
  ['speaks plain HTTP', (socket) => socket.write('GET / HTTP/1.1\r\n\r\n'), 'ERR_SSL_HTTP_REQUEST'],
  ['hangs up', (socket) => socket.end(), 'ECONNRESET'],
  ['says nothing', () => {}, 'ERR_TLS_HANDSHAKE_TIMEOUT'],
]) {
  test(`a client that ${behaviour} is reported and dropped`, async (t) => {
    const server = createServer(code.endsWith('TIMEOUT') ? { handshakeTimeout: 5 } : {});
    const socket = net.connect(await listen(t, server), HOST).resume();
    act(socket);
    const [[error]] = await Promise.all([once(server, 'tlsClientError'), once(socket, 'close')]);
    assert.equal(error.code, code);
  });
}

test('a write that waits for a renegotiation goes out once the socket reads again', async (t) => {
  const onread = { buffer: Buffer.alloc(1), callback() {} };
  const socket = dial(
    await listen(
      t,
      createServer({}, (peer) => peer.on('error', () => {}).resume()),
    ),
    { maxVersion: 'TLSv1.2', onread },
  );
  await once(socket, 'secureConnect');
  await new Promise(setImmediate);
  socket.pause().renegotiate({});
  const written = new Promise((resolve) => socket.write('b', resolve));
  for (let turn = 0; turn < 3; turn++) await new Promise(setImmediate);
  socket.resume();
  assert.ifError(await written);
  socket.destroy();
});

test('a client that never reads holds the writer back', async (t) => {
  const server = createServer({}, () => {});
  const client = dial(await listen(t, server)).on('error', () => {});
  const [peer] = await once(server, 'secureConnection');
  peer.write(Buffer.alloc(64 << 20));
  await once(peer.setTimeout(20), 'timeout');
  assert.equal(peer.writableLength, 64 << 20);
  assert.ok(client.readableLength < 1 << 20);
  peer.destroy();
  client.destroy();
});

test("a bad handshake closes a server's hand-made socket, and nothing more", async () => {
  const [near, far] = duplexPair();
  const socket = new tls.TLSSocket(far, { isServer: true, ...identity('server') });
  const codes = [];
  socket.on('_tlsError', (error) => codes.push(error.code));
  near.write('*'.repeat(99));
  await new Promise((resolve) => socket.on('close', resolve));
  assert.deepEqual(codes, ['ERR_SSL_WRONG_VERSION_NUMBER']);
});

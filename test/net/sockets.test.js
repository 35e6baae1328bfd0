import assert from 'node:assert/strict';
import { AsyncLocalStorage } from 'node:async_hooks';
import { once } from 'node:events';
import net from 'node:net';
import { join } from 'node:path';
import { test } from 'node:test';
import { getSystemErrorName } from 'node:util';
import { makeFolder } from '../support/program.js';
import { seededRandom } from '../support/random.js';
import { HOST, listen, mixedChunks, readAll, readText } from './support.js';

const echoServer = () => net.createServer((socket) => socket.pipe(socket));

test('chunks of any size and kind come back whole and in order', async (t) => {
  const socket = net.connect(await listen(t, echoServer()), HOST);
  const chunks = mixedChunks(seededRandom(1), 300);
  const expected = Buffer.concat(chunks.map((chunk) => Buffer.from(chunk)));
  for (const chunk of chunks) socket.write(chunk);
  assert.equal(socket.bytesWritten, expected.length);
  assert.ok((await readAll(socket.end())).equals(expected));
  assert.equal(socket.bytesRead, expected.length);
});

test('a buffer that is detached while it waits is still sent', async (t) => {
  const socket = net.connect(await listen(t, echoServer()), HOST);
  await once(socket, 'connect');
  const bytes = new Uint8Array(32 << 20).fill(7);
  socket.end(bytes);
  bytes.buffer.transfer(0);
  assert.ok((await readAll(socket)).equals(Buffer.alloc(32 << 20, 7)));
});

test('a half-open server answers after the client has finished', async (t) => {
  const server = net.createServer({ allowHalfOpen: true }, async (socket) => {
    socket.end((await readText(socket)).toUpperCase());
  });
  assert.equal(await readText(net.connect(await listen(t, server), HOST).end('hi')), 'HI');
});

for (const [kind, path] of [
  ['in a folder', join(makeFolder(), 'é .sock')],
  ['with an abstract name', `\0devir-test-${process.pid}`],
]) {
  test(`a Unix socket ${kind} carries data`, async (t) => {
    const server = echoServer().listen(path);
    t.after(() => server.close());
    assert.equal(server.address(), path);
    assert.equal(await readText(net.connect(path).end('hi')), 'hi');
  });
}

test('the next address is tried when one refuses, and all errors are reported', async (t) => {
  const port = await listen(t, echoServer());
  const dial = (...addresses) => {
    const found = addresses.map((address) => ({ address, family: 4 }));
    return net.connect({ host: 'a.test', port, lookup: (_host, _how, done) => done(null, found) });
  };
  const socket = dial('127.0.0.2', HOST);
  assert.equal(await readText(socket.end('hi')), 'hi');
  assert.deepEqual(socket.autoSelectFamilyAttemptedAddresses, [
    `127.0.0.2:${port}`,
    `${HOST}:${port}`,
  ]);

  const [error] = await once(dial('127.0.0.2', '127.0.0.3'), 'error');
  assert.equal(error.code, 'ECONNREFUSED');
  assert.deepEqual(
    error.errors.map(({ address }) => address),
    ['127.0.0.2', '127.0.0.3'],
  );
});

test('a port that is taken is an error, unless both servers ask to share it', async (t) => {
  const port = await listen(t, net.createServer());
  const [error] = await once(net.createServer().listen(port, HOST), 'error');
  assert.partialDeepStrictEqual({ ...error }, { code: 'EADDRINUSE', address: HOST, port });

  const first = net.createServer().listen({ port: 0, host: HOST, reusePort: true });
  await once(first, 'listening');
  const second = net.createServer().listen({ ...first.address(), host: HOST, reusePort: true });
  await once(second, 'listening');
  assert.deepEqual(second.address(), first.address());
  first.close();
  second.close();
});

test('an idle socket times out, stays open, and times out again after more traffic', async (t) => {
  const socket = net.connect(await listen(t, echoServer()), HOST);
  await once(socket, 'connect');
  await once(socket.setTimeout(5), 'timeout');
  socket.write('hi');
  await once(socket, 'timeout');
  assert.equal(await readText(socket.end()), 'hi');
});

test('a write that had to wait calls back in its own async context', async (t) => {
  const socket = net.connect(
    await listen(
      t,
      net.createServer((peer) => peer.resume()),
    ),
    HOST,
  );
  await once(socket, 'connect');
  const storage = new AsyncLocalStorage();
  const store = await new Promise((resolve) => {
    storage.run('mine', () =>
      socket.write(Buffer.alloc(32 << 20), () => resolve(storage.getStore())),
    );
  });
  socket.end();
  assert.equal(store, 'mine');
});

test('a block list matches addresses in either notation, and stops a connection', async () => {
  const blockList = new net.BlockList();
  blockList.addSubnet('127.0.0.0', 8);
  blockList.addRange('::10', '::20', 'ipv6');
  assert.ok(blockList.check('::ffff:127.1.2.3', 'ipv6'));
  assert.ok(blockList.check('0::1f', 'ipv6'));
  assert.ok(!blockList.check('128.0.0.0'));
  const [error] = await once(net.connect({ host: HOST, port: 1, blockList }), 'error');
  assert.equal(error.code, 'ERR_IP_BLOCKED');
});

test('a listening socket cannot be made to block the loop', async (t) => {
  const server = net.createServer().listen(0, HOST);
  t.after(() => server.close());
  await once(server, 'listening');
  assert.equal(getSystemErrorName(server._handle.setBlocking(true)), 'EINVAL');
});

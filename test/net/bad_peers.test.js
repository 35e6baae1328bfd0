import assert from 'node:assert/strict';
import { once } from 'node:events';
import fs from 'node:fs';
import net from 'node:net';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { test } from 'node:test';
import { startCommand } from '../support/program.js';
import { HOST, listen, readText } from './support.js';

const closed = (socket) => new Promise((resolve) => socket.once('close', resolve));

test('peers that reset cost their own connections, and leave no descriptor', async (t) => {
  const server = net.createServer();
  const port = await listen(t, server);
  const countDescriptors = () => fs.readdirSync('/proc/self/fd').length;
  const before = countDescriptors();
  for (let round = 0; round < 100; round++) {
    const client = net.connect(port, HOST);
    const [[peer]] = await Promise.all([once(server, 'connection'), once(client, 'connect')]);
    client.resetAndDestroy();
    const [error] = await once(peer, 'error');
    assert.equal(error.code, 'ECONNRESET');
    await closed(peer);
  }
  assert.equal(countDescriptors(), before);
});

test('a client that never reads holds the source back until it leaves', async (t) => {
  const server = net.createServer();
  const client = net.connect(await listen(t, server), HOST).pause();
  const [peer] = await once(server, 'connection');
  const chunk = Buffer.alloc(65_536);
  const source = new Readable({ read: () => source.push(chunk) });
  const piping = pipeline(source, peer);
  await once(peer.setTimeout(20), 'timeout');
  assert.ok(peer.writableLength <= 2 * chunk.length);
  client.destroy();
  await assert.rejects(piping, { code: /^(ECONNRESET|EPIPE)$/ });
});

test('a socket that is not read buffers a bounded amount', async (t) => {
  const server = net.createServer();
  const client = net.connect(await listen(t, server), HOST).on('error', () => {});
  client.write(Buffer.alloc(64 << 20));
  const [peer] = await once(server, 'connection');
  await once(peer.setTimeout(20), 'timeout');
  assert.ok(peer.readableLength < 1 << 20);
  peer.destroy();
  await closed(client);
});

test('a server that is out of descriptors turns clients away, and recovers', async (t) => {
  const script = `
    const server = require('net').createServer((socket) => socket.on('error', () => {}).resume().write('hi'));
    server.listen(0, '${HOST}', () => console.log(server.address().port));`;
  const { child } = startCommand('sh', [
    '-c',
    'ulimit -n 40; exec "$0" -e "$1"',
    process.execPath,
    script,
  ]);
  t.after(() => child.kill());
  const port = Number((await once(child.stdout, 'data'))[0]);

  const clients = Array.from({ length: 100 }, () => net.connect(port, HOST).on('error', () => {}));
  const isServed = (client) =>
    new Promise((resolve) =>
      client.on('data', () => resolve(true)).on('close', () => resolve(false)),
    );
  const outcomes = await Promise.all(clients.map(isServed));
  assert.deepEqual(new Set(outcomes), new Set([true, false]));

  await Promise.all(
    clients.filter((client) => !client.destroyed).map((client) => closed(client.end())),
  );
  assert.equal(await readText(net.connect(port, HOST).end()), 'hi');
});

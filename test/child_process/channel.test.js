import assert from 'node:assert/strict';
import { fork } from 'node:child_process';
import { on, once } from 'node:events';
import net from 'node:net';
import { join } from 'node:path';
import { test } from 'node:test';
import { HOST, listen, readText } from '../net/support.js';
import { makeFolder } from '../support/program.js';

function forkScript(t, script, options) {
  const child = fork(join(makeFolder({ 'child.cjs': script }), 'child.cjs'), options);
  t.after(() => child.kill());
  return child;
}

const ECHO = "process.on('message', (message) => process.send(message))";

for (const serialization of ['json', 'advanced']) {
  test(`${serialization} messages of any size arrive in order`, async (t) => {
    const child = forkScript(t, ECHO, { serialization });
    const messages = Array.from({ length: 200 }, (_, id) => ({
      id,
      text: 'é\n😀'.repeat(id % 20 ? id : 100_000),
    }));
    for (const message of messages) child.send(message);
    for await (const [message] of on(child, 'message')) {
      assert.deepEqual(message, messages.shift());
      if (messages.length === 0) break;
    }
  });
}

test('a child that takes back its interest in the channel ends by itself', async (t) => {
  const child = forkScript(t, "process.on('message', () => {}).channel.unrefCounted()");
  assert.deepEqual(await once(child, 'close'), [0, null]);
});

test('what was sent before a disconnect arrives, and later sends fail', async (t) => {
  const child = forkScript(
    t,
    "process.on('message', (text) => { process.exitCode = text.length / 1e6; })",
  );
  child.send('x'.repeat(7e6));
  child.disconnect();
  const error = await new Promise((resolve) => child.send('late', resolve));
  assert.equal(error.code, 'ERR_IPC_CHANNEL_CLOSED');
  assert.deepEqual(await once(child, 'close'), [7, null]);
});

test('each connection arrives with its own message, and counts until it closes', async (t) => {
  const child = forkScript(
    t,
    "process.on('message', (port, socket) => socket.resume().end(String(port)))",
  );
  const server = net.createServer({ pauseOnConnect: true }, (socket) =>
    child.send(socket.remotePort, socket),
  );
  const port = await listen(t, server);
  const ask = async () => {
    const client = net.connect(port, HOST);
    await once(client, 'connect');
    const { localPort } = client;
    assert.equal(Number(await readText(client)), localPort);
  };
  await Promise.all(Array.from({ length: 50 }, ask));
  await once(server.close(), 'close');
});

test('a child serves on a server that it is sent', async (t) => {
  const script = `process.on('message', (_, server) => {
    server.on('connection', (socket) => socket.end('child'));
    process.send('ready');
  })`;
  const child = forkScript(t, script);
  const server = net.createServer();
  const port = await listen(t, server);
  child.send('take', server, () => server.close());
  await once(child, 'message');
  assert.equal(await readText(net.connect(port, HOST)), 'child');
});

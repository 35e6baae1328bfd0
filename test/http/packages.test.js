// What widely used packages expect of the HTTP client beyond its documented interface.

import assert from 'node:assert/strict';
import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import https from 'node:https';
import { join } from 'node:path';
import { PassThrough } from 'node:stream';
import { text } from 'node:stream/consumers';
import { test } from 'node:test';
import tls from 'node:tls';
import { listen, startHttp, startRaw } from './support.js';

const CHUNKED =
  'HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\nConnection: close\r\n\r\n1\r\na\r\n';

const pem = (name) => fs.readFileSync(join(import.meta.dirname, '../tls/fixtures', `${name}.pem`));

async function hasReaderAtClose(t, reply) {
  const request = http.get((await startRaw(t, reply)).url);
  const [response] = await once(request, 'response');
  const { socket } = request;
  return new Promise((resolve) =>
    response.resume().on('close', () => resolve(socket.listenerCount('data') > 0)),
  );
}

test("the socket has a 'data' listener at the close only of a response that was cut short", async (t) => {
  assert.equal(await hasReaderAtClose(t, `${CHUNKED}0\r\n\r\n`), false);
  assert.equal(await hasReaderAtClose(t, CHUNKED), true);
});

test("an http.Agent can borrow https.Agent's way to connect", async (t) => {
  const identity = { cert: pem('server'), key: pem('server_key') };
  const server = https.createServer(identity, (_, response) => response.end('secure'));
  const { port } = await listen(t, server);
  const { createConnection, getName } = https.Agent.prototype;
  const agent = Object.assign(new http.Agent(), { protocol: 'https:', createConnection, getName });
  const request = https.get({ host: '127.0.0.1', port, agent, ca: pem('authority') });
  assert.equal(await text((await once(request, 'response'))[0]), 'secure');
});

test('a head that waits for its socket can be rewritten', async (t) => {
  const { url } = await startHttp(t, (request, response) => response.end(request.url));
  const request = http.get(`${url}old`);
  request.outputData[0].data = request.outputData[0].data.replace('/old', '/new');
  assert.equal(await text((await once(request, 'response'))[0]), '/new');
});

test('the handle of a TLS socket names the stream below it', () => {
  const stream = new PassThrough();
  const socket = new tls.TLSSocket(stream);
  assert.equal(socket._handle._parentWrap, stream);
  socket.destroy();
});

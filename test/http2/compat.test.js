import assert from 'node:assert/strict';
import { once } from 'node:events';
import fs from 'node:fs';
import http2 from 'node:http2';
import net from 'node:net';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { test } from 'node:test';
import { makeFolder, startCommand, unlessInstalled } from '../support/program.js';
import { answerOf, connectTo } from './support.js';

const serve = (t, handler) => connectTo(t, http2.createServer(handler));

test('a handler reads a request and writes a response as with HTTP/1', async (t) => {
  const { client } = await serve(t, async (request, response) => {
    response.setHeader('Seen', `${request.method} ${request.url}`);
    response.writeHead(201).write(await text(request));
    response.addTrailers({ total: 1 });
    response.end('!');
  });
  const { headers, body, trailers } = await answerOf(
    client.request({ ':method': 'PUT', ':path': '/a' }).end('body'),
  );
  assert.deepEqual(
    [headers[':status'], headers.seen, `${body}`, trailers.total],
    [201, 'PUT /a', 'body!', '1'],
  );
});

test('the response to HEAD has no body, and still finishes', async (t) => {
  const finished = Promise.withResolvers();
  const { client } = await serve(t, (_request, response) => response.end('body', finished.resolve));
  assert.equal(await text(client.request({ ':method': 'HEAD' })), '');
  await finished.promise;
});

test('an upload that nothing reads is stopped once it is answered', async (t) => {
  const { client } = await serve(t, (_request, response) => response.writeHead(413).end());
  const request = client.request({ ':method': 'POST' });
  request.write(Buffer.alloc(1_000_000));
  assert.equal((await answerOf(request)).headers[':status'], 413);
});

test('a client that does not speak HTTP/2 is an error of its session alone', async (t) => {
  const server = http2.createServer((_request, response) => response.end('fine'));
  const { client } = await connectTo(t, server);
  const socket = net.connect(server.address().port, '127.0.0.1').on('error', () => {});
  socket.resume().end('GET / HTTP/1.1\r\nHost: one.test\r\n\r\n');
  const [error] = await once(server, 'sessionError');
  assert.equal(error.code, 'ERR_HTTP2_ERROR');
  assert.equal(await text(client.request()), 'fine');
});

const skip = unlessInstalled('curl') || unlessInstalled('openssl');

test('curl reaches a secure server by HTTP/2 and by HTTP/1.1', { skip }, async (t) => {
  const cwd = makeFolder();
  const command =
    'req -x509 -newkey ed25519 -nodes -keyout key -out cert -subj /CN=one.test -addext subjectAltName=IP:127.0.0.1';
  await startCommand('openssl', command.split(' '), { cwd }).ended;
  const [key, cert] = ['key', 'cert'].map((name) => fs.readFileSync(join(cwd, name)));
  const server = http2.createSecureServer({ key, cert, allowHTTP1: true }, (request, response) =>
    response.end(request.httpVersion),
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');
  t.after(() => server.close());

  const url = `https://127.0.0.1:${server.address().port}/`;
  for (const [flag, version] of [
    ['--http2', '2.0'],
    ['--http1.1', '1.1'],
  ]) {
    const { stdout } = await startCommand(
      'curl',
      ['-s', '--noproxy', '*', '--cacert', 'cert', flag, url],
      { cwd },
    ).ended;
    assert.equal(stdout, version);
  }
});

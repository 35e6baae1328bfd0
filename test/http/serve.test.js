import assert from 'node:assert/strict';
import { once } from 'node:events';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { serve } from 'devir:http';
import { CLOSE, connect, exchange, get, startHttp, startServe, statusesIn } from './support.js';

const bodyOf = (reply) => reply.slice(reply.indexOf('\r\n\r\n') + 4);

test('a handler sees the method, URL, headers, body and client', async (t) => {
  const { url } = startServe(t, async (request, { remoteAddress }) =>
    Response.json([
      request.method,
      request.url,
      request.headers.get('X-A'),
      await request.text(),
      remoteAddress,
    ]),
  );
  const response = await fetch(`${url}p?q`, { method: 'PUT', headers: { 'x-a': 'b' }, body: 'é' });
  assert.deepEqual(await response.json(), ['PUT', `${url}p?q`, 'b', 'é', '127.0.0.1']);
});

test('the URL is normal, and the Host header cannot change its path', async (t) => {
  const { port } = startServe(t, (request) => new Response(request.url));
  assert.equal(bodyOf(await exchange(port, get('/a/../%2e%2e/b"', CLOSE))), 'http://test/b%22');
  assert.equal(bodyOf(await exchange(port, get('//other/x', CLOSE))), 'http://test//other/x');
  assert.deepEqual(
    statusesIn(await exchange(port, 'GET / HTTP/1.1\r\nHost: a/admin?\r\n\r\n')),
    [400],
  );
});

test('every kind of body arrives whole', async (t) => {
  const large = 'é'.repeat(1 << 20);
  const bodies = [
    () => large,
    () => Buffer.from(large),
    () => new Blob([large]),
    () => new Blob([large]).stream(),
  ];
  const { url } = startServe(t, (request) => new Response(bodies[request.url.at(-1)]()));
  for (const index of bodies.keys()) assert.ok((await (await fetch(url + index)).text()) === large);
});

test('a request body can be streamed back as it arrives', async (t) => {
  const { url } = startServe(t, (request) => new Response(request.body));
  const body = Buffer.alloc(16 << 20, 'devir');
  assert.ok(body.equals(await (await fetch(url, { method: 'POST', body })).bytes()));
});

test('an unread body does not block the next request', async (t) => {
  const { port } = startServe(t, () => new Response('ok'));
  const post = `POST / HTTP/1.1\r\nHost: test\r\nContent-Length: ${2 << 20}\r\n\r\n${'a'.repeat(2 << 20)}`;
  assert.deepEqual(statusesIn(await exchange(port, post + get('/', CLOSE))), [200, 200]);
});

test('the server frames a response whatever its headers claim', async (t) => {
  const headers = { 'content-length': '1', 'transfer-encoding': 'chunked' };
  const { port } = startServe(t, () => new Response('four', { headers }));
  assert.match(
    await exchange(port, get('/', CLOSE)),
    /^(?!.*chunked).*content-length: 4\r\n\r\nfour$/s,
  );
  assert.match(
    await exchange(port, get('/', CLOSE).replace('GET', 'HEAD')),
    /content-length: 4\r\n\r\n$/,
  );
});

test('pipelined requests are answered in order by slow and quick handlers', async (t) => {
  const { port } = startServe(t, ({ url }) => {
    const response = new Response(null, { status: Number(url.slice(-3)) });
    return response.status % 2
      ? response
      : new Promise((resolve) => setImmediate(resolve, response));
  });
  const reply = await exchange(port, get('/200') + get('/201') + get('/202') + get('/203', CLOSE));
  assert.deepEqual(statusesIn(reply), [200, 201, 202, 203]);
});

test('the response of a fetch can be passed on', async (t) => {
  const origin = await startHttp(t, (_, response) =>
    response.setHeader('content-encoding', 'gzip').end(gzipSync('packed')),
  );
  const { url } = startServe(t, () => fetch(origin.url));
  assert.equal(await (await fetch(url)).text(), 'packed');
});

test('a failing handler gives 500, or what onError returns', async (t) => {
  const report = t.mock.method(console, 'error', () => {});
  for (const handler of [() => assert.fail(), async () => assert.fail(), () => 'no response']) {
    assert.equal((await fetch(startServe(t, handler).url)).status, 500);
    const onError = () => new Response(null, { status: 503 });
    assert.equal((await fetch(startServe(t, handler, { onError }).url)).status, 503);
  }
  assert.equal(report.mock.callCount(), 3);
});

test('a client that leaves aborts the signal and cancels the stream', async (t) => {
  const [aborted, cancelled] = [Promise.withResolvers(), Promise.withResolvers()];
  const { port } = startServe(t, (request) => {
    request.signal.onabort = aborted.resolve;
    return new Response(new ReadableStream({ cancel: cancelled.resolve }));
  });
  const socket = await connect(port);
  socket.write(get('/'));
  await once(socket, 'data');
  socket.destroy();
  assert.equal((await aborted.promise).type, 'abort');
  assert.equal((await cancelled.promise).code, 'ECONNRESET');
});

test('close lets requests finish, and then refuses connections', async (t) => {
  const [arrived, answer] = [Promise.withResolvers(), Promise.withResolvers()];
  const server = startServe(t, () => {
    arrived.resolve();
    return answer.promise;
  });
  const idle = (await connect(server.port)).resume();
  const reply = exchange(server.port, get('/'));
  await arrived.promise;
  const closed = server.close();
  await once(idle, 'close');
  answer.resolve(new Response('late'));
  await closed;
  assert.equal(bodyOf(await reply), 'late');
  await assert.rejects(connect(server.port), { code: 'ECONNREFUSED' });
});

test('a port that is taken throws at once', (t) => {
  const { port } = startServe(t, () => {});
  assert.throws(() => serve({ hostname: '127.0.0.1', port, fetch() {} }), { code: 'EADDRINUSE' });
});

import assert from 'node:assert/strict';
import { AsyncLocalStorage } from 'node:async_hooks';
import { once } from 'node:events';
import http from 'node:http';
import { buffer, text } from 'node:stream/consumers';
import { test } from 'node:test';
import { startHttp, startRaw } from './support.js';

const responseTo = async (request) => (await once(request, 'response'))[0];

test('an agent queues requests for its one socket, each in its own async context', async (t) => {
  const { url, sockets } = await startHttp(t, (_, response) => response.end());
  const agent = new http.Agent({ keepAlive: true, maxSockets: 1 });
  const storage = new AsyncLocalStorage();
  const ask = () =>
    new Promise((resolve) =>
      http.get(url, { agent }, (response) =>
        response.resume().on('end', () => resolve(storage.getStore())),
      ),
    );
  assert.deepEqual(await Promise.all([1, 2, 3].map((id) => storage.run(id, ask))), [1, 2, 3]);
  assert.equal(sockets.size, 1);
});

test('large bodies and trailers travel in both directions', async (t) => {
  const { url } = await startHttp(t, (request, response) => {
    request.on('end', () => response.addTrailers(request.trailers)).pipe(response);
  });
  const body = Buffer.alloc(8 << 20, 'devir');
  const request = http.request(url, { method: 'PUT' });
  request.write(body);
  request.addTrailers({ sum: 'abc' });
  const response = await responseTo(request.end());
  assert.ok(body.equals(await buffer(response)));
  assert.deepEqual(response.trailers, { sum: 'abc' });
});

test('a body waits for 100 Continue', async (t) => {
  const { url } = await startHttp(t, (request, response) => request.pipe(response));
  const request = http.request(url, { method: 'POST', headers: { expect: '100-continue' } });
  request.on('continue', () => request.end('body'));
  assert.equal(await text(await responseTo(request)), 'body');
});

test('a body without a length ends with the connection', async (t) => {
  const { url } = await startRaw(t, 'HTTP/1.0 200 OK\r\n\r\nall of it');
  assert.equal(await text(await responseTo(http.get(url))), 'all of it');
});

test('a body that is cut short is an error', async (t) => {
  const { url } = await startRaw(t, 'HTTP/1.1 200 OK\r\nContent-Length: 9\r\n\r\npart');
  await assert.rejects(text(await responseTo(http.get(url))), { code: 'ECONNRESET' });
});

test('a response with ambiguous framing is an error', async (t) => {
  const { url } = await startRaw(
    t,
    'HTTP/1.1 200 OK\r\nContent-Length: 1\r\nContent-Length: 2\r\n\r\nab',
  );
  await assert.rejects(responseTo(http.get(url)), { code: 'HPE_UNEXPECTED_CONTENT_LENGTH' });
});

test('a line break cannot get into the request line', () => {
  assert.throws(() => http.get({ path: '/a\r\nb' }), { code: 'ERR_UNESCAPED_CHARACTERS' });
  assert.throws(() => http.get({ method: 'GET /\r\n' }), { code: 'ERR_INVALID_HTTP_TOKEN' });
});

test('an agent goes through the proxy of its environment, but for exempt hosts', async (t) => {
  const proxy = await startHttp(t, (request, response) => response.end(`proxy ${request.url}`));
  const { url } = await startHttp(t, (_, response) => response.end('direct'));
  const ask = async (proxyEnv) =>
    text(await responseTo(http.get(url, { agent: new http.Agent({ proxyEnv }) })));
  assert.equal(await ask({ HTTP_PROXY: proxy.url }), `proxy ${url}`);
  assert.equal(await ask({ HTTP_PROXY: proxy.url, NO_PROXY: '127.0.0.1' }), 'direct');
});

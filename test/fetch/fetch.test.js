import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { test } from 'node:test';
import zlib from 'node:zlib';
import { startHttp, startRaw } from '../http/support.js';

async function echo(request, response) {
  const { searchParams } = new URL(request.url, 'http://test');
  if (searchParams.has('to'))
    response.writeHead(Number(searchParams.get('status')), { location: searchParams.get('to') });
  response.end(
    JSON.stringify({ method: request.method, headers: request.headers, body: await text(request) }),
  );
}

test('requests in turn share one connection', async (t) => {
  const { url, sockets } = await startHttp(t, echo);
  for (const method of ['GET', 'PUT', 'POST'])
    await (await fetch(`${url}?status=307&to=/`, { method })).text();
  assert.equal(sockets.size, 1);
});

test('a stream is sent in chunks', async (t) => {
  const { url } = await startHttp(t, echo);
  const body = ReadableStream.from(['a', 'b'].map((part) => Buffer.from(part)));
  const seen = await (await fetch(url, { method: 'POST', body, duplex: 'half' })).json();
  assert.deepEqual([seen.body, seen.headers['transfer-encoding']], ['ab', 'chunked']);
});

test('a redirect keeps or drops the body by its status', async (t) => {
  const { url } = await startHttp(t, echo);
  for (const [status, method, body] of [
    [301, 'GET', ''],
    [303, 'GET', ''],
    [307, 'POST', 'a'],
    [308, 'POST', 'a'],
  ]) {
    const response = await fetch(`${url}?status=${status}&to=/end`, { method: 'POST', body: 'a' });
    const seen = await response.json();
    assert.deepEqual(
      [response.url, response.redirected, seen.method, seen.body],
      [`${url}end`, true, method, body],
    );
  }
});

test('credentials do not follow a redirect to another origin', async (t) => {
  const [first, second] = [await startHttp(t, echo), await startHttp(t, echo)];
  const response = await fetch(`${first.url}?status=302&to=${second.url}`, {
    headers: { authorization: 'a', cookie: 'b', c: 'd' },
  });
  const { authorization, cookie, c } = (await response.json()).headers;
  assert.deepEqual([authorization, cookie, c], [undefined, undefined, 'd']);
});

test('redirects can be shown or refused, and a loop ends', async (t) => {
  const { url } = await startHttp(t, (_, response) =>
    response.writeHead(302, { location: '/' }).end(),
  );
  assert.equal((await fetch(url, { redirect: 'manual' })).status, 302);
  await assert.rejects(fetch(url, { redirect: 'error' }), TypeError);
  await assert.rejects(fetch(url), TypeError);
});

test('bodies are decompressed', async (t) => {
  const plain = 'devir '.repeat(200_000);
  const twice = (data) => zlib.deflateSync(zlib.gzipSync(data));
  const quickBrotli = (data) =>
    zlib.brotliCompressSync(data, { params: { [zlib.constants.BROTLI_PARAM_QUALITY]: 1 } });
  const cases = [
    ['gzip', zlib.gzipSync],
    ['deflate', zlib.deflateSync],
    ['deflate', zlib.deflateRawSync],
    ['br', quickBrotli],
    ['zstd', zlib.zstdCompressSync],
    ['gzip, deflate', twice],
  ];
  for (const [coding, compress] of cases) {
    const { url } = await startHttp(t, (_, response) =>
      response.setHeader('content-encoding', coding).end(compress(plain)),
    );
    assert.ok((await (await fetch(url)).text()) === plain, coding);
  }
});

test('abort rejects with its reason before the head and during the body', async (t) => {
  const { server, url } = await startHttp(t);
  for (const sendsHead of [false, true]) {
    const controller = new AbortController();
    const pending = fetch(url, { signal: controller.signal });
    const [, response] = await once(server, 'request');
    if (sendsHead) response.write('start');
    const outcome = sendsHead ? (await pending).text() : pending;
    controller.abort(new RangeError());
    await Promise.all([assert.rejects(outcome, RangeError), once(response, 'close')]);
  }
});

test('cancelling a body closes its connection', async (t) => {
  const { server, url } = await startHttp(t, (_, response) => response.write('start'));
  const [[, served], response] = await Promise.all([once(server, 'request'), fetch(url)]);
  await Promise.all([response.body.cancel(), once(served, 'close')]);
  assert.equal(served.writableFinished, false);
});

test('only an idempotent request is repeated when a pooled connection turns out closed', async (t) => {
  const used = new WeakSet();
  const { url } = await startHttp(t, ({ socket }, response) =>
    used.has(socket) ? socket.destroy() : used.add(socket) && response.end('ok'),
  );
  for (let round = 0; round < 2; round++) assert.equal(await (await fetch(url)).text(), 'ok');
  await assert.rejects(fetch(url, { method: 'POST' }), TypeError);
});

test('broken responses fail with their cause', async (t) => {
  const causeOf = async (reply) =>
    fetch((await startRaw(t, reply)).url)
      .then((response) => response.text())
      .catch((error) => error.cause.code);
  assert.equal(await causeOf('nonsense'), 'HPE_INVALID_CONSTANT');
  assert.equal(await causeOf(''), 'UND_ERR_SOCKET');
  assert.equal(await causeOf('HTTP/1.1 200 OK\r\nContent-Length: 9\r\n\r\npart'), 'UND_ERR_SOCKET');
  assert.equal(
    await causeOf('HTTP/1.1 200 OK\r\nContent-Encoding: gzip\r\n\r\nnot gzip'),
    'Z_DATA_ERROR',
  );
  assert.equal(await causeOf(`HTTP/1.1 200 OK\r\nA: ${'a'.repeat(17_000)}`), 'HPE_HEADER_OVERFLOW');
});

test('integrity is checked', async (t) => {
  const { url } = await startHttp(t, (_, response) => response.end('a'));
  const integrityOf = (content) =>
    `sha256-${createHash('sha256').update(content).digest('base64')}`;
  assert.equal(await (await fetch(url, { integrity: integrityOf('a') })).text(), 'a');
  await assert.rejects(fetch(url, { integrity: integrityOf('b') }), TypeError);
});

test('data and blob URLs need no network', async () => {
  assert.equal(await (await fetch('data:text/plain;base64,w6k=')).text(), 'é');
  assert.equal(await (await fetch('data:,%C3%A9')).text(), 'é');
  assert.equal(await (await fetch(URL.createObjectURL(new Blob(['é'])))).text(), 'é');
});

test('abort spoils a body that has arrived and is unread', async (t) => {
  const controller = new AbortController();
  const response = await fetch((await startHttp(t, echo)).url, { signal: controller.signal });
  controller.abort();
  await assert.rejects(response.json(), { name: 'AbortError' });
});

import assert from 'node:assert/strict';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import http2 from 'node:http2';
import { join } from 'node:path';
import { duplexPair } from 'node:stream';
import { buffer, text } from 'node:stream/consumers';
import { test } from 'node:test';
import { promisify } from 'node:util';
import { makeFolder } from '../support/program.js';
import { answerOf, connectTo, serveStreams } from './support.js';

const { NGHTTP2_CANCEL, NGHTTP2_ENHANCE_YOUR_CALM, NGHTTP2_INTERNAL_ERROR, PADDING_STRATEGY_MAX } =
  http2.constants;
const POST = { ':method': 'POST' };
const echo = (stream) => stream.pipe(stream);
const roundTrip = (client) => promisify(client.ping).call(client);
const closed = (stream) =>
  new Promise((resolve) => stream.on('error', () => {}).on('close', resolve));

test('many streams of every size carry their own bytes on one session', async (t) => {
  for (const paddingStrategy of [0, PADDING_STRATEGY_MAX]) {
    const { client } = await serveStreams(t, echo, { paddingStrategy });
    const sizes = [1, 1024, 2049, 16384, 16385, 65536, 3_000_000];
    const bodies = sizes.map((size) => randomBytes(size));
    const answers = await Promise.all(
      bodies.map((body) => answerOf(client.request(POST).end(body))),
    );
    assert.ok(answers.every(({ body }, index) => body.equals(bodies[index])));
  }
});

test('repeated fields are joined as HTTP says, and sensitive ones stay marked', async (t) => {
  const { client } = await serveStreams(t, (stream, headers) => {
    const { cookie, accept } = headers;
    stream.respond({ 'set-cookie': ['a=1', 'b=2'] });
    stream.end(JSON.stringify([cookie, accept, headers[http2.sensitiveHeaders].includes('token')]));
  });
  const sent = {
    cookie: ['a=1', 'b=2'],
    Accept: ['x', 'y'],
    token: 't',
    [http2.sensitiveHeaders]: ['token'],
  };
  const { headers, body } = await answerOf(client.request(sent));
  assert.deepEqual(JSON.parse(body), ['a=1; b=2', 'x, y', true]);
  assert.deepEqual(headers['set-cookie'], ['a=1', 'b=2']);
});

test("a header's value cannot add another header", async (t) => {
  const { client } = await serveStreams(t, (stream, headers) => stream.end(String(headers.admin)));
  for (const note of ['x\0admin\0yes', 'x\u0100admin\u0100yes', 'x\r\nadmin: yes']) {
    assert.equal(await text(client.request({ note })), 'undefined');
  }
});

test('trailers follow the body', async (t) => {
  const { client } = await serveStreams(t, (stream) => {
    stream.respond({}, { waitForTrailers: true });
    stream.on('wantTrailers', () => stream.sendTrailers({ status: 'done' })).end('body');
  });
  const { trailers, body } = await answerOf(client.request());
  assert.deepEqual([`${body}`, trailers.status], ['body', 'done']);
});

test('a stream that is not read holds back its sender, and no other stream', async (t) => {
  const { client } = await serveStreams(t, (stream, headers) =>
    stream.end(Buffer.alloc(Number(headers.size))),
  );
  const slow = client.request({ size: 5_000_000 });
  assert.equal((await buffer(client.request({ size: 1_000_000 }))).length, 1_000_000);
  assert.ok(slow.readableLength <= 65535);
  assert.equal((await buffer(slow)).length, 5_000_000);
});

test('a stream that fails is reset, and its session goes on', async (t) => {
  const { client } = await serveStreams(t, (stream, headers) => {
    if (headers.fail) stream.on('error', () => {}).destroy(new Error('broken'));
    else stream.end('fine');
  });
  const failing = client.request({ fail: 1 });
  await assert.rejects(text(failing), { code: 'ERR_HTTP2_STREAM_ERROR' });
  assert.equal(failing.rstCode, NGHTTP2_INTERNAL_ERROR);
  assert.equal(await text(client.request()), 'fine');
});

test('an aborted request is cancelled on the server', async (t) => {
  const server = http2.createServer();
  const { client } = await connectTo(t, server);
  const controller = new AbortController();
  const request = client.request(POST, { signal: controller.signal });
  const [stream] = await once(server, 'stream');
  controller.abort();
  await Promise.all([
    assert.rejects(once(request, 'close'), { code: 'ABORT_ERR' }),
    once(stream, 'close'),
  ]);
  assert.deepEqual([stream.aborted, stream.rstCode], [true, NGHTTP2_CANCEL]);
});

test('too many fields are refused', async (t) => {
  const { client } = await serveStreams(t, assert.fail);
  const request = client.request({ many: Array(200).fill('x') });
  await closed(request);
  assert.equal(request.rstCode, NGHTTP2_ENHANCE_YOUR_CALM);
});

test('a pushed stream arrives beside its parent', async (t) => {
  const { client } = await serveStreams(t, (stream) => {
    stream.pushStream({ ':path': '/style' }, (_error, pushed) => pushed.end('style'));
    stream.end('page');
  });
  const page = text(client.request());
  const [pushed, headers] = await once(client, 'stream');
  assert.deepEqual([headers[':path'], await text(pushed), await page], ['/style', 'style', 'page']);
});

test('a part of a file is sent with its length', async (t) => {
  const content = randomBytes(500_000);
  const path = join(makeFolder({ file: content }), 'file');
  const { client } = await serveStreams(t, (stream) =>
    stream.respondWithFile(path, {}, { offset: 10 }),
  );
  const { headers, body } = await answerOf(client.request());
  assert.equal(headers['content-length'], '499990');
  assert.ok(body.equals(content.subarray(10)));
});

test('a closing server finishes the streams that it has', async (t) => {
  const server = http2.createServer();
  const { client } = await connectTo(t, server);
  const request = client.request();
  const [stream] = await once(server, 'stream');
  const stopped = promisify(server.close).call(server);
  await once(client, 'goaway');
  stream.end(Buffer.alloc(1_000_000));
  assert.equal((await buffer(request)).length, 1_000_000);
  await stopped;
});

test('settings reach the peer', async (t) => {
  const { client } = await serveStreams(t, echo, { settings: { maxConcurrentStreams: 3 } });
  await once(client, 'connect');
  await roundTrip(client);
  assert.equal(client.remoteSettings.maxConcurrentStreams, 3);
});

test('a session runs over any duplex stream', async () => {
  const [near, far] = duplexPair();
  http2.performServerHandshake(far).on('stream', echo);
  const client = http2.connect('http://unused.test', { createConnection: () => near });
  assert.equal(await text(client.request(POST).end('döngü')), 'döngü');
  client.destroy();
});

import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { describe, test } from 'node:test';
import { setImmediate as nextTurn } from 'node:timers/promises';
import {
  CLOSE,
  connect,
  exchange,
  get,
  mutate,
  readToClose,
  seededRandom,
  startHttp,
  startServe,
  statusesIn,
} from './support.js';

const POST = 'POST / HTTP/1.1\r\nHost: test\r\n';
const CHUNKED = `${POST}Transfer-Encoding: chunked\r\n\r\n`;

const REFUSALS = [
  [
    'both a length and chunks',
    400,
    `${POST}Content-Length: 5\r\nTransfer-Encoding: chunked\r\n\r\n0\r\n\r\n`,
  ],
  ['two lengths', 400, `${POST}Content-Length: 1\r\nContent-Length: 2\r\n\r\nab`],
  ['a signed length', 400, `${POST}Content-Length: +1\r\n\r\na`],
  ['a bare CR', 400, get('/', 'A: b\rC: d\r\n')],
  ['a bare LF', 400, get('/', 'A: b\nC: d\r\n')],
  ['a folded header', 400, get('/', 'A: b\r\n c\r\n')],
  ['a space before a colon', 400, get('/', 'A : b\r\n')],
  ['a chunk size that is no number', 400, `${CHUNKED}zz\r\n`],
  ['a chunk size that overflows', 400, `${CHUNKED}${'f'.repeat(17)}\r\n`],
  ['a chunk longer than its size', 400, `${CHUNKED}1\r\nab\r\n0\r\n\r\n`],
  ['no host', 400, 'GET / HTTP/1.1\r\n\r\n'],
  ['oversize headers', 431, get('/', `A: ${'a'.repeat(17_000)}\r\n`)],
  ['an oversize target', 431, get(`/${'a'.repeat(17_000)}`)],
  ['oversize chunk extensions', 413, `${CHUNKED}1;${'a'.repeat(17_000)}\r\n`],
];

/** Each starts a server that reads the body and then answers with what `answer` returns. */
const SERVERS = {
  'node:http': (t, answer, options) =>
    startHttp(
      t,
      (request, response) => request.resume().on('end', () => response.end(answer(request.url))),
      {
        ...options,
        connectionsCheckingInterval: 10,
      },
    ),
  serve: (t, answer, options) =>
    startServe(
      t,
      async (request) => {
        await request.bytes();
        return new Response(answer(new URL(request.url).pathname));
      },
      options,
    ),
};

for (const [name, start] of Object.entries(SERVERS)) {
  describe(name, () => {
    for (const [fault, status, request] of REFUSALS) {
      test(`a request with ${fault} gets ${status} and a close`, async (t) => {
        const { port } = await start(t, () => 'ok');
        assert.deepEqual(statusesIn(await exchange(port, request + get('/smuggled'))), [status]);
      });
    }

    test('headers that never end time out', async (t) => {
      const { port } = await start(t, () => 'ok', { headersTimeout: 20 });
      assert.deepEqual(statusesIn(await exchange(port, 'GET / HTTP/1.1\r\nHo')), [408]);
    });

    test('an idle connection is closed', async (t) => {
      const { port } = await start(t, () => 'ok', {
        keepAliveTimeout: 10,
        keepAliveTimeoutBuffer: 0,
      });
      assert.deepEqual(statusesIn(await exchange(port, get('/'))), [200]);
    });

    test('resets at any point leave the server working', async (t) => {
      const { port } = await start(t, () => 'x'.repeat(100_000));
      const request = `${CHUNKED}3\r\nabc\r\n0\r\n\r\n${get('/')}`;
      for (let length = 0; length <= request.length; length += 3) {
        const socket = await connect(port);
        socket.write(request.slice(0, length));
        await nextTurn();
        socket.resetAndDestroy();
      }
      assert.deepEqual(statusesIn(await exchange(port, get('/', CLOSE))), [200]);
    });

    test('a client that does not read is served no further until it does', async (t) => {
      const [count, body] = [200, Buffer.alloc(512 * 1024)];
      let served = 0;
      const { port } = await start(t, (path) => (path === '/big' && ++served ? body : ''));
      const socket = await connect(port);
      socket.pause().write(get('/big').repeat(count - 1) + get('/big', CLOSE));
      for (let round = 0; round < 20; round++) await exchange(port, get('/', CLOSE));
      assert.ok(served < count / 2, `${served} responses were made`);
      await once(socket.resume(), 'close');
      assert.equal(served, count);
    });

    test('a request means the same wherever it is split', async (t) => {
      const { port } = await start(t, (path) => path);
      const socket = (await connect(port)).setNoDelay(true);
      const reply = readToClose(socket);
      for (const character of `${CHUNKED}3;a=b\r\nabc\r\n0\r\nT: v\r\n\r\n${get('/second', CLOSE)}`) {
        socket.write(character);
        await nextTurn();
      }
      assert.deepEqual(statusesIn(await reply), [200, 200]);
      assert.ok((await reply).endsWith('/second'));
    });

    test('mutated requests never stop the server', async (t) => {
      const { port } = await start(t, () => 'ok');
      const random = seededRandom(1);
      const sound = Buffer.from(
        `${CHUNKED}3\r\nabc\r\n0\r\nT: v\r\n\r\n${get('/a?b', 'Cookie: c\r\n')}`,
      );
      for (let round = 0; round < 300; round++)
        await readToClose((await connect(port)).end(mutate(random, sound)));
      assert.deepEqual(statusesIn(await exchange(port, get('/', CLOSE))), [200]);
    });
  });
}

test('a server that runs out of descriptors serves again once it has some', async (t) => {
  const program = `http.createServer((q, r) => r.end('ok')).listen(0, '127.0.0.1', function () {
    console.log(this.address().port) })`;
  const child = spawn('sh', ['-c', 'ulimit -n 64; exec "$0" -e "$1"', process.execPath, program]);
  t.after(() => child.kill());
  const complaints = text(child.stderr);
  const port = Number((await once(child.stdout, 'data'))[0]);
  const sockets = await Promise.all(Array.from({ length: 100 }, () => connect(port)));
  await Promise.all(sockets.map((socket) => socket.destroyed || readToClose(socket.end())));
  assert.deepEqual(statusesIn(await exchange(port, get('/', CLOSE))), [200]);
  child.kill();
  assert.equal(await complaints, '');
});

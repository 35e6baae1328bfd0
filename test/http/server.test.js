import assert from 'node:assert/strict';
import { AsyncLocalStorage } from 'node:async_hooks';
import { once } from 'node:events';
import http from 'node:http';
import { duplexPair } from 'node:stream';
import { text } from 'node:stream/consumers';
import { test } from 'node:test';
import { CLOSE, connect, exchange, get, readToClose, startHttp, statusesIn } from './support.js';

const bodiesIn = (reply) => reply.split(/HTTP\/1\.1.*?\r\n\r\n/s).slice(1);

test('repeated headers are joined, listed or dropped by their names', async (t) => {
  const { server, port } = await startHttp(t, (_, response) => response.end());
  const lines = [
    'X-A: 1',
    'x-a:  2 ',
    'Cookie: a',
    'Cookie: b',
    'Set-Cookie: c',
    'Age: 1',
    'Age: 2',
    'Empty:',
  ];
  const [[request]] = await Promise.all([
    once(server, 'request'),
    exchange(port, get('/', `${lines.join('\r\n')}\r\n${CLOSE}`)),
  ]);
  const expected = {
    host: 'test',
    'x-a': '1, 2',
    cookie: 'a; b',
    'set-cookie': ['c'],
    age: '1',
    empty: '',
    connection: 'close',
  };
  assert.deepEqual(request.headers, expected);
  assert.deepEqual(request.headersDistinct.age, ['1', '2']);
  assert.deepEqual(request.rawHeaders.slice(2, 6), ['X-A', '1', 'x-a', '2']);
});

test('pipelined responses keep the order of their requests', async (t) => {
  const responses = [];
  const { port } = await startHttp(t, (_, response) => {
    if (responses.push(response) === 3)
      for (const each of responses.toReversed()) each.end(each.req.url);
  });
  assert.deepEqual(bodiesIn(await exchange(port, get('/1') + get('/2') + get('/3', CLOSE))), [
    '/1',
    '/2',
    '/3',
  ]);
});

test('what a handler writes to the socket stays in order with a batch of responses', async (t) => {
  const { port } = await startHttp(t, (request, response) => {
    if (request.url === '/raw') request.socket.end('raw');
    else response.end('a');
  });
  assert.deepEqual(bodiesIn(await exchange(port, get('/') + get('/') + get('/raw'))), [
    'a',
    'araw',
  ]);
});

test('a response is not lost when the socket is destroyed right after it', async (t) => {
  const { port } = await startHttp(t, (request, response) => {
    response.end('kept');
    request.socket.destroy();
  });
  assert.deepEqual(bodiesIn(await exchange(port, get('/') + get('/'))), ['kept']);
});

test('a line break cannot get into the head', () => {
  const response = new http.ServerResponse({ method: 'GET' });
  for (const value of ['a\r\nb: c', 'a\nb', 'a\u010d\u010ab', ['ok', 'a\rb']]) {
    assert.throws(() => response.setHeader('x', value), { code: 'ERR_INVALID_CHAR' });
    assert.throws(() => response.writeHead(200, { x: value }), { code: 'ERR_INVALID_CHAR' });
    assert.throws(() => response.addTrailers({ x: value }), { code: 'ERR_INVALID_CHAR' });
  }
  assert.throws(() => response.writeHead(200, 'a\r\nb'), { code: 'ERR_INVALID_CHAR' });
  assert.throws(() => response.setHeader('a\r\nb', 'c'), { code: 'ERR_INVALID_HTTP_TOKEN' });
  const cookies = ['a'];
  response.setHeader('set-cookie', cookies);
  cookies.push('b\r\nc: d');
  assert.throws(() => response.end(), { code: 'ERR_INVALID_CHAR' });
});

test('heads are Latin-1 and bodies UTF-8, whichever way they are written', async (t) => {
  const { port } = await startHttp(t, (request, response) => {
    response.setHeader('x', 'é').setHeader('content-length', 2);
    if (request.url === '/write') response.write('é');
    response.end(request.url === '/write' ? '' : 'é');
  });
  for (const path of ['/end', '/write'])
    assert.match(await exchange(port, get(path, CLOSE)), /x: \xe9\r\n.*\xc3\xa9$/s);
});

test('a request that is never read still ends and closes for its listeners', async (t) => {
  const events = [];
  const { promise, resolve } = Promise.withResolvers();
  const { port } = await startHttp(t, (request, response) => {
    request.on('end', () => events.push('end')).on('close', resolve);
    response
      .on('finish', () => events.push('finish'))
      .on('close', () => events.push('close'))
      .end();
  });
  await Promise.all([promise, exchange(port, get('/', CLOSE))]);
  assert.deepEqual(events, ['finish', 'close', 'end']);
});

test('an upgrade hands over the socket with the bytes after the head', async (t) => {
  const { server, port } = await startHttp(t);
  server.on('upgrade', (_, socket, head) => {
    socket.write(head);
    socket.pipe(socket);
  });
  const socket = await connect(port);
  const reply = readToClose(socket);
  socket.write(`${get('/', 'Connection: Upgrade\r\nUpgrade: echo\r\n')}early`);
  await once(socket, 'data');
  socket.end(' late');
  assert.equal(await reply, 'early late');
});

test('close waits for a response that is under way', async (t) => {
  const { server, port } = await startHttp(t);
  const reply = exchange(port, get('/', CLOSE));
  const [, response] = await once(server, 'request');
  const closed = once(server.close(), 'close');
  response.end('done');
  await closed;
  assert.deepEqual(statusesIn(await reply), [200]);
});

test('a server and a client work over any duplex', async () => {
  const [near, far] = duplexPair();
  http.createServer((request, response) => request.pipe(response)).emit('connection', far);
  const [response] = await once(
    http.request({ method: 'POST', createConnection: () => near }).end('echo'),
    'response',
  );
  assert.equal(await text(response), 'echo');
});

test('a client that ends its side is at fault only in the middle of a request', async (t) => {
  const { server, port } = await startHttp(t, (_, response) => response.end());
  const codes = [];
  server.on('clientError', (error, socket) => socket.destroy(void codes.push(error.code)));
  for (const sent of ['', get('/'), get('/') + get('/'), `${get('/')}GET /`]) {
    await readToClose((await connect(port)).end(sent));
  }
  assert.deepEqual(codes, ['HPE_INVALID_EOF_STATE']);
});

test('handlers run in the async context in which the server began to listen', async (t) => {
  const storage = new AsyncLocalStorage();
  const { port } = await storage.run('outer', startHttp, t, (_, response) => {
    response.end(storage.getStore());
    storage.enterWith('leaked');
  });
  assert.deepEqual(bodiesIn(await exchange(port, get('/') + get('/', CLOSE))), ['outer', 'outer']);
});

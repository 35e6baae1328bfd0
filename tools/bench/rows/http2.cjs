// HTTP/2 clients, each with its server in the same process.
'use strict';
const http2 = require('node:http2');
const { inFlight } = require('../harness.cjs');

const JSON_TYPE = { 'content-type': 'application/json' };

/** Sends `count` requests, `width` at a time on one session, and sums the sizes of the answers. */
function row(count, width, makeServer, body) {
  return async () => {
    const server = makeServer();
    await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
    const session = http2.connect(`http://127.0.0.1:${server.address().port}`);
    const ask = (i) =>
      new Promise((resolve) => {
        const headers = { ':method': body ? 'POST' : 'GET', ':path': `/items/${i}`, accept: '*/*' };
        let size = 0;
        const stream = session.request(headers).on('end', () => resolve(size));
        stream.on('data', (chunk) => {
          size += chunk.length;
        });
        if (body) stream.end(body);
      });
    return async () => {
      const sum = await inFlight(count, width, ask);
      session.close();
      server.close();
      return sum;
    };
  };
}

const answering = (body) => () =>
  http2.createServer().on('stream', (stream) => {
    stream.respond(JSON_TYPE);
    stream.end(body);
  });

const compatible = (handler) => () => http2.createServer(handler);

module.exports = {
  'http2/streams': row(20_000, 32, answering('{"ok":true}')),
  'http2/one-at-a-time': row(8000, 1, answering('{"ok":true}')),
  'http2/compat': row(
    15_000,
    32,
    compatible((request, response) => response.writeHead(200, JSON_TYPE).end(request.url)),
  ),
  'http2/echo': row(
    8000,
    32,
    compatible((request, response) => request.pipe(response)),
    Buffer.alloc(2048, 'x'),
  ),
  'http2/download': row(200, 4, answering(Buffer.alloc(1 << 20, 'x'))),
};

// HTTP clients, each with its server in the same process.
'use strict';
const http = require('node:http');

/** Runs `count` calls of `ask(url)`, 16 at a time, against a server that runs `answer`. */
function row(count, answer, ask) {
  return async () => {
    const server = http.createServer(answer);
    await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
    const url = `http://127.0.0.1:${server.address().port}/`;
    return async () => {
      let [started, sum] = [0, 0];
      const worker = async () => {
        while (started++ < count) {
          const size = await ask(url);
          sum += size;
        }
      };
      await Promise.all(Array.from({ length: 16 }, worker));
      server.close();
      server.closeAllConnections();
      return sum;
    };
  };
}

function sizeByGet(url) {
  return new Promise((resolve) => {
    let size = 0;
    const count = (chunk) => {
      size += chunk.length;
    };
    http.get(url, (response) => response.on('data', count).on('end', () => resolve(size)));
  });
}

const megabyte = Buffer.alloc(1 << 20, 'devir');
const echo = (request, response) => request.pipe(response);
const json = JSON.stringify({ items: Array.from({ length: 100 }, (_, id) => ({ id })) });

const packedJson = require('node:zlib').gzipSync(json);

module.exports = {
  'client/get': row(8000, (_, response) => response.end('{"n":1}'), sizeByGet),
  'client/download': row(400, (_, response) => response.end(megabyte), sizeByGet),
  'fetch/post': row(4000, echo, async (url) => {
    const response = await fetch(url, {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: json,
    });
    return (await response.json()).items.length;
  }),
  'fetch/download': row(
    400,
    (_, response) => response.end(megabyte),
    async (url) => (await (await fetch(url)).arrayBuffer()).byteLength,
  ),
  'client/chunked': row(
    1500,
    (_, response) => {
      for (let i = 0; i < 30; i++) response.write(`data: event ${i}\n\n`);
      response.end();
    },
    sizeByGet,
  ),
  'fetch/redirect': row(
    1500,
    (request, response) => {
      if (request.url === '/') response.writeHead(302, { location: '/moved' });
      response.end('done');
    },
    async (url) => (await (await fetch(url)).text()).length,
  ),
  'client/upload': row(
    1500,
    (request, response) => request.resume().on('end', () => response.end('ok')),
    (url) =>
      new Promise((resolve) => {
        const onResponse = (response) => response.resume().on('end', () => resolve(1));
        http.request(url, { method: 'PUT' }, onResponse).end(megabyte.subarray(0, 50_000));
      }),
  ),
  'client/no-keep-alive': row(
    1500,
    (_, response) => response.writeHead(200, { connection: 'close' }).end('ok'),
    sizeByGet,
  ),
  'fetch/gzip': row(
    2000,
    (_, response) => response.writeHead(200, { 'content-encoding': 'gzip' }).end(packedJson),
    async (url) => (await (await fetch(url)).json()).items.length,
  ),
};

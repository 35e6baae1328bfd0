'use strict';
const { once } = require('node:events');
const fs = require('node:fs');
const net = require('node:net');
const tls = require('node:tls');
const { inFlight, repeat } = require('../harness.cjs');

const HOST = '127.0.0.1';
const pem = (name) => fs.readFileSync(`${__dirname}/../../../test/tls/fixtures/${name}.pem`);

const plain = {
  serve: (onConnection) => net.createServer({ noDelay: true }, onConnection),
  dial: (port) => net.connect({ port, host: HOST, noDelay: true }),
};
const secure = {
  serve: (onConnection) =>
    tls.createServer({ key: pem('server_key'), cert: pem('server'), noDelay: true }, onConnection),
  dial(port) {
    this.ca ??= pem('authority');
    return tls.connect({ port, host: HOST, ca: this.ca }).setNoDelay();
  },
};

/** A row in which `count` clients, `width` at a time, each run `talk` against a server. */
const row = (kind, count, width, onConnection, talk) => async () => {
  const server = kind.serve(onConnection).listen(0, HOST);
  await once(server, 'listening');
  const { port } = server.address();
  return () => inFlight(count, width, () => talk(kind.dial(port))).finally(() => server.close());
};

const countBytes = (socket) =>
  new Promise((resolve, reject) => {
    let bytes = 0;
    socket.on('error', reject).on('close', () => resolve(bytes));
    socket.on('data', (chunk) => {
      bytes += chunk.length;
    });
  });

/** Writes `chunk` many times, minding back-pressure. */
const pour = (chunk, times) => async (socket) => {
  for (let i = 0; i < times; i++) if (!socket.write(chunk)) await once(socket, 'drain');
  socket.end();
};

function pingPong(socket) {
  let rounds = 0;
  socket.on('data', () => (++rounds < 1000 ? socket.write('ping') : socket.end())).write('ping');
  return countBytes(socket);
}

const greet = (socket) => socket.end('hello');
const block = Buffer.alloc(256 * 1024, 1);
const line = 'a short line of a protocol\n';

module.exports = {
  'net/connect': row(plain, 3000, 16, greet, countBytes),
  'net/download': row(plain, 4, 4, pour(block, 400), countBytes),
  'net/small-writes': row(plain, 4, 4, pour(line, 15_000), countBytes),
  'tls/handshake': row(secure, 200, 8, greet, countBytes),
  'tls/echo': row(secure, 16, 16, (socket) => socket.pipe(socket), pingPong),
  'tls/download': row(secure, 4, 4, pour(block, 200), countBytes),
  'tls/small-writes': row(secure, 4, 4, pour(line, 100_000), countBytes),
  'net/addresses': () => {
    const blocked = new net.BlockList();
    blocked.addSubnet('10.0.0.0', 8);
    const addressOf = (i) => `${8 + (i & 3)}.1.2.${i & 255}`;
    return () => repeat(100_000, (i) => net.isIP(addressOf(i)) + blocked.check(addressOf(i)));
  },
  'net/unix-socket': async (dir) => {
    const server = net.createServer((socket) => socket.pipe(socket)).listen(`${dir}/socket`);
    await once(server, 'listening');
    return () =>
      inFlight(16, 16, () => pingPong(net.connect(`${dir}/socket`))).finally(() => server.close());
  },
};

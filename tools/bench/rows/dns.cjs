'use strict';
const dgram = require('node:dgram');
const dns = require('node:dns');
const { once } = require('node:events');
const { inFlight } = require('../harness.cjs');

async function boundSocket() {
  const socket = dgram.createSocket('udp4').bind(0, '127.0.0.1');
  await once(socket, 'listening');
  return socket;
}

/** Answers every question with one address. */
function reply(query) {
  const questionEnd = query.indexOf(0, 12) + 5;
  const record = Buffer.from([0xc0, 12, 0, 1, 0, 1, 0, 0, 0, 60, 0, 4, 192, 0, 2, 1]);
  const packet = Buffer.concat([query.subarray(0, questionEnd), record]);
  packet.set([0x81, 0x80, 0, 1, 0, 1, 0, 0, 0, 0], 2);
  return packet;
}

module.exports = {
  'dns/resolve': async () => {
    const server = await boundSocket();
    server.on('message', (query, from) => server.send(reply(query), from.port, from.address));
    const resolver = new dns.promises.Resolver();
    resolver.setServers([`127.0.0.1:${server.address().port}`]);
    const ask = async (i) => (await resolver.resolve4(`host${i}.test`)).length;
    return () => inFlight(8000, 16, ask).finally(() => server.close());
  },
  'dgram/ping-pong': async () => {
    const [client, server] = [await boundSocket(), await boundSocket()];
    const { port } = server.address();
    server.on('message', (message, from) => server.send(message, from.port, from.address));
    return () =>
      new Promise((resolve) => {
        let received = 0;
        client.on('message', (message) => {
          if (++received < 20_000) return client.send(message, port, '127.0.0.1');
          client.close();
          server.close(() => resolve(received));
        });
        for (let i = 0; i < 16; i++) client.send(Buffer.alloc(200), port, '127.0.0.1');
      });
  },
};

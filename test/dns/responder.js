// A DNS server on loopback whose replies a test writes itself.

import dgram from 'node:dgram';
import { once } from 'node:events';
import net from 'node:net';

export const ADDRESS_RECORD = Buffer.from([0xc0, 12, 0, 1, 0, 1, 0, 0, 0, 60, 0, 4, 192, 0, 2, 7]);

/** `count` is what the header claims, whatever `records` holds. */
export function replyTo(query, { rcode = 0, truncated = false, count = 0, records = [] } = {}) {
  const reply = Buffer.concat([query.subarray(0, query.indexOf(0, 12) + 5), ...records]);
  reply.set([truncated ? 0x83 : 0x81, 0x80 | rcode, 0, 1, 0, count, 0, 0, 0, 0], 2);
  return reply;
}

/** `answer(query, transport)` returns the reply, or nothing to stay silent. */
export async function startResponder(answer = () => undefined) {
  const tcp = net.createServer((socket) => {
    socket.once('data', (framed) => {
      const reply = answer(framed.subarray(2), 'tcp');
      socket.end(Buffer.concat([Buffer.of(reply.length >> 8, reply.length), reply]));
    });
  });
  await once(tcp.listen(0, '127.0.0.1'), 'listening');
  const { port } = tcp.address();

  const udp = dgram.createSocket('udp4', (query, from) => {
    const reply = answer(query, 'udp');
    if (reply) udp.send(reply, from.port, from.address);
  });
  const dispose = () => Promise.all([tcp[Symbol.asyncDispose](), udp[Symbol.asyncDispose]()]);
  try {
    udp.bindSync({ address: '127.0.0.1', port });
  } catch (error) {
    await dispose();
    if (error.code !== 'EADDRINUSE') throw error;
    return startResponder(answer);
  }
  return { port, udp, [Symbol.asyncDispose]: dispose };
}

import { once } from 'node:events';

export const HOST = '127.0.0.1';

/** Has the server listen on loopback until the test `t` ends, and gives its port. */
export async function listen(t, server) {
  await once(server.listen(0, HOST), 'listening');
  t.after(() => server.close());
  return server.address().port;
}

/** Reads to the end, and leaves the other direction open. */
export async function readAll(stream) {
  const chunks = [];
  stream.on('data', (chunk) => chunks.push(chunk));
  await once(stream, 'end');
  return Buffer.concat(chunks);
}

export const readText = async (stream) => (await readAll(stream)).toString();

/** Buffers and strings whose sizes lie around those at which writing changes its ways. */
export function mixedChunks(random, count) {
  const sizes = [0, 1, 100, 2048, 16_383, 16_384, 65_536, 300_000];
  return Array.from({ length: count }, (_, index) => {
    const size = sizes[Math.floor(random() * sizes.length)];
    return random() < 0.5 ? Buffer.alloc(size, `${index},`) : `é${index}`.repeat(size / 4);
  });
}

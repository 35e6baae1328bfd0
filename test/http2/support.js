import { once } from 'node:events';
import http2 from 'node:http2';

/** Starts `server` on loopback and connects to it. Both go when the test ends. */
export async function connectTo(t, server, options) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${server.address().port}`;
  const client = http2.connect(url, options);
  t.after(() => {
    client.destroy();
    server.close();
  });
  return { client, url };
}

export const serveStreams = (t, onStream, options) =>
  connectTo(t, http2.createServer(options).on('stream', onStream));

/** All that a stream receives. */
export async function answerOf(stream) {
  const answer = {};
  const chunks = [];
  stream.on('response', (headers) => Object.assign(answer, { headers }));
  stream.on('trailers', (trailers) => Object.assign(answer, { trailers }));
  await once(
    stream.on('data', (chunk) => chunks.push(chunk)),
    'close',
  );
  return { ...answer, body: Buffer.concat(chunks) };
}

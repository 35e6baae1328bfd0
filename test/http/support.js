import { once } from 'node:events';
import http from 'node:http';
import net from 'node:net';
import { serve } from 'devir:http';

/** Makes a server listen on loopback until the test ends. */
export async function listen(t, server) {
  const sockets = new Set();
  server.on('connection', (socket) => sockets.add(socket));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  t.after(() => {
    server.close();
    for (const socket of sockets) socket.destroy();
  });
  const { port } = server.address();
  return { server, port, url: `http://127.0.0.1:${port}/`, sockets };
}

export const startHttp = (t, handler, options = {}) =>
  listen(t, http.createServer(options, handler));

/** A server that answers the first bytes of each connection with `reply`, and then ends it. */
export function startRaw(t, reply) {
  return listen(
    t,
    net.createServer((socket) =>
      socket.on('error', () => {}).once('data', () => socket.end(reply)),
    ),
  );
}

export function startServe(t, fetch, options = {}) {
  const server = serve({ hostname: '127.0.0.1', port: 0, fetch, ...options });
  t.after(() => server.close({ force: true }));
  return server;
}

export async function connect(port) {
  const socket = net.connect(port, '127.0.0.1').on('error', () => {});
  await once(socket, 'connect');
  return socket;
}

/** All that arrives until the connection closes. */
export function readToClose(socket) {
  let text = '';
  socket.on('data', (chunk) => {
    text += chunk.toString('latin1');
  });
  return new Promise((resolve) => socket.on('close', () => resolve(text)));
}

/** Sends bytes, and returns what the server says until it closes the connection. */
export async function exchange(port, text) {
  const socket = await connect(port);
  socket.write(text, 'latin1');
  return readToClose(socket);
}

export const statusesIn = (text) =>
  [...text.matchAll(/HTTP\/1\.1 (\d{3})/g)].map((match) => Number(match[1]));

export const get = (path, extra = '') => `GET ${path} HTTP/1.1\r\nHost: test\r\n${extra}\r\n`;

export const CLOSE = 'Connection: close\r\n';

/** Gives whole numbers below its argument, the same ones for the same seed. */
export function seededRandom(seed) {
  let state = seed;
  return (limit) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * limit);
  };
}

export const randomBytes = (random, size) =>
  Buffer.from(Array.from({ length: size }, () => random(256)));

/** A copy with a few bytes changed, and sometimes cut short. */
export function mutate(random, bytes) {
  const copy = Buffer.from(bytes);
  for (let count = 1 + random(3); count > 0; count--) copy[random(copy.length)] = random(256);
  return random(4) === 0 ? copy.subarray(0, random(copy.length)) : copy;
}

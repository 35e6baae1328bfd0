// HTTP/1.1 and HTTP/2 over TLS with a fresh self-signed certificate, through undici's pools.
import { X509Certificate } from 'node:crypto';
import diagnostics from 'node:diagnostics_channel';
import { once } from 'node:events';
import http2 from 'node:http2';
import { Readable } from 'node:stream';
import selfsigned from 'selfsigned';
import { Agent, Pool, fetch, request } from 'undici';

const pems = await selfsigned.generate([{ name: 'commonName', value: 'test server' }], {
  keySize: 2048,
  algorithm: 'sha256',
  extensions: [{ name: 'subjectAltName', altNames: [{ type: 7, ip: '127.0.0.1' }] }],
});
const certificate = new X509Certificate(pems.cert);
console.log(certificate.subject, '|', certificate.subjectAltName);

const server = http2.createSecureServer(
  { key: pems.private, cert: pems.cert, allowHTTP1: true },
  async (req, res) => {
    let bytes = 0;
    for await (const chunk of req) bytes += chunk.length;
    res.end(
      `HTTP/${req.httpVersion} ${req.method} ${req.url} ${bytes} bytes ${req.socket.getProtocol()}`,
    );
  },
);
await once(server.listen(0, '127.0.0.1'), 'listening');
const origin = `https://127.0.0.1:${server.address().port}`;
let requests = 0;
diagnostics.subscribe('undici:request:create', () => requests++);

for (const allowH2 of [false, true]) {
  const pool = new Pool(origin, { allowH2, connections: 2, connect: { ca: pems.cert } });
  const replies = await Promise.all(
    [1, 2, 3].map(async (n) => (await pool.request({ method: 'GET', path: `/${n}` })).body.text()),
  );
  console.log(replies.join('\n'));
  const body = Readable.from(Array.from({ length: 20 }, () => Buffer.alloc(16_384)));
  console.log(await (await pool.request({ method: 'PUT', path: '/upload', body })).body.text());
  console.log(
    await (await fetch(`${origin}/fetch`, { method: 'POST', body: 'hi', dispatcher: pool })).text(),
  );
  await pool.close();
}
const untrusting = new Agent();
await request(origin, { dispatcher: untrusting }).catch((e) => console.log('untrusted:', e.code));
await untrusting.close();
console.log('requests seen:', requests);
server.close();

// A web-standard server (Request, Response, streams, WebCrypto), called with the global fetch.
import { once } from 'node:events';
import { serve } from '@hono/node-server';
import { Hono } from 'hono';
import { compress } from 'hono/compress';
import { setSignedCookie } from 'hono/cookie';
import { etag } from 'hono/etag';
import { streamSSE } from 'hono/streaming';

const app = new Hono();
app.get('/report', compress(), etag(), (c) => c.text('line\n'.repeat(2000)));
app.get('/login', async (c) => {
  await setSignedCookie(c, 'user', 'ada', 'test secret');
  return c.redirect('/report');
});
app.post('/upload', async (c) => {
  const form = await c.req.formData();
  const file = form.get('file');
  return c.json({ title: form.get('title'), name: file.name, size: file.size });
});
app.get('/events', (c) =>
  streamSSE(c, async (stream) => {
    for (const id of ['1', '2', '3'])
      await stream.writeSSE({ id, data: `tick ${id}` }).then(() => stream.sleep(5));
  }),
);
app.get('/slow', (c) => new Promise((resolve) => setTimeout(() => resolve(c.text('late')), 600)));

const server = serve({ fetch: app.fetch, hostname: '127.0.0.1', port: 0 });
await once(server, 'listening');
const call = (route, init) => fetch(`http://127.0.0.1:${server.address().port}${route}`, init);

const report = await call('/report', { headers: { 'accept-encoding': 'gzip' } });
console.log(
  report.status,
  report.headers.get('content-encoding'),
  report.headers.get('etag'),
  (await report.text()).length,
);
const login = await call('/login', { redirect: 'manual' });
console.log(login.status, login.headers.get('location'), login.headers.getSetCookie()[0]);
const body = new FormData();
body.set('title', 'résumé');
body.set('file', new File([new Uint8Array(200_000)], 'blank.bin'));
console.log(JSON.stringify(await (await call('/upload', { method: 'POST', body })).json()));
let events = '';
for await (const text of (await call('/events')).body.pipeThrough(new TextDecoderStream()))
  events += text;
console.log(JSON.stringify(events));
await call('/slow', { signal: AbortSignal.timeout(50) }).catch((e) => console.log(e.name));
console.log((await call('/missing')).status);
server.close();
server.closeAllConnections();

// A REST API with body parsing, static files and error handling, called through axios.
const { AsyncLocalStorage } = require('async_hooks');
const fs = require('fs');
const os = require('os');
const path = require('path');
const zlib = require('zlib');
const axios = require('axios');
const express = require('express');

const dir = fs.mkdtempSync(path.join(os.tmpdir(), 'express-'));
fs.writeFileSync(path.join(dir, 'digits.txt'), '0123456789'.repeat(1000));
const requestId = new AsyncLocalStorage();
const notes = [];
const app = express();
app.use(
  express.json({ limit: '1kb' }),
  express.urlencoded({ extended: true }),
  express.static(dir),
);
app.use((req, _res, next) => requestId.run(req.get('x-id') ?? 'none', next));
app.post('/notes', (req, res) =>
  res
    .status(201)
    .cookie('seen', 'yes')
    .json({ id: notes.push(req.body) }),
);
app.get('/notes/:id', async (req, res) => {
  await new Promise((resolve) => setTimeout(resolve, 5));
  res.json({ note: notes[req.params.id - 1], request: requestId.getStore() });
});
app.get('/old', (_req, res) => res.redirect(301, '/notes/1'));
app.get('/packed', (_req, res) =>
  res.set('content-encoding', 'br').send(zlib.brotliCompressSync('unpacked')),
);
app.get('/boom', async () => {
  throw new Error('boom');
});
app.use((err, _req, res, _next) =>
  res.status(err.status ?? 500).json({ error: err.type ?? err.message }),
);

const server = app.listen(0, '127.0.0.1', async () => {
  const api = axios.create({
    baseURL: `http://127.0.0.1:${server.address().port}`,
    proxy: false,
    validateStatus: null,
  });
  const show = (label, res, ...more) =>
    console.log(label, res.status, JSON.stringify(res.data), ...more);
  const created = await api.post('/notes', { text: 'héllo ✓' });
  show('json', created, created.headers['set-cookie'][0]);
  show('form', await api.post('/notes', new URLSearchParams('tags[]=a&tags[]=b')));
  show(
    'gzip body',
    await api.post('/notes', zlib.gzipSync('{"z":1}'), {
      headers: { 'content-type': 'application/json', 'content-encoding': 'gzip' },
    }),
  );
  for (const res of await Promise.all(
    [1, 2, 3].map((n) => api.get(`/notes/${n}`, { headers: { 'x-id': `r${n}` } })),
  ))
    show('read', res);
  show('redirect', await api.get('/old'));
  show('brotli', await api.get('/packed'));
  const range = await api.get('/digits.txt', { headers: { range: 'bytes=10-14' } });
  show('range', range, range.headers['content-range']);
  show(
    'cached',
    await api.get('/digits.txt', { headers: { 'if-none-match': range.headers.etag } }),
  );
  show('too large', await api.post('/notes', { text: 'x'.repeat(2000) }));
  show('throws', await api.get('/boom'));
  server.close(() => fs.rmSync(dir, { recursive: true }));
});

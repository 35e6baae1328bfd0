// The HTTP servers that `run` loads with wrk: server.cjs KIND [PATH] PORT
'use strict';
const [kind, path, port] = [process.argv[2], process.argv[3], Number(process.argv.at(-1))];

function answer(req, res) {
  res.setHeader('content-type', 'application/json');
  res.end(JSON.stringify({ path: req.url, host: req.headers.host }));
}

if (kind === 'node-http') {
  require('node:http').createServer(answer).listen(port, '127.0.0.1');
} else if (kind === 'https') {
  const identity = require('node:fs').readFileSync(path);
  require('node:https')
    .createServer({ key: identity, cert: identity }, answer)
    .listen(port, '127.0.0.1');
} else if (kind === 'express') {
  const express = require(`${path}/node_modules/express`);
  express()
    .use(express.json())
    .get('/:collection', (req, res) => res.json({ ...req.params, host: req.hostname }))
    .listen(port, '127.0.0.1');
} else {
  // Each runtime's fastest way to serve Request -> Response; Node has none and gets no figure.
  const handler = (req) =>
    Response.json({ path: req.url.slice(req.url.indexOf('/', 8)), host: req.headers.get('host') });
  if (globalThis.Bun) Bun.serve({ hostname: '127.0.0.1', port, fetch: handler });
  else if (globalThis.Deno) Deno.serve({ hostname: '127.0.0.1', port }, handler);
  else require('devir:http').serve({ hostname: '127.0.0.1', port, fetch: handler });
}

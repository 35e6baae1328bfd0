// The HTTP servers that `run` loads with wrk: server.cjs KIND PORT
'use strict';
const [kind, port] = [process.argv[2], Number(process.argv[3])];

if (kind === 'node-http') {
  require('node:http')
    .createServer((req, res) => {
      res.setHeader('content-type', 'application/json');
      res.end(JSON.stringify({ path: req.url, host: req.headers.host }));
    })
    .listen(port, '127.0.0.1');
} else {
  // Each runtime's fastest way to serve Request -> Response; Node has none and gets no figure.
  const handler = (req) =>
    Response.json({ path: req.url.slice(req.url.indexOf('/', 8)), host: req.headers.get('host') });
  if (globalThis.Bun) Bun.serve({ hostname: '127.0.0.1', port, fetch: handler });
  else if (globalThis.Deno) Deno.serve({ hostname: '127.0.0.1', port }, handler);
  else require('devir:http').serve({ hostname: '127.0.0.1', port, fetch: handler });
}

// A WebSocket server on an HTTP upgrade: compression, fragments, ping, refusal and close codes.
const { createHash } = require('crypto');
const { once } = require('events');
const http = require('http');
const { WebSocket: Client, WebSocketServer } = require('ws');

const wss = new WebSocketServer({ noServer: true, perMessageDeflate: true, maxPayload: 1 << 20 });
const server = http.createServer().on('upgrade', (req, socket, head) => {
  if (req.url !== '/chat')
    return socket.end('HTTP/1.1 401 Unauthorized\r\nContent-Length: 0\r\n\r\n');
  wss.handleUpgrade(req, socket, head, (peer) => {
    peer.on('error', () => {});
    peer.on('message', (data, binary) =>
      [...wss.clients].map((client) => client.send(data, { binary })),
    );
  });
});

server.listen(0, '127.0.0.1', async () => {
  const base = `ws://127.0.0.1:${server.address().port}`;
  const [ada, bob] = [new Client(`${base}/chat`, ['v1']), new Client(`${base}/chat`)];
  await Promise.all([once(ada, 'open'), once(bob, 'open')]);
  console.log('protocol:', ada.protocol, 'extensions:', ada.extensions);
  ada.send('hello ', { fin: false });
  ada.send('wörld', { fin: true });
  console.log('text:', String((await once(bob, 'message'))[0]));
  ada.send(Uint8Array.from({ length: 500_000 }, (_, i) => i % 251));
  const [data, binary] = await once(bob, 'message');
  console.log('binary:', binary, data.length, createHash('sha1').update(data).digest('hex'));
  bob.ping('beat');
  console.log('pong:', String((await once(bob, 'pong'))[0]));
  console.log('refused:', (await once(new Client(`${base}/private`), 'error'))[0].message);
  ada.send(Buffer.alloc(2 << 20));
  console.log('too big:', (await once(ada, 'close'))[0]);
  bob.close(4000, 'bye');
  console.log('closed:', (await once(bob, 'close')).join(' '));

  const builtin = new WebSocket(`${base}/chat`);
  builtin.onopen = () => builtin.send('from the global WebSocket');
  console.log((await once(builtin, 'message'))[0].data);
  builtin.close();
  server.close();
});

import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { buffer } from 'node:stream/consumers';
import { test } from 'node:test';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { mutate, randomBytes, seededRandom, startHttp } from '../http/support.js';

function frame(first, content = '') {
  const payload = Buffer.from(content);
  const { length } = payload;
  const size =
    length < 126
      ? [length]
      : length < 65536
        ? [126, length >> 8, length]
        : [127, 0, 0, 0, 0, 0, length >> 16, length >> 8, length];
  return Buffer.concat([Buffer.from([first, ...size]), payload]);
}

const GOODBYE = frame(0x88, [0x03, 0xe8]);

/** The short frames that a client has sent, as pairs of the first byte and the payload in hex. */
function unmask(bytes) {
  if (bytes.length === 0) return [];
  const end = 6 + (bytes[1] & 0x7f);
  const payload = bytes.subarray(6, end).map((byte, index) => byte ^ bytes[2 + (index % 4)]);
  return [[bytes[0], payload.toString('hex')], ...unmask(bytes.subarray(end))];
}

/** Opens a client, and gives the server's end of it as a plain socket. */
async function open({ server, url }, extra = '', protocols = []) {
  const client = Object.assign(new WebSocket(url, protocols), { binaryType: 'arraybuffer' });
  const messages = [];
  client.onmessage = ({ data }) =>
    messages.push(typeof data === 'string' ? data : Buffer.from(data));
  const closed = new Promise((resolve) => client.addEventListener('close', resolve));
  const [request, socket] = await once(server, 'upgrade');
  const accept = createHash('sha1')
    .update(`${request.headers['sec-websocket-key']}258EAFA5-E914-47DA-95CA-C5AB0DC85B11`)
    .digest('base64');
  socket.on('error', () => {});
  socket.write(
    `HTTP/1.1 101 OK\r\nConnection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Accept: ${accept}\r\n${extra}\r\n`,
  );
  return { client, socket, messages, closed };
}

test('messages go out masked and in order, and the close is clean', async (t) => {
  const { client, socket, closed } = await open(
    await startHttp(t),
    'Sec-WebSocket-Protocol: b\r\n',
    ['a', 'b'],
  );
  await once(client, 'open');
  assert.equal(client.protocol, 'b');
  for (const data of ['é', new Blob(['A']), new Uint8Array([1, 2, 3, 4, 5])]) client.send(data);
  client.close(3000, 'B');
  let bytes = Buffer.alloc(0);
  for await (const chunk of socket.iterator({ destroyOnReturn: false })) {
    bytes = Buffer.concat([bytes, chunk]);
    if (unmask(bytes).length === 4) break;
  }
  assert.deepEqual(unmask(bytes), [
    [0x81, 'c3a9'],
    [0x82, '41'],
    [0x82, '0102030405'],
    [0x88, '0bb842'],
  ]);
  socket.end(frame(0x88, [0x0b, 0xb8, 0x43]));
  const { code, reason, wasClean } = await closed;
  assert.deepEqual([code, reason, wasClean, client.bufferedAmount], [3000, 'C', true, 0]);
});

test('messages arrive whole however they are fragmented and split', async (t) => {
  const random = seededRandom(4);
  const { socket, messages, closed } = await open(await startHttp(t));
  const sent = Array.from({ length: 40 }, () =>
    randomBytes(random, random([10, 300, 70_000][random(3)])),
  );
  const frames = sent.flatMap((bytes) => {
    const cut = random(bytes.length);
    return random(2)
      ? [frame(0x82, bytes)]
      : [
          frame(0x02, bytes.subarray(0, cut)),
          frame(0x89, 'ping'),
          frame(0x80, bytes.subarray(cut)),
        ];
  });
  for (const each of frames) {
    const cut = random(12);
    socket.write(each.subarray(0, cut));
    await nextTurn();
    socket.write(each.subarray(cut));
  }
  socket.resume().end(GOODBYE);
  assert.equal((await closed).code, 1000);
  assert.deepEqual(messages, sent);
});

test('a compressed message may refer to the one before', async (t) => {
  const { socket, messages, closed } = await open(
    await startHttp(t),
    'Sec-WebSocket-Extensions: permessage-deflate\r\n',
  );
  // The example of RFC 7692, section 7.2.3.2.
  for (const hex of ['f248cdc9c90700', 'f200110000'])
    socket.write(frame(0xc1, Buffer.from(hex, 'hex')));
  socket.resume().end(GOODBYE);
  await closed;
  assert.deepEqual(messages, ['Hello', 'Hello']);
});

for (const [fault, code, bytes] of [
  ['a masked frame', 1002, Buffer.from([0x81, 0x80, 0, 0, 0, 0])],
  ['a reserved bit', 1002, frame(0xc1)],
  ['an unknown opcode', 1002, frame(0x83)],
  ['a stray continuation', 1002, frame(0x80)],
  ['a fragmented ping', 1002, frame(0x09)],
  ['a reserved close code', 1002, frame(0x88, [0x03, 0xed])],
  ['invalid UTF-8', 1007, frame(0x81, [0xff])],
  ['a huge length', 1009, Buffer.from([0x82, 127, 0x7f, 0, 0, 0, 0, 0, 0, 0])],
]) {
  test(`${fault} fails the connection with ${code}`, async (t) => {
    const { socket, closed } = await open(await startHttp(t));
    socket.write(bytes);
    assert.deepEqual(unmask(await buffer(socket)), [[0x88, code.toString(16).padStart(4, '0')]]);
    assert.equal((await closed).code, 1006);
  });
}

test('mutated frames always end in a close event', async (t) => {
  const random = seededRandom(5);
  const peer = await startHttp(t);
  const sound = Buffer.concat([
    frame(0x01, 'a'),
    frame(0x89),
    frame(0x80, 'é'),
    frame(0xc2, Buffer.from('f248cdc9c90700', 'hex')),
    GOODBYE,
  ]);
  const outcomes = new Set();
  for (let round = 0; round < 300; round++) {
    const { socket, closed } = await open(peer, 'Sec-WebSocket-Extensions: permessage-deflate\r\n');
    socket.resume().end(mutate(random, sound));
    outcomes.add((await closed).wasClean);
  }
  assert.deepEqual(outcomes, new Set([true, false]));
});

test('a server that does not upgrade gives an error and then a close', async (t) => {
  const client = new WebSocket((await startHttp(t, (_, response) => response.end())).url);
  const events = [];
  client.onerror = (event) => events.push(event.type);
  events.push((await new Promise((resolve) => client.addEventListener('close', resolve))).code);
  assert.deepEqual(events, ['error', 1006]);
});

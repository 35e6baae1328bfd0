import assert from 'node:assert/strict';
import dgram from 'node:dgram';
import { on, once } from 'node:events';
import { BlockList } from 'node:net';
import { test } from 'node:test';
import { promisify } from 'node:util';

const LOOPBACK = '127.0.0.1';

function boundSocket(options) {
  const socket = dgram.createSocket({ type: 'udp4', ...options });
  socket.bindSync({ address: LOOPBACK });
  return socket;
}

const send = (socket, ...args) => promisify(socket.send).call(socket, ...args);

test('datagrams of every kind and size arrive whole and in order', async () => {
  await using receiver = boundSocket();
  await using sender = boundSocket();
  const { port } = receiver.address();
  const messages = on(receiver, 'message');
  const largest = Buffer.alloc(65_507, 'x');
  for (const data of ['é', '', ['a', Uint8Array.of(98)], largest])
    sender.send(data, port, LOOPBACK);
  sender.send(Buffer.from('skip part'), 5, 4, port, LOOPBACK);
  for (const expected of ['é', '', 'ab', `${largest}`, 'part']) {
    const [message, from] = (await messages.next()).value;
    assert.equal(`${message}`, expected);
    assert.deepEqual(from, { ...sender.address(), size: message.length });
  }
});

test('a datagram that is too large fails its callback', async () => {
  await using socket = boundSocket();
  await assert.rejects(send(socket, Buffer.alloc(65_508), socket.address().port, LOOPBACK), {
    code: 'EMSGSIZE',
  });
});

test('what is sent before the socket is bound goes out before it closes', async () => {
  await using receiver = boundSocket();
  const sender = dgram.createSocket('udp4').bind(0, LOOPBACK);
  sender.send('early', receiver.address().port, LOOPBACK);
  sender.close();
  assert.equal(`${(await once(receiver, 'message'))[0]}`, 'early');
  assert.throws(() => sender.address(), { code: 'ERR_SOCKET_DGRAM_NOT_RUNNING' });
});

test('a connected socket sends to its peer only', async () => {
  await using receiver = boundSocket();
  await using sender = boundSocket();
  sender.connect(receiver.address().port, 'localhost');
  await once(sender, 'connect');
  assert.deepEqual(sender.remoteAddress(), receiver.address());
  assert.throws(() => sender.send('x', receiver.address().port, LOOPBACK), {
    code: 'ERR_SOCKET_DGRAM_IS_CONNECTED',
  });
  assert.equal(await send(sender, 'four'), 4);
});

test('a port that is taken is an error event', async () => {
  await using first = boundSocket();
  await using second = dgram.createSocket('udp4').bind(first.address().port, LOOPBACK);
  await assert.rejects(once(second, 'listening'), { code: 'EADDRINUSE', syscall: 'bind' });
});

test('a block list stops a datagram', async () => {
  const sendBlockList = new BlockList();
  sendBlockList.addAddress(LOOPBACK);
  await using socket = boundSocket({ sendBlockList });
  await assert.rejects(send(socket, 'x', socket.address().port, LOOPBACK), {
    code: 'ERR_IP_BLOCKED',
  });
});

test('closing in a listener drops the datagrams that came with the first', async () => {
  const receiver = boundSocket();
  await using sender = boundSocket();
  let received = 0;
  receiver.on('message', () => {
    received++;
    receiver.close();
  });
  for (let index = 0; index < 5; index++) sender.send('x', receiver.address().port, LOOPBACK);
  await once(receiver, 'close');
  await new Promise(setImmediate);
  assert.equal(received, 1);
});

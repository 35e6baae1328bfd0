import assert from 'node:assert/strict';
import { on, once } from 'node:events';
import { test } from 'node:test';
import { receiveMessageOnPort } from 'node:worker_threads';

test('messages wait for a listener, and arrive in order before the close', async () => {
  const { port1, port2 } = new MessageChannel();
  const sent = [undefined, null, true, -0, 1.5, '', 'é', '\ud800😀', { a: [1] }];
  for (const value of sent) port1.postMessage(value);
  port1.close();
  const received = [];
  port2.on('message', (value) => received.push(value));
  await once(port2, 'close');
  assert.deepEqual(received, sent);
});

test('a port travels with the messages that wait at it', async () => {
  const outer = new MessageChannel();
  const inner = new MessageChannel();
  inner.port1.postMessage('early');
  outer.port1.postMessage({ port: inner.port2 }, [inner.port2]);
  const event = await new Promise((resolve) => outer.port2.addEventListener('message', resolve));
  assert.equal(event.ports[0], event.data.port);
  assert.deepEqual(receiveMessageOnPort(event.data.port), { message: 'early' });
  assert.throws(() => outer.port1.postMessage(0, [inner.port2]), { name: 'DataCloneError' });
  outer.port1.close();
});

test('ports that feed each other leave the loop its turn', async () => {
  const { port1, port2 } = new MessageChannel();
  for (const port of [port1, port2]) port.on('message', () => port.postMessage(0));
  port1.postMessage(0);
  await new Promise((resolve) => setTimeout(resolve, 1));
  port1.close();
  await once(port2, 'close');
});

test('a broadcast reaches every other member of its name', async () => {
  const [sender, ...others] = [1, 2, 3].map(() => new BroadcastChannel('news'));
  const stranger = new BroadcastChannel('other');
  sender.postMessage({ n: 1 });
  const events = await Promise.all(others.map((each) => on(each, 'message').next()));
  assert.deepEqual(
    events.map(({ value }) => value[0].data),
    [{ n: 1 }, { n: 1 }],
  );
  assert.equal(receiveMessageOnPort(sender) ?? receiveMessageOnPort(stranger), undefined);
  for (const each of [sender, stranger, ...others]) each.close();
});

'use strict';
const threads = require('node:worker_threads');
const { inFlight, repeat } = require('../harness.cjs');

const record = (id) => ({
  id,
  name: `item ${id}`,
  tags: ['a', 'b'],
  size: { width: id / 3, height: 2 },
});
const records = (count) => Array.from({ length: count }, (_, id) => record(id));

/** Starts a worker that answers each message with itself. */
async function startEcho() {
  const code = `const { parentPort: port } = require('node:worker_threads');
    port.on('message', (value) => port.postMessage(value));
    port.postMessage('ready');`;
  const worker = new threads.Worker(code, { eval: true });
  await new Promise((resolve) => worker.once('message', resolve));
  return worker;
}

/** Sends `count` messages through a worker and back, `width` at a time. */
const echoes = (count, width, make) => async () => {
  const worker = await startEcho();
  return () =>
    new Promise((resolve) => {
      let sent = 0;
      let received = 0;
      worker.on('message', () => {
        if (sent < count) worker.postMessage(make(sent++));
        if (++received < count) return;
        resolve(received);
        worker.terminate();
      });
      while (sent < width) worker.postMessage(make(sent++));
    });
};

module.exports = {
  'worker/round-trip': echoes(10_000, 1, (id) => id),
  'worker/strings': echoes(100_000, 500, (id) => `message ${id}`),
  'worker/records': echoes(50_000, 500, record),
  'worker/channel': () => () =>
    new Promise((resolve) => {
      const { port1, port2 } = new MessageChannel();
      port2.onmessage = ({ data }) => port2.postMessage(data + 1);
      port1.onmessage = ({ data }) => {
        if (data < 50_000) return port1.postMessage(data);
        port1.close();
        resolve(data);
      };
      port1.postMessage(0);
    }),
  'worker/pool': () => () =>
    inFlight(12, 4, async () => ((await (await startEcho()).terminate()) === undefined ? 0 : 1)),
  'clone/small': () => () => repeat(100_000, (id) => structuredClone(record(id)).tags.length),
  'clone/large': () => {
    const data = { records: records(20_000), index: new Map([[1, new Date(0)]]) };
    return () => repeat(10, () => structuredClone(data).records.length);
  },
  'v8/serialize': () => {
    const v8 = require('node:v8');
    return () => repeat(50_000, (id) => v8.deserialize(v8.serialize(record(id))).id);
  },
  'worker/transfer': () => () => {
    const { port1, port2 } = new threads.MessageChannel();
    const size = repeat(40_000, () => {
      const buffer = new ArrayBuffer(4096);
      port1.postMessage(buffer, [buffer]);
      return threads.receiveMessageOnPort(port2).message.byteLength;
    });
    port1.close();
    return size;
  },
  'worker/broadcast': () => () =>
    new Promise((resolve) => {
      const [sender, receiver] = [new BroadcastChannel('news'), new BroadcastChannel('news')];
      receiver.onmessage = ({ data }) => {
        if (data.id < 30_000) return sender.postMessage(record(data.id + 1));
        sender.close();
        receiver.close();
        resolve(data.id);
      };
      sender.postMessage(record(0));
    }),
};

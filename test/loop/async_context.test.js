import assert from 'node:assert/strict';
import { AsyncLocalStorage, AsyncResource, createHook, executionAsyncId } from 'node:async_hooks';
import { execFile } from 'node:child_process';
import { pbkdf2 } from 'node:crypto';
import dns from 'node:dns';
import fs from 'node:fs';
import net from 'node:net';
import { test } from 'node:test';
import zlib from 'node:zlib';

const SCHEDULERS = {
  nextTick: process.nextTick,
  queueMicrotask,
  setImmediate,
  setTimeout,
  'a promise': (callback) => Promise.resolve().then(callback),
  'fs.readFile': (callback) => fs.readFile(import.meta.filename, callback),
  'a file stream': (callback) =>
    fs
      .createReadStream(import.meta.filename)
      .resume()
      .on('end', callback),
  pbkdf2: (callback) => pbkdf2('a', 'b', 10_000, 8, 'sha1', callback),
  'zlib.gzip': (callback) => zlib.gzip(Buffer.alloc(1 << 20), callback),
  'dns.lookup': (callback) => dns.lookup('localhost', callback),
  execFile: (callback) => execFile('true', callback),
  'a socket': (callback) => {
    const server = net.createServer((socket) => socket.end('hello'));
    server.listen(0, '127.0.0.1', () => {
      net.connect(server.address().port, '127.0.0.1').once('data', () => {
        server.close();
        callback();
      });
    });
  },
};

for (const [name, schedule] of Object.entries(SCHEDULERS)) {
  test(`the store follows ${name}`, async () => {
    const storage = new AsyncLocalStorage();
    const storeSeenIn = (store) =>
      new Promise((resolve) => storage.run(store, schedule, () => resolve(storage.getStore())));
    assert.deepEqual(await Promise.all([storeSeenIn(1), storeSeenIn(2)]), [1, 2]);
    assert.equal(storage.getStore(), undefined);
  });
}

test('storages keep apart, however they nest', () => {
  const [a, b] = [new AsyncLocalStorage(), new AsyncLocalStorage({ defaultValue: 'none' })];
  const stores = () => [a.getStore(), b.getStore()];
  assert.deepEqual(
    a.run(1, () => b.run(2, () => a.run(3, stores))),
    [3, 2],
  );
  assert.deepEqual(
    a.run(1, () => b.run(2, () => a.exit(stores))),
    [undefined, 2],
  );
  assert.deepEqual(stores(), [undefined, 'none']);
});

test('a bound function runs in the context in which it was bound', () => {
  const storage = new AsyncLocalStorage();
  const bound = storage.run('then', () => AsyncResource.bind(() => storage.getStore()));
  assert.equal(storage.run('now', bound), 'then');
});

test('a hook sees a timer made, entered and left', async () => {
  const steps = [];
  let timerId;
  const hook = createHook({
    init(id, type) {
      if (type === 'Timeout') timerId ??= id;
    },
    before: (id) => id === timerId && steps.push('before'),
    after: (id) => id === timerId && steps.push('after'),
  }).enable();
  const runningId = await new Promise((resolve) => setTimeout(() => resolve(executionAsyncId())));
  hook.disable();
  assert.equal(runningId, timerId);
  assert.deepEqual(steps, ['before', 'after']);
});

import assert from 'node:assert/strict';
import { once } from 'node:events';
import { test } from 'node:test';
import { locks, Worker } from 'node:worker_threads';

/** Takes a lock, and gives the function that releases it. */
function hold(name, options = {}) {
  const { promise, resolve } = Promise.withResolvers();
  const ended = locks.request(name, options, () => new Promise(resolve));
  return Object.assign(promise, { ended });
}

const isFree = (name, mode) => locks.request(name, { mode, ifAvailable: true }, Boolean);

test('locks are granted in order, shared ones together', async () => {
  const release = await hold('order');
  const readers = [hold('order', { mode: 'shared' }), hold('order', { mode: 'shared' })];
  const writer = locks.request('order', (lock) => lock.mode);
  assert.equal((await navigator.locks.query()).pending.length, 3);
  release();
  const releases = await Promise.all(readers);
  assert.equal(await isFree('order', 'shared'), false);
  for (const each of releases) each();
  assert.equal(await writer, 'exclusive');
  assert.deepEqual(await locks.query(), { held: [], pending: [] });
});

test('a callback that throws releases its lock', async () => {
  await assert.rejects(locks.request('throws', assert.fail));
  assert.equal(await isFree('throws'), true);
});

test('a stolen lock and an aborted request reject', async () => {
  const first = hold('theft');
  await first;
  const controller = new AbortController();
  const waiting = locks.request('theft', { signal: controller.signal }, assert.fail);
  controller.abort();
  await assert.rejects(waiting, { name: 'AbortError' });
  const stolen = assert.rejects(first.ended, { name: 'AbortError' });
  assert.equal(await locks.request('theft', { steal: true }, () => 1), 1);
  await stolen;
});

test("a worker's worker shares the locks, and gives its own up when it ends", async () => {
  const inner = `const { parentPort } = require('worker_threads');
    parentPort.ref();
    navigator.locks.request('threads', () => new Promise(() => parentPort.postMessage(0)))`;
  const outer = `const { Worker, parentPort, workerData } = require('worker_threads');
    new Worker(workerData, { eval: true }).on('message', () => parentPort.postMessage(0))`;
  const worker = new Worker(outer, { eval: true, workerData: inner });
  await once(worker, 'message');
  assert.equal(await isFree('threads'), false);
  worker.terminate();
  assert.equal(await locks.request('threads', (lock) => lock.name), 'threads');
});

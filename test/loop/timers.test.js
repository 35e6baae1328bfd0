import assert from 'node:assert/strict';
import { test } from 'node:test';
import timers from 'node:timers/promises';
import { runFiles } from '../support/program.js';

test('ticks and promise jobs run between two immediates', async () => {
  const order = [];
  setImmediate(() => {
    queueMicrotask(() => order.push('job'));
    process.nextTick(() => order.push('tick'));
  });
  setImmediate(() => order.push('second'));
  await timers.setImmediate();
  assert.deepEqual(order, ['tick', 'job', 'second']);
});

test('timers fire by due time, and those of one delay in the order they were set', async () => {
  // The delays lie minutes apart, so the real time that setting them takes cannot reorder them.
  const source = `
    let seed = 7;
    const fired = [];
    for (let id = 0; id < 2000; id++) {
      seed = (seed * 48271) % 2147483647;
      const delay = (seed % 50) * 60_000 + 1;
      const timer = setTimeout(() => fired.push([delay, id]), delay);
      if (id % 3 === 0) clearTimeout(timer);
    }
    process.on('exit', () => console.log(JSON.stringify(fired)));`;
  const fired = JSON.parse((await runFiles({ 'main.js': source }, ['--virtual-time'])).stdout);
  assert.equal(fired.length, 1333);
  assert.deepEqual(
    fired,
    fired.toSorted((a, b) => a[0] - b[0] || a[1] - b[1]),
  );
});

test('refresh starts a timer again after it has fired', async () => {
  let calls = 0;
  await new Promise((resolve) => {
    const timer = setTimeout(() => (++calls < 3 ? setImmediate(() => timer.refresh()) : resolve()));
  });
  assert.equal(calls, 3);
});

test('a timer can be cleared by its number', async () => {
  clearTimeout(+setTimeout(assert.fail, 1));
  assert.equal(await timers.setTimeout(2, 'later'), 'later');
});

test('aborting a promised timer rejects it with the reason as its cause', async () => {
  const controller = new AbortController();
  const waiting = timers.setTimeout(1e9, undefined, { signal: controller.signal });
  controller.abort('enough');
  await assert.rejects(waiting, { code: 'ABORT_ERR', cause: 'enough' });
});

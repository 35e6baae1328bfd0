import assert from 'node:assert/strict';
import { AsyncLocalStorage } from 'node:async_hooks';
import { channel, tracingChannel } from 'node:diagnostics_channel';
import { test } from 'node:test';
import { runDevir } from '../support/program.js';

test('a subscriber that leaves during a message makes no other miss it', () => {
  const news = channel('news');
  const heard = [];
  const leave = () => news.unsubscribe(leave);
  news.subscribe(leave);
  channel('news').subscribe((message, name) => heard.push([message, name]));
  news.publish(1);
  assert.deepEqual(heard, [[1, 'news']]);
});

test('a subscriber that throws does not stop the publisher, and its error is uncaught', async () => {
  const code =
    'const c = diagnostics_channel.channel("c"); c.subscribe(() => { throw 1 }); c.publish(); console.log("on")';
  const { stdout, code: exitCode } = await runDevir(['-e', code]);
  assert.deepEqual([stdout, exitCode], ['on\n', 1]);
});

test('a traced promise reports each step and runs in the bound store', async () => {
  const [tracing, store, steps] = [tracingChannel('job'), new AsyncLocalStorage(), []];
  const events = ['start', 'end', 'error', 'asyncStart', 'asyncEnd'];
  tracing.subscribe(Object.fromEntries(events.map((event) => [event, () => steps.push(event)])));
  tracing.start.bindStore(store, ({ id }) => id);
  const job = async () => {
    await null;
    throw new Error('failed', { cause: store.getStore() });
  };
  await assert.rejects(tracing.tracePromise(job, { id: 7 }), { cause: 7 });
  assert.deepEqual(steps, events);
});

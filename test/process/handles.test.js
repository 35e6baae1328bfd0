import assert from 'node:assert/strict';
import { once } from 'node:events';
import { test } from 'node:test';
import { Worker } from 'node:worker_threads';
import { runDevir, startCommand } from '../support/program.js';

test('a running child is among the active handles', async () => {
  const { child, ended } = startCommand('true', []);
  assert.ok(process._getActiveHandles().includes(child));
  await ended;
});

test('stdout on a pipe can be asked to block', async () => {
  assert.equal((await runDevir(['-p', 'process.stdout._handle.setBlocking(true)'])).stdout, '0\n');
});

test('a worker whose error handler throws ends with code 1', async () => {
  const source = "process.on('uncaughtException', () => null.x); throw 1";
  const worker = new Worker(source, { eval: true });
  const exited = new Promise((resolve) => worker.on('exit', resolve));
  await once(worker, 'error');
  assert.equal(await exited, 1);
});

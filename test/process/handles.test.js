import assert from 'node:assert/strict';
import { execSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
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

test('a tool can change the environment of every synchronous child', (t) => {
  const binding = process.binding('spawn_sync');
  const { spawn } = binding;
  t.mock.method(binding, 'spawn', (options) => spawn({ ...options, envPairs: ['ADDED=1'] }));
  assert.equal(execSync('echo $ADDED', { encoding: 'utf8' }), '1\n');
});

test("a terminal's handle switches to raw mode", () => {
  const { TTY } = process.binding('tty_wrap');
  const terminal = new TTY(fs.openSync('/dev/ptmx', 'r+'), true);
  assert.deepEqual([terminal.setRawMode(true), terminal.setRawMode(false)], [0, 0]);
  terminal.close();
});

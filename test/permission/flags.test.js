import assert from 'node:assert/strict';
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { makeFolder, runDevir } from '../support/program.js';

const cwd = makeFolder({ 'open/a': 'a', 'open-too/b': 'b', 'secret/c': 'c' });
symlinkSync('../secret', join(cwd, 'open/link'));

/** The value of `code`, or the permission that it lacks. */
async function outcomeOf(code, ...flags) {
  const program = `(async () => ${code})().then(console.log, (error) => console.log(error.permission ?? error.code))`;
  const { stdout } = await runDevir(['--permission', ...flags, '-e', program], { cwd });
  return stdout.trim();
}

const read = (path) => `fs.readFileSync('${path}', 'utf8')`;

test('a grant covers its folder and no way out of it', async () => {
  assert.equal(await outcomeOf(read('open/a'), '--allow-fs-read=open'), 'a');
  for (const path of ['open-too/b', 'open/../secret/c', 'open/link/c']) {
    assert.equal(await outcomeOf(read(path), '--allow-fs-read=open'), 'FileSystemRead');
  }
  assert.equal(await outcomeOf(read('open-too/b'), '--allow-fs-read=open*'), 'b');
});

test('leave to read is no leave to change', async () => {
  for (const code of [
    "fs.writeFileSync('open/a', '')",
    "fs.fchmodSync(fs.openSync('open/a'), 0o777)",
  ]) {
    assert.equal(await outcomeOf(code, '--allow-fs-read=*'), 'FileSystemWrite');
  }
});

test('a dropped grant stays dropped', async () => {
  const code = `(process.permission.drop('fs.read'), ${read('open/a')})`;
  assert.equal(await outcomeOf(code, '--allow-fs-read=*'), 'FileSystemRead');
});

test('workers and child processes need a grant, and inherit the model', async () => {
  const worker = `events.once(new worker_threads.Worker("require('fs').readdirSync('.')", { eval: true, execArgv: [] }), 'exit')`;
  assert.equal(await outcomeOf(worker), 'WorkerThreads');
  assert.equal(await outcomeOf(worker, '--allow-worker'), 'FileSystemRead');

  const child = `child_process.execFileSync(process.execPath, ['-p', 'process.permission.has("fs.read")'], { encoding: 'utf8' })`;
  assert.equal(await outcomeOf(child), 'ChildProcess');
  assert.equal(await outcomeOf(child, '--allow-child-process'), 'false');
});

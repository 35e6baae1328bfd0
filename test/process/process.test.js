import assert from 'node:assert/strict';
import { once } from 'node:events';
import os from 'node:os';
import { test } from 'node:test';
import { Worker } from 'node:worker_threads';
import { makeFolder, runDevir, startDevir } from '../support/program.js';

test('variables are strings, reach child processes and can be removed', async () => {
  process.env.DEVIR_TEST_NUMBER = 7;
  assert.equal({ ...process.env }.DEVIR_TEST_NUMBER, '7');
  assert.equal(structuredClone(process.env).DEVIR_TEST_NUMBER, '7');
  assert.equal((await runDevir(['-p', 'process.env.DEVIR_TEST_NUMBER'])).stdout, '7\n');
  delete process.env.DEVIR_TEST_NUMBER;
  assert.equal('DEVIR_TEST_NUMBER' in process.env, false);
});

test('setting TZ changes dates at once', async () => {
  const code = 'new Date(0).getHours(); process.env.TZ = "Asia/Tokyo"; new Date(0).getHours()';
  assert.equal((await runDevir(['-p', code], { env: { TZ: 'UTC', NO_COLOR: '1' } })).stdout, '9\n');
});

test('the working directory follows chdir, and stays if that fails', (t) => {
  const [before, folder] = [process.cwd(), makeFolder()];
  t.after(() => process.chdir(before));
  process.chdir(folder);
  assert.throws(() => process.chdir('missing'), { code: 'ENOENT', syscall: 'chdir' });
  assert.equal(process.cwd(), folder);
});

test('a member that nothing has used yet can be mocked', (t) => {
  t.mock.method(process, 'getegid', () => -1);
  assert.equal(process.getegid(), -1);
});

test('a signal goes to its listener, and ends the process once there is none', async () => {
  const { child, printed, ended } = startDevir([
    '-e',
    'process.once("SIGTERM", console.log); setInterval(() => {}, 1e6); console.log("ready")',
  ]);
  await printed('ready');
  child.kill('SIGTERM');
  await printed('SIGTERM');
  child.kill('SIGTERM');
  assert.equal((await ended).signal, 'SIGTERM');
});

test('kill refuses an unknown signal', () => {
  assert.equal(process.kill(process.pid, 0), true);
  assert.throws(() => process.kill(process.pid, 'SIGNOPE'), { code: 'ERR_UNKNOWN_SIGNAL' });
});

test('a warning is printed unless a flag silences it or makes it fatal', async () => {
  const warn = (...flags) =>
    runDevir([...flags, '-e', 'process.emitWarning("x", "DeprecationWarning", "MINE")']);
  const [plain, silenced, fatal] = await Promise.all([
    warn(),
    warn('--disable-warning=MINE'),
    warn('--throw-deprecation'),
  ]);
  assert.ok(plain.stderr.includes('MINE'));
  assert.deepEqual([plain.code, silenced.stderr, fatal.code], [0, '', 1]);
});

test('a worker cannot change what the whole process shares', async () => {
  for (const call of ['umask(0)', 'abort()']) {
    const [error] = await once(new Worker(`process.${call}`, { eval: true }), 'error');
    assert.equal(error.code, 'ERR_WORKER_UNSUPPORTED_OPERATION');
  }
});

test('both forms of hrtime read one clock', () => {
  const before = process.hrtime.bigint();
  const [seconds, nanoseconds] = process.hrtime();
  const between = BigInt(seconds) * 10n ** 9n + BigInt(nanoseconds);
  assert.ok(before <= between && between <= process.hrtime.bigint());
});

test('only timers that keep the loop alive are active resources', () => {
  const count = () => process.getActiveResourcesInfo().filter((kind) => kind === 'Timeout').length;
  const before = count();
  const timer = setTimeout(() => {}, 1e6);
  assert.equal(count(), before + 1);
  timer.unref();
  assert.equal(count(), before);
});

test('os describes the loopback interface and the user', () => {
  const loopback = Object.values(os.networkInterfaces())
    .flat()
    .find(({ address }) => address === '127.0.0.1');
  assert.deepEqual(
    [loopback.cidr, loopback.family, loopback.internal],
    ['127.0.0.1/8', 'IPv4', true],
  );
  assert.equal(os.userInfo().uid, process.geteuid());
});

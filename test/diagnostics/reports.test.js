import assert from 'node:assert/strict';
import { test } from 'node:test';
import loop from 'devir:loop';
import { makeFolder, runDevir, runFiles, startDevir } from '../support/program.js';

const start = (flag, source) =>
  startDevir([flag, 'main.js'], { cwd: makeFolder({ 'main.js': source }) });

/** Each blocks on its second line. */
const BLOCKERS = {
  'an endless loop': 'setTimeout(() => {\n  for (;;);\n});',
  'a starving promise chain': 'setTimeout(async () => {\n  for (;;) await null;\n});',
  'a starving tick chain':
    'setTimeout(() =>\n  (function again() { process.nextTick(again); })()\n);',
  'a synchronous call': `setInterval(() => {
    require('crypto').pbkdf2Sync('a', 'b', 2e6, 64, 'sha512');
  });`,
  'a synchronous child process': `setInterval(() => {
    require('child_process').execFileSync('sleep', ['0.3']);
  });`,
};

for (const [fault, source] of Object.entries(BLOCKERS)) {
  test(`--warn-blocked names the line of ${fault}`, async () => {
    const { child, printed, ended } = start('--warn-blocked=50', source);
    await printed('main.js:2:');
    child.kill('SIGKILL');
    assert.match((await ended).stderr, /^ {4}at .*main\.js:2:/m);
  });
}

test('the diagnostics say nothing of a healthy program', async () => {
  const source = "setTimeout(() => require('fs').readFile(__filename, () => {}), 20)";
  const run = await runFiles({ 'main.js': source }, ['--warn-blocked=5000', '--why-alive=60']);
  assert.deepEqual([run.code, run.stderr], [0, '']);
});

test('--why-alive names the line of each thing that keeps the process alive', async () => {
  const { child, printed, ended } = start(
    '--why-alive',
    `setInterval(() => {}, 1e6);
    setInterval(() => {}, 1e6).unref();
    const server = require('net').createServer().listen(0, '127.0.0.1', () => {
      require('net').connect(server.address().port, '127.0.0.1', () => console.log('ready'));
    });
    require('child_process').spawn('cat');
    require('crypto').pbkdf2('a', 'b', 2e9, 64, 'sha512', () => {});`,
  );
  await printed('ready');
  child.kill('SIGINT');
  const { signal, stderr } = await ended;
  assert.equal(signal, 'SIGINT');
  const lines = { interval: 1, server: 3, socket: 4, 'child process': 6, 'pool job': 7 };
  for (const [type, line] of Object.entries(lines)) {
    assert.match(stderr, new RegExp(`${type}.*main\\.js:${line}:`));
  }
  assert.doesNotMatch(stderr, /main\.js:2:/);
});

test('--why-alive reports after the time that it is given', async () => {
  const source = 'setTimeout(() => {}, 120_000);';
  const run = await runFiles({ 'main.js': source }, ['--why-alive=60', '--virtual-time']);
  assert.match(run.stderr, /timer.*main\.js:1:/);
});

test('--virtual-time skips waiting, with the clocks in step, but not past pending work', async () => {
  const source = `
    import { readFile } from 'node:fs/promises';
    import { setTimeout } from 'node:timers/promises';
    const [date, now] = [Date.now(), performance.now()];
    const first = await Promise.race([readFile('/proc/cpuinfo').then(() => 'file'), setTimeout(6e5, 'timer')]);
    for (let retry = 0; retry < 24; retry++) await setTimeout(3_600_000);
    const hours = (ms) => Math.round(ms / 3_600_000);
    console.log(first, hours(Date.now() - date), hours(performance.now() - now));`;
  assert.equal((await runFiles({ 'main.mjs': source }, ['--virtual-time'])).stdout, 'file 24 24\n');
});

test('a limit that is no number is refused', async () => {
  assert.equal((await runDevir(['--warn-blocked=soon', '-e', '0'])).code, 9);
});

test('devir:loop counts what is queued and lists what is live', async () => {
  const before = loop.stats();
  const timer = setTimeout(() => {}, 123_456).unref();
  process.nextTick(() => {});
  const turned = new Promise(setImmediate);
  const { queues } = loop.stats();
  for (const queue of ['ticks', 'timers', 'immediates'])
    assert.equal(queues[queue], before.queues[queue] + 1);
  assert.deepEqual(
    loop.handles().find((handle) => handle.delay === 123_456),
    { type: 'timer', keepsAlive: false, delay: 123_456 },
  );
  clearTimeout(timer);

  await turned;
  await new Promise(setImmediate);
  const { turns, utilization, lag } = loop.stats();
  assert.ok(turns > before.turns && utilization > 0 && utilization <= 1 && lag.max >= lag.last);
});

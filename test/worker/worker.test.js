import assert from 'node:assert/strict';
import { once } from 'node:events';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { test } from 'node:test';
import { postMessageToThread, SHARE_ENV, Worker } from 'node:worker_threads';
import { makeFolder, runDevir } from '../support/program.js';

const PRELUDE = "const { parentPort, workerData, Worker } = require('node:worker_threads');";
const start = (code, options) => new Worker(PRELUDE + code, { eval: true, ...options });
const answerOf = async (worker) => (await once(worker, 'message'))[0];

test('a worker runs a module with its data, arguments and variables', async () => {
  const folder = makeFolder({
    'w.mjs': `import { parentPort, workerData, isMainThread } from 'node:worker_threads';
      parentPort.postMessage([workerData, isMainThread, process.argv[2], { ...process.env }]);`,
  });
  const worker = new Worker(join(folder, 'w.mjs'), { workerData: 1n, argv: [2], env: { A: 3 } });
  assert.deepEqual(await answerOf(worker), [1n, false, '2', { A: '3' }]);
});

test('only SHARE_ENV lets a worker change the variables of its parent', async () => {
  await once(start('process.env.FROM_COPY = 1'), 'exit');
  await once(start('process.env.FROM_SHARED = 1', { env: SHARE_ENV }), 'exit');
  assert.deepEqual([process.env.FROM_COPY, process.env.FROM_SHARED], [undefined, '1']);
});

test('threads wait for each other on shared memory', async () => {
  const cell = new Int32Array(new SharedArrayBuffer(4));
  start('Atomics.store(workerData, 0, 7); Atomics.notify(workerData, 0)', { workerData: cell });
  Atomics.wait(cell, 0, 0);
  assert.equal(cell[0], 7);
});

test('an uncaught error arrives with its class, properties and cause', async () => {
  const [error] = await once(
    start(
      "throw Object.assign(new TypeError('a', { cause: new RangeError('b') }), { code: 'E_A' })",
    ),
    'error',
  );
  assert.ok(error instanceof TypeError && error.cause instanceof RangeError);
  assert.equal(error.code, 'E_A');
});

test('all messages arrive before the exit', async () => {
  const worker = start('for (let i = 0; i < 5000; i++) parentPort.postMessage(i); process.exit(3)');
  let count = 0;
  worker.on('message', () => count++);
  assert.deepEqual(await once(worker, 'exit'), [3]);
  assert.equal(count, 5000);
});

test('no output is lost when a worker exits in the middle of writing', async () => {
  const code = "for (let i = 0; i < 2000; i++) console.log('x'.repeat(999)); process.exit()";
  const { stdout } = await runDevir([
    '-e',
    `new worker_threads.Worker(${JSON.stringify(code)}, { eval: true })`,
  ]);
  assert.equal(stdout.length, 2_000_000);
});

test('stdin and stdout of a worker are streams', async () => {
  const worker = start('process.stdin.pipe(process.stdout)', { stdin: true, stdout: true });
  for (let count = 0; count < 10; count++) worker.stdin.write('é'.repeat(100_000));
  worker.stdin.end();
  assert.equal((await text(worker.stdout)).length, 1_000_000);
});

test('terminate ends a worker whatever it is doing', async () => {
  const activities = [
    'for (;;) try { for (;;); } finally { continue }',
    'Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0)',
    '(function again() { Promise.resolve().then(again) })()',
    "(function again() { require('node:fs').readdir('/', again) })()",
    "require('node:net').createServer().listen(0, '127.0.0.1')",
    "new Worker('for (;;);', { eval: true })",
    "for (;;) try { require('node:vm').runInNewContext('for (;;);', {}, { timeout: 1 }) } catch {}",
  ];
  for (const activity of activities) {
    const worker = start(`parentPort.postMessage(0); ${activity}`);
    await answerOf(worker);
    assert.equal(await worker.terminate(), 1);
  }
});

test('a worker that fills its heap ends alone', async () => {
  const resourceLimits = { maxOldGenerationSizeMb: 16, maxYoungGenerationSizeMb: 4 };
  const worker = start('const all = []; for (;;) all.push({ all })', { resourceLimits });
  assert.equal((await once(worker, 'error'))[0].code, 'ERR_WORKER_OUT_OF_MEMORY');
});

test('a busy worker still reports its heap', async () => {
  await using worker = start('parentPort.postMessage(0); for (;;);');
  await answerOf(worker);
  assert.ok((await worker.getHeapStatistics()).used_heap_size > 0);
});

test('postMessageToThread finds a grandchild', async () => {
  const grandchild = `${PRELUDE} process.on('workerMessage', (port) => port.postMessage('found'));
    parentPort.postMessage(require('node:worker_threads').threadId); setInterval(() => {}, 1e6)`;
  await using worker = start(
    "new Worker(workerData, { eval: true }).on('message', (id) => parentPort.postMessage(id))",
    { workerData: grandchild },
  );
  const { port1, port2 } = new MessageChannel();
  await postMessageToThread(await answerOf(worker), port2, [port2]);
  assert.equal(await answerOf(port1), 'found');
  await assert.rejects(postMessageToThread(1e6, 0), { code: 'ERR_WORKER_MESSAGING_FAILED' });
});

test('--abort-on-uncaught-exception spares a worker and an ordinary exit', async () => {
  const code = "new worker_threads.Worker('throw 1', { eval: true }).on('error', console.log)";
  const ended = await runDevir(['--abort-on-uncaught-exception', '-e', code]);
  assert.deepEqual([ended.code, ended.stdout], [0, '1\n']);
});

test('workers that follow one another each get their own data, environment and limits', async () => {
  const code = `const { parentPort, workerData } = require('node:worker_threads');
    const heap = require('node:v8').getHeapStatistics().heap_size_limit;
    parentPort.postMessage([workerData, process.env.ROUND, heap < 500e6, globalThis.seen]);
    globalThis.seen = true;`;
  for (let round = 0; round < 8; round++) {
    const isLimited = round % 3 === 2;
    const worker = new Worker(code, {
      eval: true,
      workerData: round,
      env: { ROUND: round },
      resourceLimits: isLimited ? { maxOldGenerationSizeMb: 64 } : {},
    });
    const [[message]] = await Promise.all([once(worker, 'message'), once(worker, 'exit')]);
    assert.deepEqual(message, [round, `${round}`, isLimited, undefined]);
  }
});

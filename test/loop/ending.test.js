import assert from 'node:assert/strict';
import { test } from 'node:test';
import { runDevir, runFiles } from '../support/program.js';

const EXIT_CODES = {
  'nothing is left to do': ['setTimeout(() => {}, 1)', 0],
  'it sets process.exitCode': ['process.exitCode = 4', 4],
  'it calls process.exit in a timer': ['setInterval(() => process.exit(5), 1)', 5],
  'an error is not caught': ['setImmediate(() => { throw new Error(); })', 1],
  'a rejection is not handled': ['Promise.reject(new Error())', 1],
  'the handler of an error throws': [
    "process.on('uncaughtException', () => { throw 2; }); throw 1",
    7,
  ],
  'a top-level await never settles': ['await new Promise(() => {})', 13],
  'only unreferenced timers are left': ['setInterval(() => {}, 1).unref()', 0],
};

for (const [situation, [script, code]] of Object.entries(EXIT_CODES)) {
  test(`a program ends with ${code} when ${situation}`, async () => {
    assert.equal((await runDevir(['-e', script])).code, code);
  });
}

test('beforeExit can start more work, and exit comes last', async () => {
  const { stdout } = await runFiles({
    'main.js': `
      process.once('beforeExit', () => setTimeout(() => console.log('more')));
      process.on('beforeExit', () => console.log('beforeExit'));
      process.on('exit', () => { console.log('exit'); setTimeout(() => console.log('never')); });`,
  });
  assert.equal(stdout, 'beforeExit\nmore\nbeforeExit\nexit\n');
});

test('the queues go on behind a callback that throws', async () => {
  const { stdout } = await runFiles({
    'main.js': `
      process.on('uncaughtException', (error) => console.log(error));
      const schedulers = [process.nextTick, queueMicrotask, setImmediate];
      for (const schedule of schedulers) {
        schedule(() => { throw 'thrown'; });
        schedule(() => console.log(schedule.name));
      }`,
  });
  assert.equal(stdout, 'thrown\nnextTick\nthrown\nqueueMicrotask\nthrown\nsetImmediate\n');
});

test('a top-level await that never settles names its line', async () => {
  const { stderr } = await runFiles({
    'main.mjs': "import './stuck.mjs';",
    'stuck.mjs': '\n\nawait new Promise(() => {});',
  });
  assert.match(stderr, /stuck\.mjs:3\b/);
});

test('a finalizer that is due when the loop ends still runs', async () => {
  const script = `globalThis.registry = new FinalizationRegistry(console.log);
    registry.register({}, 'finalized');
    setImmediate(gc);`;
  assert.equal((await runDevir(['--expose-gc', '-e', script])).stdout, 'finalized\n');
});

test('a stack overflow can be caught while async hooks are on', async () => {
  const source = `async_hooks.createHook({ init() {} }).enable();
    const recurse = () => [new Promise(() => {}), recurse()];
    try { recurse() } catch (error) { error.name }`;
  const { code, stdout } = await runDevir(['-p', source]);
  assert.deepEqual([code, stdout], [0, 'RangeError\n']);
});

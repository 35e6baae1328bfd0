import assert from 'node:assert/strict';
import { join } from 'node:path';
import { run, test } from 'node:test';
import { makeFolder, runDevir, runFiles, startDevir } from '../support/program.js';

const HEAD = "import { after, afterEach, before, beforeEach, describe, test } from 'node:test';";
const runSource = (source, flags = []) =>
  runFiles({ 'a.mjs': HEAD + source }, ['--test-reporter=tap', ...flags]);
const points = (tap) =>
  [...tap.matchAll(/^ *((?:not )?ok) \d+ - (.*)$/gm)].map(
    ([, verdict, name]) => `${verdict} ${name}`,
  );

const FAILURES = {
  'a throw': '() => { throw 1; }',
  'a rejection': 'async () => { throw 1; }',
  'an error given to the callback': '(t, done) => done(1)',
  'a throw in a later callback': '(t, done) => { setImmediate(() => { throw 1; }); }',
  'a promise that never settles': '() => new Promise(() => {})',
  'a timeout': '{ timeout: 1 }, (t, done) => {}',
  'an unmet plan': '(t) => t.plan(1)',
  'a failing hook': '(t) => t.after(() => { throw 1; })',
};

for (const [cause, body] of Object.entries(FAILURES)) {
  test(`${cause} fails its test and the process, and the next test still runs`, async () => {
    const { code, stdout } = await runSource(`test('first', ${body}); test('next', () => {});`);
    assert.deepEqual([code, points(stdout)], [1, ['not ok first', 'ok next']]);
  });
}

test('exiting in the middle of a test is a failure', async () => {
  assert.equal((await runSource("test('a', () => process.exit(0));")).code, 1);
});

test('hooks run from the outside in, and back out', async () => {
  const { stderr } = await runSource(`
    const say = (word) => () => console.error(word);
    before(say(1)); beforeEach(say(3)); afterEach(say(7)); after(say(9));
    describe('suite', () => {
      before(say(2)); beforeEach(say(4)); afterEach(say(6)); after(say(8));
      test('test', say(5));
    });`);
  assert.equal(stderr.replaceAll('\n', ''), '123456789');
});

test('names and `only` select tests', async () => {
  const source = "describe('s', () => { test('a'); test.only('b'); }); test('c');";
  assert.deepEqual(points((await runSource(source)).stdout), ['ok b', 'ok s']);
  const named = await runSource(source.replace('.only', ''), ['--test-name-pattern=^c']);
  assert.deepEqual(points(named.stdout), ['ok c']);
});

test('--test finds test files, skips packages, and fails a file that crashes', async () => {
  const cwd = makeFolder({
    'a.test.mjs': `${HEAD} process.stdout.write('no line break'); test('a');`,
    'test/b.js': 'syntax error',
    'node_modules/p/c.test.js': 'throw 1',
  });
  const { code, stdout } = await runDevir(['--test', '--test-reporter=tap'], { cwd });
  assert.deepEqual([code, points(stdout)], [1, ['ok a', 'not ok test/b.js']]);
});

test('ending the runner ends the test file that it is running', async () => {
  const cwd = makeFolder({
    'a.test.js': "console.log('pid', process.pid); setInterval(() => {}, 1000);",
  });
  const runner = startDevir(['--test'], { cwd });
  await runner.printed('pid');
  runner.child.kill();
  const { code, stdout } = await runner.ended;
  assert.equal(code, 1);
  assert.throws(() => process.kill(Number(/pid (\d+)/.exec(stdout)[1]), 0), { code: 'ESRCH' });
});

test('run() hands over what a test in another process threw', async () => {
  const cwd = makeFolder({ 'a.mjs': `${HEAD} test('a', (t) => t.assert.deepEqual([1], [2]));` });
  const events = await run({ files: [join(cwd, 'a.mjs')] }).toArray();
  const { cause } = events.find(({ type }) => type === 'test:fail').data.details.error;
  assert.deepEqual([cause.code, cause.actual], ['ERR_ASSERTION', [1]]);
});

test('a snapshot passes once written, until the value changes', async () => {
  const cwd = makeFolder({
    'a.mjs': `${HEAD} test('a', (t) => t.assert.snapshot(process.argv[2]));`,
  });
  const exitCodeOf = async (...args) => (await runDevir(args, { cwd })).code;
  assert.equal(await exitCodeOf('--test-update-snapshots', 'a.mjs', '`\\$'), 0);
  assert.equal(await exitCodeOf('a.mjs', '`\\$'), 0);
  assert.equal(await exitCodeOf('a.mjs', 'other'), 1);
});

test('a mocked method records its calls and is restored after the test', async (t) => {
  const object = { double: (value) => value * 2 };
  await t.test((inner) => {
    const { mock } = inner.mock.method(object, 'double', () => 0);
    assert.equal(object.double(4), 0);
    assert.deepEqual(mock.calls[0].arguments, [4]);
  });
  assert.equal(object.double(4), 8);
});

test('mocked timers fire in order as the clock is moved', (t) => {
  t.mock.timers.enable({ now: 1000 });
  const fired = [];
  setTimeout(() => fired.push('late'), 25);
  setInterval(() => fired.push('tick'), 10);
  t.mock.timers.tick(30);
  assert.deepEqual([fired, Date.now()], [['tick', 'tick', 'late', 'tick'], 1030]);
});

test('a mocked module stands in until it is restored', async (t) => {
  const mock = t.mock.module('node:os', { exports: { EOL: '|' } });
  assert.equal((await import('node:os')).EOL, '|');
  assert.equal((await import('node:os')).default.EOL, '|');
  mock.restore();
  assert.equal((await import('node:os')).EOL, '\n');
});

import assert from 'node:assert/strict';
import fs from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { makeFolder, repository, runDevir, startDevir } from '../support/program.js';

const CALLBACK_KINDS = ['tick', 'microtask', 'promise', 'timer', 'immediate', 'request', 'event'];

function readTrace(file) {
  const { traceEvents, otherData } = JSON.parse(fs.readFileSync(file, 'utf8'));
  const ofKind = (...kinds) => traceEvents.filter((event) => kinds.includes(event.cat));
  const output = ofKind('output')
    .map((event) => event.args.text)
    .join('');
  return { ofKind, output, dropped: otherData.droppedEvents };
}

async function trace(...args) {
  const file = join(makeFolder(), 'trace.json');
  const run = await runDevir([`--trace-loop=${file}`, ...args]);
  return { run, ...readTrace(file) };
}

const traceExample = (name) => trace(join(repository, 'docs/examples', name));
const lineOf = (event) => Number(event.args.site.split(':').at(-2));

test('the trace of order.js has its callbacks in the order they ran, each with its line', async () => {
  const { run, ofKind, output } = await traceExample('order.js');
  const callbacks = ofKind(...CALLBACK_KINDS);
  assert.deepEqual(
    callbacks.map((event) => `${event.cat} ${lineOf(event)}`),
    ['tick 8', 'promise 7', 'promise 11', 'timer 2', 'promise 4', 'timer 6'],
  );
  assert.equal(callbacks[4].args.cause, callbacks[3].args.id);
  assert.ok(callbacks.every((event) => event.args.waitedUs >= 0));
  assert.deepEqual(
    ofKind('drain').map((event) => event.name),
    ['ticks', 'microtasks', 'microtasks'],
  );
  assert.equal(output, run.stdout);
});

test('the trace of recursion.js has one immediate in each turn, caused by the one before', async () => {
  const { run, ofKind, output, dropped } = await traceExample('recursion.js');
  const immediates = ofKind('immediate');
  const checks = ofKind('phase').filter((phase) => phase.name === 'check');
  assert.equal(immediates.length, 49_999);
  for (const [index, { ts, args }] of immediates.entries()) {
    assert.ok(checks[index].ts <= ts && ts <= checks[index].ts + checks[index].dur);
    if (index > 0) assert.equal(args.cause, immediates[index - 1].args.id);
  }
  assert.deepEqual([output, dropped], [run.stdout, 0]);
});

test('the trace of pool.mjs has each job on a thread of the pool, before its callback', async () => {
  const { run, ofKind, output } = await traceExample('pool.mjs');
  const jobs = ofKind('job');
  const lines = jobs.map(lineOf);
  assert.deepEqual([lines[0], lines.at(-1)], [13, 21]);
  assert.ok(lines.includes(18));
  for (const job of jobs) {
    const callback = ofKind('request').find((request) => request.args.cause === job.args.id);
    assert.ok(job.tid > 1 && job.args.queuedUs >= 0);
    assert.ok(callback.ts >= job.ts + job.dur - 0.01);
  }
  assert.equal(output, run.stdout);
});

for (const [ending, code] of [
  ['process.exit(3)', 3],
  ['throw new Error()', 1],
]) {
  test(`the trace survives ${ending}`, async () => {
    const { run, ofKind } = await trace('-e', `setTimeout(function last() { ${ending} })`);
    assert.equal(run.code, code);
    assert.equal(ofKind('timer')[0].name, 'last');
  });
}

const INTERRUPTED = {
  'an idle loop': "setInterval(() => console.log('ready'), 5)",
  'an endless loop': "setTimeout(() => { console.log('ready'); for (;;); })",
  'a program that catches it and then passes it on': `
    process.once('SIGINT', () => process.kill(process.pid, 'SIGINT'));
    setInterval(() => console.log('ready'), 5)`,
};

for (const [situation, script] of Object.entries(INTERRUPTED)) {
  test(`the trace survives Ctrl-C in ${situation}`, async () => {
    const file = join(makeFolder(), 'trace.json');
    const { child, printed, ended } = startDevir([`--trace-loop=${file}`, '-e', script]);
    await printed('ready');
    child.kill('SIGINT');
    assert.equal((await ended).signal, 'SIGINT');
    assert.ok(readTrace(file).ofKind('timer').length > 0);
  });
}

test('a long trace keeps its end, and says how much it dropped', async () => {
  const file = join(makeFolder(), 'trace.json');
  const script = `for (let i = 0; i < 30_000; i++) console.log(String(i).padEnd(1900))`;
  await runDevir([`--trace-loop=${file}`, '-e', script]);
  const { ofKind, dropped } = readTrace(file);
  assert.equal(ofKind('output').length + dropped, 30_000);
  assert.ok(dropped > 0);
  assert.equal(ofKind('output').at(-1).args.text.trim(), '29999');
});

test('output that is not UTF-8 leaves the trace valid', async () => {
  const { output } = await trace('-e', 'process.stdout.write(Buffer.from([0x22, 0xff, 0x5c, 0]))');
  assert.equal(output, '"\ufffd\\\0');
});

test('a trace file that cannot be written stops the program before it starts', async () => {
  const run = await runDevir([`--trace-loop=${makeFolder()}/no/trace.json`, '-p', '1']);
  assert.deepEqual([run.code, run.stdout], [9, '']);
});

test('a program that stands in the place of the trace is not written over', async () => {
  const program = `${makeFolder({ 'app.js': 'console.log(1)' })}/app.js`;
  const run = await runDevir(['--trace-loop', program]);
  assert.deepEqual([run.code, fs.readFileSync(program, 'utf8')], [9, 'console.log(1)']);
});

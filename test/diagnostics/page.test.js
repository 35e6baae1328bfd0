import assert from 'node:assert/strict';
import { join } from 'node:path';
import { describe, test } from 'node:test';
import {
  makeFolder,
  repository,
  runDevir,
  startCommand,
  unlessInstalled,
} from '../support/program.js';

const BROWSER_FLAGS = [
  '--headless',
  '--no-sandbox',
  '--disable-gpu',
  '--disable-background-networking',
  '--host-resolver-rules=MAP * ~NOTFOUND',
  '--dump-dom',
];

/** The document that Chromium has made of a program's trace at one step, without its scripts. */
async function render(program, step) {
  const folder = makeFolder();
  await runDevir([`--trace-loop=${folder}/trace.html`, program]);
  const flags = [...BROWSER_FLAGS, `--user-data-dir=${folder}/profile`];
  const { stdout } = await startCommand('chromium', [
    ...flags,
    `file://${folder}/trace.html#step=${step}`,
  ]).ended;
  const html = stdout.replace(/<script type="module">.*<\/script>/s, '');
  const inside = (id) => new RegExp(`<(\\w+) id="${id}"[^>]*>(.*?)</\\1>`, 's').exec(html)[2];
  const items = (id) =>
    [...inside(id).matchAll(/<li[^>]*>([^<]*)<small[^>]*>([^<]*)/g)].map((item) =>
      `${item[1]} ${item[2]}`.trim(),
    );
  return { html, inside, items };
}

const example = (name) => join(repository, 'docs/examples', name);

describe('the page of a trace', { skip: unlessInstalled('chromium') }, () => {
  test('shows the boxes, the line and the console of a step', async () => {
    const source = `process.nextTick(() => {});
      Promise.resolve().then(() => {});
      setImmediate(() => {});
      console.log('hello');`;
    const { inside, items } = await render(join(makeFolder({ 'a.js': source }), 'a.js'), 5);
    assert.deepEqual(items('stack'), ['main script']);
    assert.deepEqual(items('microtasks'), ['tick a.js:1', 'promise job a.js:2']);
    assert.deepEqual(items('callbacks'), ['immediate a.js:3']);
    assert.match(inside('source'), /<li class="current">\s*console\.log/);
    assert.match(inside('console'), />hello\n</);
  });

  test('keeps function names, output and source as text', async () => {
    const markup = '</script><!--<img src=x onerror=alert(1)>';
    const source = `setImmediate({ '${markup}'() { console.log('${markup}'); } }['${markup}']);`;
    const { html, inside } = await render(join(makeFolder({ 'a.js': source }), 'a.js'), 4);
    assert.doesNotMatch(html, /<img/);
    for (const id of ['stack', 'console', 'source']) assert.match(inside(id), /&lt;img src=x/);
  });

  test('steps through a trace of 200,000 events', async () => {
    const source = `let left = 70_000;
      (function again() { if (left-- > 0) setImmediate(again); })();`;
    const { html, inside, items } = await render(
      join(makeFolder({ 'a.js': source }), 'a.js'),
      100_001,
    );
    assert.match(inside('summary'), /70,00\d callbacks/);
    assert.deepEqual(items('stack'), ['immediate again a.js:2']);
    assert.ok(html.length < 100_000, 'the document does not grow with the trace');
  });

  test("ends with all of a program's output, and counts its jobs", async () => {
    const { inside } = await render(example('pool.mjs'), 1e9);
    assert.match(inside('summary'), /[1-9]\d* pool jobs/);
    assert.match(inside('console'), /the loop kept turning/);
  });
});

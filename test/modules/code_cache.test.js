import assert from 'node:assert/strict';
import fs from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { makeFolder, runDevir } from '../support/program.js';

/** Large enough to be worth caching. */
function programPrinting(value) {
  const functions = Array.from(
    { length: 2000 },
    (_, index) => `function f${index}() { return ${value}; }`,
  );
  return `${functions.join('\n')}\nconsole.log(f1999());`;
}

function setUp(name) {
  const folder = makeFolder({ [name]: programPrinting(1) });
  const cache = join(folder, 'cache');
  const run = async (...flags) =>
    (await runDevir([...flags, name], { cwd: folder, env: { DEVIR_CACHE_DIR: cache } })).stdout;
  const entries = () =>
    fs
      .readdirSync(cache, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map((entry) => join(entry.parentPath, entry.name));
  return { file: join(folder, name), cache, run, entries };
}

for (const name of ['main.cjs', 'main.mjs']) {
  test(`an edit of the same length to ${name} takes effect`, async () => {
    const { file, cache, run, entries } = setUp(name);
    assert.deepEqual([await run(), await run()], ['1\n', '1\n']);
    assert.ok(entries().length > 0);
    assert.equal(fs.statSync(cache).mode & 0o077, 0);
    fs.writeFileSync(file, programPrinting(2));
    assert.equal(await run(), '2\n');
  });
}

test('a damaged entry, a cut one or other V8 flags change no result', async () => {
  const { run, entries } = setUp('main.cjs');
  const damages = [(bytes) => bytes.fill(0xff, 200, 900), (bytes) => bytes.subarray(0, 100)];
  await run();
  for (const damage of damages) {
    for (const entry of entries()) fs.writeFileSync(entry, damage(fs.readFileSync(entry)));
    assert.equal(await run(), '1\n');
  }
  assert.equal(await run('--no-lazy'), '1\n');
});

test('a cache folder that others can write to is left alone', async () => {
  const { cache, run, entries } = setUp('main.cjs');
  fs.mkdirSync(cache);
  fs.chmodSync(cache, 0o777);
  assert.equal(await run(), '1\n');
  assert.deepEqual(entries(), []);
});

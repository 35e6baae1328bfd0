import assert from 'node:assert/strict';
import fs from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { repository, runDevir } from '../support/program.js';

const examples = join(repository, 'docs/examples');

for (const name of fs.readdirSync(examples).filter((each) => /\.m?js$/.test(each))) {
  test(`${name} prints its .out file`, async () => {
    const expected = fs.readFileSync(join(examples, name.replace(/\.m?js$/, '.out')), 'utf8');
    const run = await runDevir([join(examples, name)]);
    assert.deepEqual(run, { code: 0, signal: null, stdout: expected, stderr: '' });
  });
}

test("the README's first example is tour.mjs", () => {
  const [, example] = /```js\n(.*?)```/s.exec(
    fs.readFileSync(join(repository, 'README.md'), 'utf8'),
  );
  assert.equal(example, fs.readFileSync(join(examples, 'tour.mjs'), 'utf8'));
});

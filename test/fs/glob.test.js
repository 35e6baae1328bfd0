import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { promisify } from 'node:util';
import { makeFolder } from '../support/program.js';

const FILES = [
  'a.js',
  'b.md',
  '.dot.js',
  'f1',
  'f2',
  'lib/c.js',
  'lib/deep/d.js',
  'lib/.hidden/e.js',
];
const cwd = makeFolder(Object.fromEntries(FILES.map((name) => [name, ''])));
fs.symlinkSync('..', `${cwd}/lib/up`);

for (const [pattern, expected] of Object.entries({
  '*.js': ['a.js'],
  '.*': ['.dot.js'],
  '**/*.js': ['a.js', 'lib/c.js', 'lib/deep/d.js'],
  'lib/**': ['lib', 'lib/c.js', 'lib/deep', 'lib/deep/d.js', 'lib/up'],
  'lib/*/a.js': ['lib/up/a.js'],
  'lib/.hidden/?.js': ['lib/.hidden/e.js'],
  '*/': ['lib'],
  '{a,b}.{js,md}': ['a.js', 'b.md'],
  'f{1..3}': ['f1', 'f2'],
  'f[!1]': ['f2'],
  'f[[:digit:]]': ['f1', 'f2'],
  '!(f*|lib)': ['a.js', 'b.md'],
  '+(a|b).@(js|md)': ['a.js', 'b.md'],
  'lib/../b.md': ['b.md'],
  'missing/*': [],
})) {
  test(`glob finds the same for ${pattern} in each form`, async () => {
    assert.deepEqual(fs.globSync(pattern, { cwd }).sort(), expected);
    assert.deepEqual((await promisify(fs.glob)(pattern, { cwd })).sort(), expected);
    assert.deepEqual((await Array.fromAsync(fs.promises.glob(pattern, { cwd }))).sort(), expected);
  });
}

test('an excluded folder is not entered', () => {
  for (const exclude of [['lib/deep'], (name) => name.endsWith('deep')]) {
    assert.deepEqual(fs.globSync('**/*.js', { cwd, exclude }).sort(), ['a.js', 'lib/c.js']);
  }
});

test('following links ends at a loop', () => {
  assert.deepEqual(fs.globSync('**/d.js', { cwd, followSymlinks: true }), ['lib/deep/d.js']);
});

test('matchesGlob agrees with glob about every file', () => {
  for (const pattern of ['**/*.js', '*', '**/.*', 'lib/**', '**/{deep,.hidden}/*']) {
    const found = fs.globSync(pattern, { cwd });
    for (const file of FILES)
      assert.equal(path.matchesGlob(file, pattern), found.includes(file), `${pattern} ${file}`);
  }
});

test('a pattern with too many alternatives is refused', () => {
  for (const pattern of ['{1..999999999}', '{a,b}'.repeat(40)]) {
    assert.throws(() => path.matchesGlob('a', pattern), { code: 'ERR_OUT_OF_RANGE' });
  }
});

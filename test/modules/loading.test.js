import assert from 'node:assert/strict';
import fs from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { makeFolder, runFiles } from '../support/program.js';

function project(files) {
  const folder = makeFolder(files);
  return {
    folder,
    require: createRequire(join(folder, 'main.js')),
    load: (name, options) => import(`${pathToFileURL(folder)}/${name}`, options),
  };
}

const manifest = JSON.stringify;

test('exports picks by condition and by pattern, and hides the rest', async () => {
  const { require, load } = project({
    'node_modules/a/package.json': manifest({
      exports: {
        '.': { import: './m.mjs', require: './c.cjs' },
        './parts/*': './lib/*.cjs',
        './parts/secret': null,
      },
    }),
    'node_modules/a/m.mjs': "export default 'import'",
    'node_modules/a/c.cjs': "module.exports = 'require'",
    'node_modules/a/lib/one.cjs': 'module.exports = 1',
    'node_modules/a/lib/secret.cjs': '',
    'main.mjs': "export { default } from 'a'",
  });
  assert.equal(require('a'), 'require');
  assert.equal((await load('main.mjs')).default, 'import');
  assert.equal(require('a/parts/one'), 1);
  for (const hidden of ['a/c.cjs', 'a/parts/secret']) {
    assert.throws(() => require(hidden), { code: 'ERR_PACKAGE_PATH_NOT_EXPORTED' });
  }
  assert.throws(() => require('a/parts/../c'), { code: 'ERR_INVALID_MODULE_SPECIFIER' });
});

test('a package reaches itself by name and through imports', () => {
  const { require } = project({
    'package.json': manifest({ name: 'self', exports: './a.js', imports: { '#b': './b.js' } }),
    'a.js': "module.exports = require('#b') + 1",
    'b.js': 'module.exports = 1',
  });
  assert.equal(require('self'), 2);
});

test('CommonJS gives its names to import, through a re-export too', async () => {
  const { load } = project({
    'a.cjs': "module.exports = require('./b.cjs')",
    'b.cjs': 'exports.x = 1',
  });
  assert.equal((await load('a.cjs')).x, 1);
});

test('require loads an ES module unless it awaits', () => {
  const { require } = project({ 'plain.js': 'export const x = 1', 'waits.mjs': 'await 0' });
  assert.equal(require('./plain.js').x, 1);
  assert.throws(() => require('./waits.mjs'), { code: 'ERR_REQUIRE_ASYNC_MODULE' });
});

test('a query makes another instance of a module', async () => {
  const { load } = project({ 'a.mjs': 'export default {}' });
  assert.equal(await load('a.mjs'), await load('a.mjs'));
  assert.notEqual((await load('a.mjs?again')).default, (await load('a.mjs')).default);
});

test('JSON needs its attribute, and is the value that require gives', async () => {
  const { require, load } = project({ 'a.json': '{"x":1}' });
  await assert.rejects(load('a.json'), { code: 'ERR_IMPORT_ATTRIBUTE_MISSING' });
  assert.equal((await load('a.json', { with: { type: 'json' } })).default, require('./a.json'));
});

test('a linked package finds its dependencies from where it really is', () => {
  const { folder, require } = project({
    'packages/a/index.js': "module.exports = require('b')",
    'packages/node_modules/b/index.js': 'module.exports = __filename',
    'node_modules/.keep': '',
  });
  fs.symlinkSync('../packages/a', join(folder, 'node_modules/a'));
  assert.equal(require('a'), join(folder, 'packages/node_modules/b/index.js'));
});

test('a file made after a failed require is found', () => {
  const { folder, require } = project({});
  assert.throws(() => require('./late'), { code: 'MODULE_NOT_FOUND' });
  fs.writeFileSync(join(folder, 'late.js'), 'module.exports = 1');
  assert.equal(require('./late'), 1);
});

test('a byte order mark, CRLF, a shebang and an odd path change nothing', async () => {
  const run = await runFiles({
    'ölçü #1 %41?/main.mjs':
      "\ufeff#!/usr/bin/env devir\r\nimport a from './a.js';\r\nconsole.log(a);\r\n",
    'ölçü #1 %41?/a.js': "\ufeff#!/bin/false\r\nmodule.exports = require('./b.json');\r\n",
    'ölçü #1 %41?/b.json': '\ufeff42\r\n',
    'ölçü #1 %41?/package.json': '\ufeff{"type":"commonjs"}\r\n',
  });
  assert.deepEqual([run.stdout, run.stderr], ['42\n', '']);
});

test('hooks steer both require and import', async () => {
  const { stdout } = await runFiles({
    'main.cjs': `
      require('node:module').registerHooks({
        load(url, context, next) {
          if (!url.endsWith('.txt')) return next(url, context);
          return { format: 'commonjs', source: 'module.exports = 7', shortCircuit: true };
        },
      });
      import('./b.txt').then((b) => console.log(require('./a.txt'), b.default));`,
    'a.txt': '',
    'b.txt': '',
  });
  assert.equal(stdout, '7 7\n');
});

test('a syntax error names its file and line', async () => {
  const run = await runFiles({ 'main.mjs': "import './bad.mjs'", 'bad.mjs': '\nlet let;' });
  assert.equal(run.code, 1);
  assert.match(run.stderr, /bad\.mjs:2\b/);
});

test('no exports map, however malformed, leads out of its package', () => {
  let seed = 1;
  const pick = (items) => items[(seed = (seed * 48271) % 2147483647) % items.length];
  const parts = [
    '.',
    '..',
    '*',
    '',
    'a',
    '%2e%2e',
    '%2f',
    '\\',
    'node_modules',
    'outside.js',
    '\0',
    '#',
  ];
  const path = () =>
    ['.', pick(parts), pick(parts), pick(parts)].slice(0, pick([1, 2, 3, 4])).join('/');
  const target = () =>
    pick([
      path,
      path,
      path,
      () => null,
      () => 1,
      () => [target(), target()],
      () => ({ [pick(['node', 'default', '0', '.'])]: target() }),
    ])();

  const files = { 'node_modules/outside.js': '' };
  for (let index = 0; index < 300; index++) {
    files[`node_modules/p${index}/package.json`] = manifest({
      exports: { [path()]: target(), './*': target() },
    });
    files[`node_modules/p${index}/a`] = '';
  }
  const { folder, require } = project(files);
  let found = 0;
  for (let attempt = 0; attempt < 6000; attempt++) {
    const name = `p${attempt % 300}`;
    let file;
    try {
      file = require.resolve(name + path().slice(1));
    } catch (error) {
      assert.match(error.code, /^(ERR_|MODULE_NOT_FOUND)/);
      continue;
    }
    assert.equal(file, join(folder, 'node_modules', name, 'a'));
    found++;
  }
  assert.ok(found > 0);
});

import assert from 'node:assert/strict';
import fs from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { makeFolder, runDevir, runFiles } from '../support/program.js';

test('a module knows whether it is being preloaded', async () => {
  const source = 'console.log(module.isPreloading)';
  const { stdout } = await runFiles({ 'a.js': source, 'b.js': source }, ['-r', './b.js']);
  assert.equal(stdout, 'true\nfalse\n');
});

test('import.meta.resolve takes a parent only under its flag', async () => {
  assert.deepEqual(['./a.js'].map(import.meta.resolve), [new URL('a.js', import.meta.url).href]);
  const files = { 'a.mjs': "console.log(import.meta.resolve('./b', 'file:///c/'))" };
  const { stdout } = await runFiles(files, ['--experimental-import-meta-resolve']);
  assert.equal(stdout, 'file:///c/b\n');
});

test('NODE_PRESERVE_SYMLINKS keeps the path of a link', async () => {
  const cwd = makeFolder({ 'real.js': '' });
  fs.symlinkSync('real.js', join(cwd, 'link.js'));
  const env = { NODE_PRESERVE_SYMLINKS: '1' };
  const { stdout } = await runDevir(['-p', "require.resolve('./link')"], { cwd, env });
  assert.equal(stdout, `${cwd}/link.js\n`);
});

test('--no-global-search-paths leaves NODE_PATH out', async () => {
  const env = { NODE_PATH: makeFolder({ 'extra.js': '' }) };
  const code = ['-e', "require('extra')"];
  assert.equal((await runDevir(code, { env })).code, 0);
  assert.equal((await runDevir(['--no-global-search-paths', ...code], { env })).code, 1);
});

test('--experimental-import-text imports any file as a string', async () => {
  const files = {
    'a.mjs': "import text from './b.json' with { type: 'text' }; console.log(text)",
    'b.json': '{ broken',
  };
  assert.equal((await runFiles(files, ['--experimental-import-text'])).stdout, '{ broken\n');
  assert.equal((await runFiles(files)).code, 1);
});

test('an error in an ES module shows its line, however the module was reached', async () => {
  const thrower = "throw new Error('x'); // The line";
  for (const files of [
    { 'a.cjs': "require('./b.mjs')", 'b.mjs': thrower },
    { 'a.js': "require('fs'); // The line", 'package.json': '{ "type": "module" }' },
  ]) {
    assert.match((await runFiles(files)).stderr, /The line/);
  }
});

test('the old names of tls load', async () => {
  const [tls, wrap, common] = ['tls', '_tls_wrap', '_tls_common'].map(process.getBuiltinModule);
  assert.equal(wrap.TLSSocket, tls.TLSSocket);
  assert.equal(common.createSecureContext, tls.createSecureContext);
});

test('the built-in modules load after a program has frozen the prototypes', async () => {
  const source = `for (const type of [Object, Array, Function]) Object.freeze(type.prototype);
    for (const name of require('module').builtinModules) require(name);
    console.log(Buffer.from('a').toLocaleString());`;
  assert.equal((await runFiles({ 'a.js': source })).stdout, 'a\n');
});

test("the names of a CommonJS module are found after a package has replaced String's startsWith", async () => {
  const { stdout } = await runFiles({
    'a.cjs': `String.prototype.startsWith = function (start) { return this.indexOf(start) === 0; };
      import('./b.cjs').then(({ name }) => console.log(name));`,
    'b.cjs': 'module.exports.name = 1;',
  });
  assert.equal(stdout, '1\n');
});

test('a name that TypeScript passes on from a default export can be imported', async () => {
  const { stdout } = await runFiles({
    'a.mjs': "import { name } from './b.cjs'; console.log(name);",
    'b.cjs': `exports.name = void 0;
      Object.defineProperty(exports, "name", { enumerable: true, get: function () { return Object({ default: 1 }).default; } });`,
  });
  assert.equal(stdout, '1\n');
});

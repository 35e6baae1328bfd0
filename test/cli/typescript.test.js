import assert from 'node:assert/strict';
import { SourceMap, stripTypeScriptTypes } from 'node:module';
import { test } from 'node:test';
import { makeFolder, runDevir, runFiles } from '../support/program.js';

const WITH_ENUM = 'enum Color { red, green }\n\ninterface Unused {}\nthrow new Error(Color[1]);\n';

test('.ts, .mts and .cts files load each other', async () => {
  const { stdout } = await runFiles({
    'a.mts': "import b from './b.cts'; console.log(b satisfies number)",
    'b.cts': "module.exports = new (require('./c.ts').Box)(3).size",
    'c.ts': 'export class Box { constructor(public size: number) {} }',
  });
  assert.equal(stdout, '3\n');
});

for (const name of ['a.cts', 'a.mts']) {
  test(`an error after an enum in ${name} has its own line, also from the cache`, async () => {
    const cwd = makeFolder({ [name]: `\uFEFF${WITH_ENUM.replaceAll('\n', '\r\n')}` });
    const options = { cwd, env: { DEVIR_CACHE_DIR: makeFolder() } };
    for (let run = 0; run < 2; run++) {
      const { stderr } = await runDevir([name], options);
      assert.ok(stderr.startsWith(`${cwd}/${name}:4\nthrow new`), stderr);
      assert.ok(stderr.includes(`${name}:4:7`), stderr);
    }
  });
}

test('a syntax error in TypeScript names its line', async () => {
  const { code, stderr } = await runFiles({ 'a.ts': '\nlet a: = 1' });
  assert.equal(code, 1);
  assert.match(stderr, /a\.ts:2\nlet a: = 1\n {7}\^/);
});

test('stripping types keeps every position', () => {
  assert.equal(stripTypeScriptTypes('let a: number = 1'), 'let a         = 1');
  assert.throws(() => stripTypeScriptTypes(WITH_ENUM), {
    code: 'ERR_UNSUPPORTED_TYPESCRIPT_SYNTAX',
  });
});

test('stack traces follow a source map only when asked to', async () => {
  const options = { mode: 'transform', sourceMap: true, sourceUrl: 'source.ts' };
  const files = { 'built.js': stripTypeScriptTypes(WITH_ENUM, options) };
  assert.match((await runFiles(files, ['--enable-source-maps'])).stderr, /source\.ts:4:7/);
  assert.doesNotMatch((await runFiles(files)).stderr, /source\.ts/);
});

test('a map that is missing changes nothing', async () => {
  const files = { 'a.js': 'null.x\n//# sourceMappingURL=gone.map' };
  assert.match((await runFiles(files, ['--enable-source-maps'])).stderr, /a\.js:1:6/);
});

test('SourceMap finds the entry at or before a place', () => {
  const map = new SourceMap({ sources: ['a'], names: ['n'], mappings: 'AAAA;IAgBEA' });
  const origin = { name: 'n', fileName: 'a', lineNumber: 17, columnNumber: 5 };
  assert.deepEqual(map.findOrigin(2, 7), origin);
});

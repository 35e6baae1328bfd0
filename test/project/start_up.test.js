import assert from 'node:assert/strict';
import { builtinModules } from 'node:module';
import { test } from 'node:test';
import { runDevir } from '../support/program.js';

test('each built-in module loads first, with every member', async () => {
  for (const name of [...builtinModules, 'devir:http', 'devir:loop']) {
    const run = await runDevir(['--no-warnings', '-e', `Object.values(require('${name}'))`]);
    assert.deepEqual({ name, code: run.code, stderr: run.stderr }, { name, code: 0, stderr: '' });
  }
});

test('every global has a value', () => {
  const names = Object.getOwnPropertyNames(globalThis);
  assert.deepEqual(
    names.filter((name) => globalThis[name] === undefined),
    ['undefined'],
  );
});

test('a module that is not implemented loads, and says so when it is used', async () => {
  const classes = { inspector: 'open', sqlite: 'DatabaseSync', wasi: 'WASI' };
  for (const [module, name] of Object.entries(classes)) {
    const { [name]: Class } = await import(`node:${module}`);
    assert.throws(() => new Class(), { code: 'ERR_NOT_IMPLEMENTED' });
  }
});

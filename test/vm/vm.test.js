import assert from 'node:assert/strict';
import { test } from 'node:test';
import vm from 'node:vm';
import { runFiles, startDevir } from '../support/program.js';

test('a context has the language, its sandbox and nothing of the runtime', () => {
  const sandbox = vm.createContext({ given: 1 });
  vm.runInContext(
    'var declared = given + 1; function named() {} globalThis[0] = 3; let hidden',
    sandbox,
  );
  assert.deepEqual(Object.keys(sandbox).sort(), ['0', 'declared', 'given', 'named']);
  sandbox.declared = 5;
  delete sandbox.given;
  assert.equal(
    vm.runInContext('[declared, typeof given, typeof process].join()', sandbox),
    '5,undefined,undefined',
  );
  assert.notEqual(vm.runInContext('Array', sandbox), Array);
});

test('the sandbox can hide a built-in at any time', () => {
  const sandbox = vm.createContext();
  const read = vm.runInContext('() => Math', sandbox);
  for (let count = 0; count < 1e4; count++) read();
  sandbox.Math = 'mine';
  assert.equal(read(), 'mine');
});

test('what an accessor or a proxy of the sandbox throws reaches the script', () => {
  const fail = () => {
    throw new URIError();
  };
  const withAccessor = Object.defineProperty({}, 'x', { get: fail, set: fail });
  for (const sandbox of [withAccessor, new Proxy({}, { get: fail, set: fail })]) {
    for (const code of ['x', 'x = 1'])
      assert.throws(() => vm.runInNewContext(code, sandbox), URIError);
  }
});

test('a context can forbid code from strings', () => {
  const context = vm.createContext({}, { codeGeneration: { strings: false } });
  assert.throws(() => vm.runInContext('eval("1")', context), { name: 'EvalError' });
});

test('the nearest timeout ends a script, with its own promise jobs too', () => {
  const TIMEOUT = { code: 'ERR_SCRIPT_EXECUTION_TIMEOUT' };
  const inner = (timeout) => () => vm.runInThisContext('for (;;);', { timeout });
  assert.throws(
    () => vm.runInNewContext('inner()', { inner: inner(1e6) }, { timeout: 5 }),
    TIMEOUT,
  );
  assert.equal(
    vm.runInNewContext('try { inner() } catch { 1 }', { inner: inner(5) }, { timeout: 1e6 }),
    1,
  );
  const options = { timeout: 5, microtaskMode: 'afterEvaluate' };
  assert.throws(
    () => vm.runInNewContext('Promise.resolve().then(() => { for (;;); })', {}, options),
    TIMEOUT,
  );
});

test('SIGINT interrupts a script that asks for it', async () => {
  const { child, printed, ended } = startDevir([
    '-e',
    `try { vm.runInThisContext('console.log("busy"); for (;;);', { breakOnSigint: true }) }
     catch (error) { console.log(error.code) }`,
  ]);
  await printed('busy');
  child.kill('SIGINT');
  assert.equal((await ended).stdout, 'busy\nERR_SCRIPT_EXECUTION_INTERRUPTED\n');
});

test('a code cache is used if it is whole', () => {
  const cachedData = new vm.Script('6 * 7').createCachedData();
  assert.equal(new vm.Script('6 * 7', { cachedData }).cachedDataRejected, false);
  const script = new vm.Script('6 * 8', { cachedData: cachedData.subarray(0, 9) });
  assert.equal(script.cachedDataRejected, true);
  assert.equal(script.runInNewContext(), 48);
});

test('compileFunction takes parameters and scopes', () => {
  assert.equal(vm.compileFunction('return a + b', ['a'], { contextExtensions: [{ b: 2 }] })(1), 3);
  assert.throws(() => vm.compileFunction('', ['not a name']), SyntaxError);
});

test('modules link in a cycle and import dynamically', async () => {
  const { stdout } = await runFiles(
    {
      'main.mjs': `import vm from 'node:vm';
        const context = vm.createContext({ log: console.log });
        const extra = new vm.SyntheticModule(['n'], () => extra.setExport('n', 2), { context });
        await extra.evaluate();
        const options = { context, importModuleDynamically: () => extra };
        const all = {
          a: new vm.SourceTextModule('import { b } from "b"; export const a = 1; log(b() + (await import("x")).n)', options),
          b: new vm.SourceTextModule('import { a } from "a"; export const b = () => a', options),
        };
        await all.a.link((specifier) => all[specifier]);
        await all.a.evaluate();`,
    },
    ['--experimental-vm-modules'],
  );
  assert.equal(stdout, '3\n');
});

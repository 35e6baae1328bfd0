// Run the mocha command line on CommonJS and ES module tests, serially and in parallel.
const { spawnSync } = require('child_process');
const fs = require('fs');
const os = require('os');
const path = require('path');

const cwd = fs.mkdtempSync(path.join(os.tmpdir(), 'mocha-'));
fs.mkdirSync(path.join(cwd, 'test'));
const chai = JSON.stringify(require.resolve('chai'));
fs.writeFileSync(
  path.join(cwd, 'test/a.cjs'),
  `const assert = require('assert');
const { expect } = require(${chai});
describe('commonjs', () => {
  it('compares deeply', () => expect(new Map([[1, { a: [2] }]])).to.deep.equal(new Map([[1, { a: [2] }]])));
  it('fails an assertion', () => assert.strictEqual(1 + 1, 3));
  it('catches a late throw', (done) => { setTimeout(() => { throw new Error('late'); }); });
  it.skip('is pending');
});`,
);
fs.writeFileSync(
  path.join(cwd, 'test/b.mjs'),
  `import { expect } from ${chai};
import { setTimeout } from 'node:timers/promises';
describe('module', () => {
  let value;
  before(async () => { value = await setTimeout(5, 'ready'); });
  it('waits for hooks', () => { expect(value).to.equal('ready'); });
  it('fails with a message', () => { expect([1, 2]).to.include(3); });
});`,
);

const mocha = path.join(
  path.dirname(require.resolve('mocha/package.json')),
  require('mocha/package.json').bin.mocha,
);
for (const flags of [[], ['--parallel', '--jobs', '2']]) {
  const run = spawnSync(process.execPath, [mocha, '--reporter', 'json', ...flags], {
    cwd,
    encoding: 'utf8',
  });
  process.stderr.write(run.stderr);
  const { stats, failures } = JSON.parse(run.stdout);
  console.log(
    `mocha [${flags.join(' ')}] exit ${run.status}: ${stats.passes} passing, ${stats.failures} failing, ${stats.pending} pending`,
  );
  for (const line of failures
    .map((t) => `  ${t.fullTitle}: ${JSON.stringify(t.err.message)}`)
    .sort())
    console.log(line);
}
fs.rmSync(cwd, { recursive: true });

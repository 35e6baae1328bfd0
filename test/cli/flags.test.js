import assert from 'node:assert/strict';
import fs from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { parseEnv } from 'node:util';
import { makeFolder, runDevir, runFiles, startCommand, startDevir } from '../support/program.js';

const printed = async (args, options) => (await runDevir(args, options)).stdout;

test('--help fits a screen of 24 by 80, and names only flags that exist', async () => {
  const [help, completions] = [await printed(['--help']), await printed(['--completion', 'fish'])];
  assert.ok(help.trimEnd().split('\n').length < 24);
  assert.doesNotMatch(help, /.{81}/);
  for (const [, name] of help.matchAll(/--([a-z\d-]+[a-z])(?![\w-])/g)) {
    assert.ok(completions.includes(`-l ${name}\n`), name);
  }
});

test('--version prints what scripts compare', async () => {
  assert.equal(await printed(['-v']), `${process.version}\n`);
});

test('bash completes a flag', async () => {
  const script = `${await printed(['--completion', 'bash'])}_devir devir --chec; echo $COMPREPLY`;
  assert.equal((await startCommand('bash', ['-c', script]).ended).stdout, '--check\n');
});

test('a mistyped flag, package or file gets the right name', async () => {
  const { code, stderr } = await runDevir(['--wacth']);
  assert.equal(code, 9);
  assert.match(stderr, /--watch/);
  const files = { 'node_modules/express/index.js': '', 'config.js': '' };
  assert.match((await runFiles({ 'a.js': "require('exprses')", ...files })).stderr, /'express'/);
  assert.match((await runFiles({ 'a.mjs': "import './confg.js'", ...files })).stderr, /config\.js/);
});

test('--check finds syntax errors and runs nothing', async () => {
  const good = await runFiles({ 'a.ts': 'export {}; console.log(1 as number)' }, ['--check']);
  assert.deepEqual([good.code, good.stdout], [0, '']);
  assert.equal((await runFiles({ 'a.js': 'let let' }, ['-c'])).code, 1);
});

test('NODE_OPTIONS comes before the command line and is not in execArgv', async () => {
  const cwd = makeFolder({ 'a b.js': 'console.log(1)', 'c.mjs': 'console.log(await 2)' });
  const env = { NODE_OPTIONS: '-r "./a b.js" --expose-gc' };
  const args = ['--import=./c.mjs', '-p', 'typeof gc + process.execArgv.length'];
  assert.equal(await printed(args, { cwd, env }), '1\n2\nfunction3\n');
  assert.equal((await runDevir(['-e', '0'], { env: { NODE_OPTIONS: '--check' } })).code, 9);
});

test('a .env file reads the same with a BOM and CRLF', () => {
  const text = `A=1 # note\nexport B = "x\\ny # z"\n\n# C=3\nD='$A\nnext'\nnonsense\nE=\nF=a=$b`;
  const expected = { A: '1', B: 'x\ny # z', D: '$A\nnext', E: '', F: 'a=$b' };
  assert.deepEqual({ ...parseEnv(text) }, expected);
  assert.deepEqual({ ...parseEnv(text.replaceAll('\n', '\r')) }, expected);
  assert.deepEqual({ ...parseEnv(`\uFEFF${text.replaceAll('\n', '\r\n')}`) }, expected);
});

test('a later --env-file wins, and the environment wins over both', async () => {
  const cwd = makeFolder({ one: 'A=1\nB=1\nC=1', two: 'B=2\nC=2' });
  const args = ['--env-file=one', '--env-file=two', '-p', 'with (process.env) A + B + C'];
  assert.equal(await printed(args, { cwd, env: { C: '3' } }), '123\n');
  assert.equal((await runDevir(['--env-file=none', '-e', '0'], { cwd })).code, 9);
});

test('--run passes arguments as text to a node that is devir', async () => {
  const home = makeFolder({
    'package.json': `\uFEFF${JSON.stringify({ scripts: { show: 'node show.js' } })}`,
    'show.js': 'console.log(process.execPath, process.argv[2]); process.exit(5)',
    'deep/file': '',
  });
  const options = { cwd: join(home, 'deep'), env: { DEVIR_CACHE_DIR: makeFolder() } };
  const { stdout, stderr, code } = await runDevir(['--run', 'show', '--', "it's $HOME"], options);
  assert.deepEqual([stdout, stderr, code], [`${process.execPath} it's $HOME\n`, '', 5]);
  assert.equal((await runDevir(['--run', 'shwo'], options)).code, 1);
});

test('--watch runs again when an import or the env file changes', async () => {
  const cwd = makeFolder({
    'main.js': "console.log('<' + require('./value.json') + process.env.WORD + '>')",
    'value.json': '1',
    '.env': 'WORD=a',
  });
  const watcher = startDevir(['--watch', '--env-file=.env', 'main.js'], { cwd });
  await watcher.printed('Completed');
  fs.writeFileSync(join(cwd, 'draft'), '2');
  fs.renameSync(join(cwd, 'draft'), join(cwd, 'value.json'));
  await watcher.printed('<2a>');
  fs.writeFileSync(join(cwd, '.env'), 'WORD=b');
  await watcher.printed('<2b>');
  watcher.child.kill();
  assert.equal((await watcher.ended).code, 0);
});

test('--cpu-prof writes a profile, also after process.exit()', async () => {
  const cwd = makeFolder();
  await runDevir(['--cpu-prof', '--cpu-prof-name=out', '-e', 'process.exit()'], { cwd });
  const profile = JSON.parse(fs.readFileSync(join(cwd, 'out'), 'utf8'));
  assert.equal(profile.nodes[0].callFrame.functionName, '(root)');
});

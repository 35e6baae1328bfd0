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

test("flags that only tune Node's own workings are accepted", async () => {
  const NODE_OPTIONS =
    '--no-node-snapshot --v8-pool-size=2 --no-experimental-webstorage --http-parser=legacy ' +
    '--experimental-specifier-resolution=node --experimental-worker';
  assert.equal(await printed(['-p', '1'], { env: { NODE_OPTIONS } }), '1\n');
});

test('a global that can be turned off goes with its flag', async () => {
  const flags = ['--no-experimental-websocket', '--no-experimental-global-navigator'];
  const code = 'typeof WebSocket + typeof navigator';
  assert.equal(await printed([...flags, '-p', code]), 'undefinedundefined\n');
});

test('--disable-proto reaches new contexts too', async () => {
  const code = `['__proto__' in {}, vm.runInNewContext('"__proto__" in {}')].join()`;
  assert.equal(await printed(['--disable-proto=delete', '-p', code]), 'false,false\n');
  const attempt = 'try { ({}).__proto__ } catch (error) { error.code }';
  assert.equal(await printed(['--disable-proto=throw', '-p', attempt]), 'ERR_PROTO_ACCESS\n');
  assert.equal((await runDevir(['--disable-proto=other', '-e', '0'])).code, 9);
});

test('--openssl-legacy-provider adds MD4', async () => {
  const code = "try { crypto.createHash('md4').digest('hex') } catch (error) { error.code }";
  assert.equal(await printed(['-p', code]), 'ERR_OSSL_EVP_UNSUPPORTED\n');
  const digest = await printed(['--openssl-legacy-provider', '-p', code]);
  assert.equal(digest, '31d6cfe0d16ae931b73c59d7e0c089c0\n');
});

test('--max-old-space-size-percentage sizes the heap by the memory', async () => {
  const limitAt = (share) =>
    printed([
      `--max-old-space-size-percentage=${share}`,
      '-p',
      'v8.getHeapStatistics().heap_size_limit',
    ]);
  assert.ok(Number(await limitAt(20)) < Number(await limitAt(40)));
  assert.equal((await runDevir(['--max-old-space-size-percentage=101', '-e', '0'])).code, 9);
});

test('--trace-exit and --trace-uncaught name the place', async () => {
  const exit = await runFiles({ 'a.js': '\nprocess.exit(3)' }, ['--trace-exit']);
  assert.equal(exit.code, 3);
  assert.match(exit.stderr, /a\.js:2:9/);
  assert.match((await runFiles({ 'a.js': 'throw 1' }, ['--trace-uncaught'])).stderr, /a\.js:1:1/);
});

test('a signal or an uncaught error writes the report or the heap snapshot asked for', async () => {
  const cwd = makeFolder();
  const trigger = (name) => JSON.parse(fs.readFileSync(join(cwd, name), 'utf8')).header.trigger;
  await runDevir(['--report-uncaught-exception', '--report-filename=a', '-e', 'null.x'], { cwd });
  assert.equal(trigger('a'), 'Exception');

  const signalItself = `const timer = setInterval(() => {}, 1000);
    process.on('SIGUSR2', () => clearInterval(timer)).kill(process.pid, 'SIGUSR2')`;
  const flags = ['--report-on-signal', '--report-filename=b', '--heapsnapshot-signal=SIGUSR2'];
  await runDevir([...flags, '-e', signalItself], { cwd });
  assert.equal(trigger('b'), 'Signal');
  assert.ok(fs.readdirSync(cwd).some((name) => name.endsWith('.heapsnapshot')));
});

test('code without a file may be TypeScript and a module at once', async () => {
  assert.equal(await printed(['-e', "import 'fs'; const a: number = 1; console.log(a)"]), '1\n');
});

test('a grant without --permission is refused, since it would restrict nothing', async () => {
  const { code, stdout } = await runDevir(['--allow-fs-read=/a', '-p', '1']);
  assert.deepEqual([code, stdout], [1, '']);
});

test('TLS versions that exclude each other are refused', async () => {
  assert.equal((await runDevir(['--tls-min-v1.3', '--tls-max-v1.2', '-e', '0'])).code, 9);
});

test('process.features follows the flags', async () => {
  const code = '[process.features.require_module, process.features.typescript].join()';
  const flags = ['--no-require-module', '--no-strip-types'];
  assert.equal(await printed([...flags, '-p', code]), 'false,false\n');
});

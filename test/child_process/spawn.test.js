import assert from 'node:assert/strict';
import { exec, execFileSync, execSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { promisify } from 'node:util';
import { readAll, readText } from '../net/support.js';
import { makeFolder, startCommand } from '../support/program.js';

test('input much larger than a pipe goes through a child, in both forms', async () => {
  const input = Buffer.alloc(20 << 20, 'abc');
  assert.ok(spawnSync('cat', { input, maxBuffer: Infinity }).stdout.equals(input));
  const child = spawn('cat');
  child.stdin.end(input);
  assert.ok((await readAll(child.stdout)).equals(input));
});

test('arguments reach the program as they are', () => {
  const args = ['', 'a b', '$HOME; `x`', 'é😀', '\n'];
  const output = execFileSync('printf', ['%s|', ...args], { encoding: 'utf8' });
  assert.deepEqual(output.split('|').slice(0, -1), args);
});

test("a program is found by the child's own PATH, also without a shebang", () => {
  const folder = makeFolder({ 'bin/greet': 'echo "$1 from $PWD"' });
  fs.chmodSync(join(folder, 'bin/greet'), 0o755);
  const options = { cwd: folder, env: { PATH: '/missing:bin' }, encoding: 'utf8' };
  assert.equal(execFileSync('greet', ['hi'], options), `hi from ${folder}\n`);
});

test('a program that is missing is named in the error', async () => {
  const expected = { code: 'ENOENT', path: 'no-such-program', spawnargs: ['a'] };
  const [error] = await once(spawn('no-such-program', ['a']), 'error');
  assert.partialDeepStrictEqual({ ...error }, expected);
  assert.throws(() => execFileSync('no-such-program', ['a']), expected);
});

test('a failed command gives its code and its output', async () => {
  const command = 'echo out; echo err >&2; exit 3';
  const output = { stdout: 'out\n', stderr: 'err\n' };
  await assert.rejects(promisify(exec)(command), { code: 3, ...output });
  assert.throws(() => execSync(command, { encoding: 'utf8', stdio: 'pipe' }), {
    status: 3,
    ...output,
  });
});

test('a child that runs too long or says too much is killed', async () => {
  const slow = spawnSync('sleep', ['100'], { timeout: 10, killSignal: 'SIGKILL' });
  assert.deepEqual([slow.error.code, slow.signal], ['ETIMEDOUT', 'SIGKILL']);
  assert.equal(spawnSync('yes', { maxBuffer: 100 }).error.code, 'ENOBUFS');
  await assert.rejects(promisify(exec)('exec yes', { maxBuffer: 4 }), {
    code: 'ERR_CHILD_PROCESS_STDIO_MAXBUFFER',
    stdout: 'y\ny\n',
  });
});

test('extra pipes work in both directions', async () => {
  const child = spawn('sh', ['-c', 'cat <&3 >&4'], {
    stdio: ['ignore', 'ignore', 'ignore', 'pipe', 'pipe'],
  });
  child.stdio[3].end('hi');
  assert.equal(await readText(child.stdio[4]), 'hi');
});

test('a child starts with no signal ignored or blocked', () => {
  const status = execFileSync('cat', ['/proc/self/status'], { encoding: 'utf8' });
  assert.match(status, /^SigBlk:\s+0+\nSigIgn:\s+0+$/m);
});

test('spawning without free descriptors is an error that leaks none', async () => {
  const script = `
    const count = () => fs.readdirSync('/proc/self/fd').length;
    const run = () => new Promise((done) => child_process.execFile('true', (error) => done(error?.code)));
    run().then(async () => {
      const before = count();
      const codes = await Promise.all(Array.from({ length: 50 }, run));
      console.log(codes.includes('EMFILE'), await run(), count() - before);
    });`;
  const { ended } = startCommand('sh', [
    '-c',
    'ulimit -n 41; exec "$0" -e "$1"',
    process.execPath,
    script,
  ]);
  assert.equal((await ended).stdout, 'true undefined 0\n');
});

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { runDevir, startCommand, unlessInstalled } from '../support/program.js';

/** Runs a shell command in which `devir` runs the script. */
function inShell(command, script) {
  const prelude = 'devir() { "$DEVIR" -e "$SCRIPT"; echo "exit $?" >&2; };';
  return startCommand('sh', ['-c', prelude + command], {
    env: { DEVIR: process.execPath, SCRIPT: script },
  }).ended;
}

const WRITERS = {
  console: 'console.log',
  'process.stdout': '((text) => process.stdout.write(text + "\\n"))',
  'console once the stream exists': '(process.stdout, console.log)',
};

for (const [name, write] of Object.entries(WRITERS)) {
  for (const ending of ['process.exit()', 'throw 1', 'process.kill(process.pid, "SIGKILL")']) {
    test(`a megabyte from ${name} passes a slow pipe before ${ending}`, async () => {
      const { stdout } = await inShell(
        'devir | dd bs=64 2>/dev/null | wc -c',
        `${write}('x'.repeat(999_999)); ${ending}`,
      );
      assert.equal(Number(stdout), 1_000_000);
    });
  }

  test(`a full disk under ${name} is reported and fails the program`, async () => {
    const { stderr } = await inShell('devir >/dev/full', `${write}('x')`);
    assert.match(stderr, /ENOSPC.*exit 1\n$/s);
  });

  test(`endless output from ${name} ends quietly when the reader leaves`, async () => {
    const { stdout, stderr } = await inShell('devir | head -1', `for (;;) ${write}('x')`);
    assert.deepEqual({ stdout, stderr }, { stdout: 'x\n', stderr: 'exit 0\n' });
  });
}

test('a stream piped into stdout ends quietly when the reader leaves', async () => {
  const script = "fs.createReadStream('/dev/zero').pipe(process.stdout)";
  assert.equal((await inShell('devir | head -c 1', script)).stderr, 'exit 0\n');
});

test('a program that listens for errors of stdout hears of a reader that left', async () => {
  const script = `
    process.stdout.on('error', (error) => process.exit(error.code === 'EPIPE' ? 5 : 6));
    setInterval(() => process.stdout.write('x\\n'), 1);`;
  assert.equal((await inShell('devir | head -1', script)).stderr, 'exit 5\n');
});

test('console goes through a patched process.stdout.write', async () => {
  const script = "process.stdout.write = (text) => process.stderr.write(text); console.log('x')";
  assert.partialDeepStrictEqual(await runDevir(['-e', script]), { stdout: '', stderr: 'x\n' });
});

test('stdin is read from a pipe, a file or nothing', async () => {
  const script = 'process.stdin.pipe(process.stdout)';
  const outputOf = async (command) => (await inShell(command, script)).stdout;
  assert.equal(await outputOf('echo hi | devir'), 'hi\n');
  assert.equal(await outputOf('devir </proc/sys/kernel/ostype'), 'Linux\n');
  assert.equal(await outputOf('devir </dev/null'), '');
});

test('a terminal is recognised, and its mode is put back', {
  skip: unlessInstalled('script', 'bsdutils'),
}, async () => {
  const script =
    'process.stdin.setRawMode(true); console.log(process.stdout.getWindowSize().join())';
  const command = `script -qec 'stty cols 91 rows 17; stty -g; "$DEVIR" -e "$SCRIPT"; stty -g' /dev/null`;
  const [before, size, after] = (await inShell(command, script)).stdout.match(/[\w:,]{5,}/g);
  assert.equal(size, '91,17');
  assert.equal(after, before);
});

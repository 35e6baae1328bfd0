import assert from 'node:assert/strict';
import readline from 'node:readline';
import { createInterface } from 'node:readline/promises';
import { PassThrough, Readable } from 'node:stream';
import { test } from 'node:test';

function onTerminal(options) {
  const [input, output] = [new PassThrough(), new PassThrough({ encoding: 'utf8' })];
  return { input, output, rl: createInterface({ input, output, terminal: true, ...options }) };
}

test('lines are the same wherever the input is cut', async () => {
  const bytes = Buffer.from('bir\r\nığ\n\n漢\rlast');
  for (let cut = 0; cut <= bytes.length; cut++) {
    const input = Readable.from([bytes.subarray(0, cut), bytes.subarray(cut)]);
    const lines = await Array.fromAsync(createInterface({ input, crlfDelay: Infinity }));
    assert.deepEqual(lines, ['bir', 'ığ', '', '漢', 'last'], `cut at ${cut}`);
  }
});

test('a loop gets every line of an input that outruns it', async () => {
  const input = Readable.from(['line\n'.repeat(5000), 'line\n'.repeat(5000)]);
  assert.equal((await Array.fromAsync(createInterface({ input }))).length, 10_000);
});

test('an error of the input ends the loop', async () => {
  const [input, failure] = [new PassThrough(), new Error()];
  const lines = createInterface({ input })[Symbol.asyncIterator]();
  input.destroy(failure);
  await assert.rejects(lines.next(), failure);
});

test('a question gets the edited line', async () => {
  const { input, rl } = onTerminal();
  const answer = rl.question('name? ');
  input.write('wrld\x1b[D\x1b[D\x1b[Do\r');
  assert.equal(await answer, 'world');
});

test('a signal or Ctrl-C rejects a question', async () => {
  const { input, rl } = onTerminal();
  const controller = new AbortController();
  const first = rl.question('? ', { signal: controller.signal });
  controller.abort();
  await assert.rejects(first, { code: 'ABORT_ERR' });
  const second = rl.question('? ');
  input.write('\x03');
  await assert.rejects(second, { code: 'ABORT_ERR' });
});

test('Up recalls the entries that start as the line does', () => {
  const { input, rl } = onTerminal({ history: ['pear', 'apple', 'peach'] });
  input.write('pe\x1b[A\x1b[A');
  assert.equal(rl.line, 'peach');
});

test('Tab adds what all completions share', () => {
  const { input, rl } = onTerminal({ completer: (line) => [['stream', 'street'], line] });
  input.write('s\t');
  assert.equal(rl.line, 'stre');
});

test('a program can hide what is typed', () => {
  const { input, output, rl } = onTerminal();
  rl._writeToOutput = () => output.write('*');
  input.write('abc');
  assert.equal(output.read(), '***');
});

test('a key whose bytes arrive one by one is one event', () => {
  const [input, keys] = [new PassThrough(), []];
  readline.emitKeypressEvents(input);
  input.on('keypress', (_, { name, ctrl }) => keys.push({ name, ctrl }));
  for (const byte of '\x1b[1;5C') input.write(byte);
  assert.deepEqual(keys, [{ name: 'right', ctrl: true }]);
});

import assert from 'node:assert/strict';
import Module from 'node:module';
import querystring from 'node:querystring';
import { test } from 'node:test';
import util from 'node:util';
import { runFiles } from '../support/program.js';
import { seededRandom } from '../support/random.js';

const random = seededRandom(1);
const textOf = (alphabet) =>
  Array.from(
    { length: random() * 12 },
    () => alphabet[Math.floor(random() * alphabet.length)],
  ).join('');

test('promisify and callbackify undo each other', async () => {
  const roundTrip = (action) => util.promisify(util.callbackify(action));
  assert.equal(await roundTrip(async (value) => value + 1)(1), 2);
  await assert.rejects(roundTrip(() => Promise.reject(null))(), {
    code: 'ERR_FALSY_VALUE_REJECTION',
  });
});

test('parseArgs reads groups, inline values, negations and positionals', () => {
  const options = {
    verbose: { type: 'boolean', short: 'v' },
    color: { type: 'boolean', default: true },
    file: { type: 'string', short: 'f', multiple: true },
  };
  const args = ['-vfa', '--file=b', '--no-color', '--', '-x'];
  const { values, positionals } = util.parseArgs({
    args,
    options,
    allowPositionals: true,
    allowNegative: true,
  });
  assert.deepEqual({ ...values }, { verbose: true, file: ['a', 'b'], color: false });
  assert.deepEqual(positionals, ['-x']);
  assert.throws(() => util.parseArgs({ args: ['--other'] }), {
    code: 'ERR_PARSE_ARGS_UNKNOWN_OPTION',
  });
});

test('a MIME type keeps the first of each parameter and quotes what needs it', () => {
  assert.equal(`${new util.MIMEType(' Text/HTML; A="b;\\"c"; a=2; bad')}`, 'text/html;a="b;\\"c"');
});

test('stripping control characters undoes styleText', () => {
  const styled = util.styleText(['bold', '#f80'], 'text', { validateStream: false });
  assert.equal(styled, '\x1b[1m\x1b[38;2;255;136;0mtext\x1b[39m\x1b[22m');
  assert.equal(util.stripVTControlCharacters(styled), 'text');
});

test('a diff holds both of its inputs, also when they are too different to align', () => {
  const pairs = Array.from({ length: 300 }, () => [`${textOf('abc')}x`, textOf('abc')]);
  for (const [actual, expected] of [
    ...pairs,
    ['a'.repeat(6000), 'b'.repeat(6000)],
    ['a', 'b'.repeat(9000)],
  ]) {
    const edits = util.diff(actual, expected);
    const without = (side) =>
      edits
        .filter((edit) => edit[0] !== side)
        .map((edit) => edit[1])
        .join('');
    assert.deepEqual([without(-1), without(1)], [actual, expected]);
  }
});

test('querystring.parse undoes stringify and agrees with URLSearchParams', () => {
  for (let round = 0; round < 500; round++) {
    const fields = { [`k${textOf([...'a &=%+é😀'])}`]: [textOf([...'b &=%+é😀']), ''] };
    assert.deepEqual({ ...querystring.parse(querystring.stringify(fields)) }, fields);
    const query = `k=${textOf(['a', '+', '%', '%41', '%C3', '%A9', '='])}`;
    assert.equal(querystring.parse(query).k, new URLSearchParams(query).get('k'));
  }
});

test('punycode converts the labels of a domain name both ways', async () => {
  const { default: punycode } = await import('node:punycode');
  assert.equal(punycode.toASCII('me@mañana.com'), 'me@xn--maana-pta.com');
  for (let round = 0; round < 300; round++) {
    const text = textOf([...'ab-ñ中😀']);
    assert.equal(punycode.decode(punycode.encode(text)), text);
  }
});

test('a domain gets the errors of the callbacks that were started in it', async () => {
  const { stdout } = await runFiles({
    'main.cjs': `
      const domain = require('node:domain').create();
      domain.on('error', (error) => console.log(error.code, error.domain === domain));
      domain.run(() => require('node:fs').readFile('missing', (error) => { throw error; }));`,
  });
  assert.equal(stdout, 'ENOENT true\n');
});

test('process.binding lists built-in modules and constants, as Yarn expects', () => {
  assert.ok(Object.hasOwn(process.binding('natives'), 'fs'));
  assert.equal(process.binding('constants').fs.O_RDONLY, 0);
  assert.throws(() => process.binding('tcp_wrap'), { code: 'ERR_NOT_IMPLEMENTED' });
});

test('every member of Module can be copied onto a subclass, as Jest does', () => {
  const Copy = Object.assign(class extends Module {}, Module);
  assert.deepEqual(Object.keys(Copy), Object.keys(Module));
});

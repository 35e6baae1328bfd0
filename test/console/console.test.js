import assert from 'node:assert/strict';
import { Console } from 'node:console';
import { Writable } from 'node:stream';
import { test } from 'node:test';
import { runFiles } from '../support/program.js';

function outputOf(use) {
  let text = '';
  const write = (chunk, _encoding, done) => {
    text += chunk;
    done();
  };
  use(new Console(new Writable({ write })));
  return text;
}

test('a group indents every line until it ends', () => {
  const text = outputOf(({ group, groupEnd, log, count }) => {
    group('title');
    log('a\n%d', 1);
    groupEnd();
    count();
  });
  assert.equal(text, 'title\n  a\n  1\ndefault: 1\n');
});

test('a table lines up wide characters', () => {
  const lines = outputOf((console) => console.table([{ a: '中' }, { a: 1 }])).split('\n');
  assert.deepEqual(lines.slice(3, 5), ["│ 0       │ '中' │", '│ 1       │ 1    │']);
});

test('the global console writes to both outputs, and through a patched write', async () => {
  const { stdout, stderr } = await runFiles({
    'main.js': `
      console.log('a', 1, -0, true);
      console.error({ b: 2 });
      const { write } = process.stdout;
      process.stdout.write = (text) => write.call(process.stdout, text.toUpperCase());
      console.info('c');`,
  });
  assert.deepEqual([stdout, stderr], ['a 1 -0 true\nC\n', '{ b: 2 }\n']);
});

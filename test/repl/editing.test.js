import assert from 'node:assert/strict';
import fs from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { makeFolder } from '../support/program.js';
import { needsTerminal, openRepl } from '../support/terminal.js';

test('the Emacs keys move, kill, yank, swap and undo', needsTerminal, async (t) => {
  const repl = await openRepl(t);
  await repl.type('one two three');
  await repl.press('M-b', 'C-w', 'C-a', 'C-y');
  await repl.shows('> two one three');
  await repl.press('C-e', 'C-b', 'C-b', 'C-t', 'C-a', 'M-u');
  await repl.shows('> TWO one there');
  await repl.press('C-k');
  await repl.shows('> TWO');
  await repl.press('C-_');
  await repl.shows('> TWO one there');
});

test('Turkish, CJK and emoji characters are edited whole', needsTerminal, async (t) => {
  const repl = await openRepl(t);
  await repl.type("'ığş 漢字👩‍👩‍👧");
  await repl.press('Backspace', 'Left');
  await repl.hasCursorAt(9);
  await repl.press('M-b', 'M-b', 'M-d', 'C-e');
  await repl.enter("'", "'漢字'\n>");
});

test('a wrapped line is drawn once after a resize', needsTerminal, async (t) => {
  const repl = await openRepl(t);
  await repl.enter("void process.stdout.on('resize', () => console.log(6 * 7))", 'undefined\n>');
  await repl.type(`'${'漢'.repeat(40)}`);
  await repl.shows(/\n漢{12}$/);
  await repl.command('refresh-client -C 30,20');
  await repl.shows(/\n42\n> '漢{13}\n漢{15}\n漢{12}$/);
  const screen = await repl.enter("'.length", '\n40\n>');
  assert.equal(screen.match(/漢/g).length, 40);
});

test('input of several lines is indented, edited and recalled whole', needsTerminal, async (t) => {
  const repl = await openRepl(t);
  // Keys that arrive together count as a paste, which is not indented.
  for (const line of ['function f() {', 'return 1']) {
    await repl.type(line);
    await repl.shows(line);
    await repl.enter('', '\n|');
  }
  await repl.type('}');
  await repl.shows('> function f() {\n|   return 1\n| }');
  await repl.enter('', 'undefined\n>');
  await repl.press('Up', 'C-a', 'Up', 'C-e');
  await repl.enter('7', '|   return 17\n| }\nundefined\n>');
  await repl.enter('f()', '17\n>');
});

test('a paste waits for Enter, and its tabs complete nothing', needsTerminal, async (t) => {
  const repl = await openRepl(t);
  await repl.paste('const a = 1\n\tMath.ab\t\na + 1');
  await repl.shows('> const a = 1\n|   Math.ab\n| a + 1');
  await repl.enter('', '| a + 1\n2\n>');
});

test('a paste of 5,000 lines can be edited and run', needsTerminal, async (t) => {
  const repl = await openRepl(t);
  await repl.paste(`let sum = 0\n${'sum += 2\n'.repeat(5000)}sum`);
  await repl.shows('| sum');
  await repl.enter(' + 1', '\n10001\n>');
});

test('two REPLs share a private history, which Ctrl-R searches', needsTerminal, async (t) => {
  const home = makeFolder();
  const [one, other] = [await openRepl(t, { home }), await openRepl(t, { home })];
  await one.enter("'apple'.length", '5\n>');
  await other.enter("'banana'.length", '6\n>');
  for (const repl of [one, other]) await repl.enter('.exit', 'exit 0');
  assert.equal(fs.statSync(join(home, '.devir_history')).mode & 0o777, 0o600);

  const later = await openRepl(t, { home });
  await later.press('C-r');
  await later.type('length');
  await later.shows("'banana'.length");
  await later.press('C-r');
  await later.enter('', "> 'apple'.length\n5\n>");
});

test('code is coloured, and Right takes the dim suggestion', needsTerminal, async (t) => {
  const repl = await openRepl(t);
  await repl.enter('typeof 42', "'number'\n>");
  await repl.type('typeof');
  await repl.shows(/\x1b\[35mtypeof.*\x1b\[2m.* 42\S*$/, { colors: true });
  await repl.press('Right');
  await repl.enter('n', "'bigint'\n>");
});

test('NO_COLOR turns all colours off', needsTerminal, async (t) => {
  const repl = await openRepl(t, { env: { NO_COLOR: '1' } });
  await repl.type('typeof 42\rtyp');
  assert.doesNotMatch(await repl.shows('> typ', { colors: true }), /\x1b/);
});

test('Tab completes names, modules and paths and runs no getter', needsTerminal, async (t) => {
  const repl = await openRepl(t, { home: makeFolder({ 'lib/notes.txt': '' }) });
  const complete = async (typed, expected) => {
    await repl.type(typed);
    await repl.press('Tab');
    await repl.shows(`> ${expected}`);
    await repl.press('C-e', 'C-u');
  };
  await repl.enter('let runs = 0, o = { get trap() { return ++runs } }', 'undefined\n>');
  await complete('o.tr', 'o.trap');
  await complete('o.trap.toF', 'o.trap.toF');
  await complete('fs.promises.readFi', 'fs.promises.readFile');
  await complete("require('node:child", "require('node:child_process");
  await complete("import './lib/no", "import './lib/notes.txt");
  await repl.enter('runs', '\n0\n>');
});

test('completion lists only some of 100,000 keys', needsTerminal, async (t) => {
  const repl = await openRepl(t);
  await repl.enter("big = {}; for (let i = 0; i < 1e5; i++) big['k' + i] = i", '99999\n>');
  await repl.type('big.k');
  await repl.press('Tab');
  await repl.shows(/99700 more\n> big\.k$/);
});

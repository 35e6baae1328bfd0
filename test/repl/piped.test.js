import assert from 'node:assert/strict';
import { test } from 'node:test';
import { runDevir } from '../support/program.js';

/** The first word of what each line of input prints. */
async function answersTo(...lines) {
  const { stdout, code } = await runDevir(['-i'], { input: lines.join('\n') });
  assert.equal(code, 0);
  assert.doesNotMatch(stdout, /\x1b/);
  return Array.from(
    stdout.matchAll(/^> (?:\| )*(?:Uncaught:?\s)?(.+)/gm),
    ([, first]) => first.split(':')[0],
  );
}

for (const [behaviour, lines, last] of [
  ['lines wait for an await before them', ['let a = await 1', 'a + 1'], '2'],
  ['a constant can be declared again', ['const a = 1', 'const a = a + 1', 'a'], '2'],
  ['one input can declare a name twice', ['const a: number = 1; const a = a + 1; a'], '2'],
  ['a constant cannot be assigned', ['const a = 1', 'a = 2'], 'TypeError'],
  ['a failed declaration leaves no name', ['const a = null.x', 'a'], 'ReferenceError'],
  ['let without a value starts anew', ['let a = 1', 'let a, b', 'a'], 'undefined'],
  ['a function replaces a constant', ['const f = 1', 'function f() { return 2 }', 'f()'], '2'],
  [
    'patterns bind every name',
    ['const { a, b: [c = 2, ...d] } = { a: 1, b: [] }', 'a + c + d.length'],
    '3',
  ],
  [
    'var and functions outlive an await',
    ['for (var i = 0; i < 3; i++) await 0; function f() { return i }', 'f()'],
    '3',
  ],
  ['a promise is not awaited unasked', ['await 0; Promise.resolve(1)'], 'Promise { 1 }'],
  [
    'every form of import binds',
    ["import p, * as all from 'path'; import { sep as s } from 'path'", 'p.sep + all.sep + s'],
    "'///'",
  ],
  ['a missing export is an error', ["import { nothing } from 'path'"], 'SyntaxError'],
  ['braces are an object', ['{ length: 3 }.length'], '3'],
  ['an operator or a template continues', ['`a', '${1 +', '1}`.length'], '3'],
  ['a bracket in a regular expression opens nothing', ["/[(]/.test('(')"], 'true'],
  [
    'interfaces and enums are understood',
    ['interface A {', 'a: 1 }', 'enum E { x, y }', 'E.y'],
    '1',
  ],
  ['type arguments are no comparison', ["new Set<string>(['a']).size"], '1'],
]) {
  test(behaviour, async () => assert.equal((await answersTo(...lines)).at(-1), last));
}

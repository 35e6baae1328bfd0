import assert from 'node:assert/strict';
import { test } from 'node:test';
import { format, inspect } from 'node:util';

class Point {
  x = 1;
}
const circular = { name: 'a' };
circular.self = circular;

const CASES = [
  [-0, '-0'],
  ["it's\n", `"it's\\n"`],
  [{ 'a-b': 1n, [Symbol('s')]: null }, "{ 'a-b': 1n, Symbol(s): null }"],
  [Object.assign([1], { 3: 2, extra: true }), '[ 1, <2 empty items>, 2, extra: true ]'],
  [new Point(), 'Point { x: 1 }'],
  [Object.create(null), '[Object: null prototype] {}'],
  [new Map([[{}, new Set([1])]]), 'Map(1) { {} => Set(1) { 1 } }'],
  [new Map([[1, 2]]).entries(), '[Map Entries] { [ 1, 2 ] }'],
  [new Uint8Array(2), 'Uint8Array(2) [ 0, 0 ]'],
  [Promise.resolve(4), 'Promise { 4 }'],
  [class Line extends Point {}, '[class Line extends Point]'],
  [Object(1), '[Number: 1]'],
  [new Proxy([1], { get: assert.fail }), 'Proxy([ 1 ])'],
  [{ a: { b: { c: { d: 1 } } } }, '{ a: { b: { c: [Object] } } }'],
  [circular, "<ref *1> { name: 'a', self: [Circular *1] }"],
  [[...Array(10).keys()], '[\n  0, 1, 2, 3, 4,\n  5, 6, 7, 8, 9\n]'],
  [{ a: { [inspect.custom]: () => 'x\ny' } }, '{\n  a: x\n  y\n}'],
];

test('each kind of value has its usual form, the first time and once its shape is known', () => {
  for (const [value, expected] of CASES) {
    for (let round = 0; round < 3; round++) assert.equal(inspect(value), expected);
  }
});

test('an object that changes is shown as it now is', () => {
  const changes = [
    [(value) => Object.assign(value, { 0: 'first' }), "{ '0': 'first', a: 1, b: 2 }"],
    [(value) => Reflect.deleteProperty(value, 'a'), '{ b: 2 }'],
    [(value) => Object.defineProperty(value, 'a', { enumerable: false }), '{ b: 2 }'],
    [(value) => Object.defineProperty(value, 'b', { get: assert.fail }), '{ a: 1, b: [Getter] }'],
    [(value) => Object.setPrototypeOf(value, Point.prototype), 'Point { a: 1, b: 2 }'],
  ];
  for (const [change, expected] of changes) {
    const value = { a: 1, b: 2 };
    for (let round = 0; round < 3; round++) inspect(value);
    change(value);
    for (let round = 0; round < 3; round++) assert.equal(inspect(value), expected);
  }
});

test('thousands of shapes do not get mixed up', () => {
  for (let index = 0; index < 9000; index++) {
    const key = `key${Math.floor(index / 3)}`;
    assert.equal(inspect({ [key]: index }), `{ ${key}: ${index} }`);
  }
});

test('a getter among the elements of an array does not run', () => {
  const array = Object.defineProperty([1, 2], 1, { get: assert.fail });
  for (let round = 0; round < 3; round++) assert.equal(inspect(array), '[ 1, [Getter] ]');
});

test('a value nested deeper than the stack still gives text', () => {
  let list = {};
  for (let index = 0; index < 50_000; index++) list = { list };
  assert.equal(typeof inspect(list, { depth: null }), 'string');
});

test('format fills placeholders in order and appends what is left', () => {
  assert.equal(format('%s %d%% %j', 'a', '2', { b: 1 }, [3]), 'a 2% {"b":1} [ 3 ]');
  assert.equal(format('%x %s %s', 1), '%x 1 %s');
  assert.equal(format('%s', { toString: () => 'own' }), 'own');
});

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { markAsUncloneable, markAsUntransferable } from 'node:worker_threads';

const NOT_CLONEABLE = { name: 'DataCloneError' };

test('a clone has the same content and the same shape of references', () => {
  const shared = { n: -0 };
  const value = {
    list: [shared, shared, 1n, Number.NaN, undefined, 'döngü'],
    map: new Map([[shared, new Set([shared])]]),
    date: new Date(5),
    pattern: /a/gu,
    error: new RangeError('far', { cause: shared }),
  };
  value.self = value;
  const clone = structuredClone(value);
  assert.deepEqual(clone, value);
  assert.equal(clone.self, clone);
  assert.notEqual(clone.list[0], shared);
  assert.equal(clone.list[0], clone.list[1]);
  assert.equal(clone.error.cause, clone.list[0]);
  assert.ok(clone.map.get(clone.list[0]).has(clone.list[0]));
});

test('a clone keeps own enumerable data and nothing else', () => {
  class Point {
    x = 1;
    [Symbol.iterator] = null;
  }
  assert.deepEqual(structuredClone(new Point()), { x: 1 });
  assert.deepEqual(structuredClone({ __proto__: { inherited: 1 }, own: 2 }), { own: 2 });
  const odd = JSON.parse('{"__proto__": {"a": 1}}');
  assert.deepEqual(structuredClone(odd), odd);
  const sparse = Object.assign(new Array(4), { 1: 'b', extra: true });
  assert.deepEqual(structuredClone(sparse), sparse);
});

test('each getter runs once, also beside values of other kinds', () => {
  let calls = 0;
  const value = {
    get first() {
      return ++calls;
    },
    views: [new Uint8Array(2), new Error('x')],
    many: Array.from({ length: 10_000 }, () => ({})),
  };
  assert.equal(structuredClone(value).first, 1);
  assert.equal(calls, 1);
});

test('views of one buffer still share it', () => {
  const bytes = new Uint8Array(8);
  const clone = structuredClone({ bytes, inner: [new Uint16Array(bytes.buffer, 2)] });
  assert.equal(clone.bytes.buffer, clone.inner[0].buffer);
});

test('what has no clone is refused', () => {
  const marked = {};
  markAsUncloneable(marked);
  const values = [() => {}, Symbol(), new Proxy({}, {}), new Proxy([], {}), new WeakMap(), marked];
  for (const value of [...values, Promise.resolve(), new MessageChannel().port1]) {
    assert.throws(() => structuredClone({ value }), NOT_CLONEABLE);
  }
});

test('nesting beyond the stack is a RangeError', () => {
  let deep = {};
  for (let depth = 0; depth < 1e5; depth++) deep = { deep };
  assert.throws(() => structuredClone(deep), RangeError);
});

test('a buffer moves only if the whole value can be cloned', () => {
  const buffer = new Uint8Array([1, 2]).buffer;
  assert.throws(() => structuredClone([buffer, () => {}], { transfer: [buffer] }), NOT_CLONEABLE);
  assert.equal(buffer.detached, false);
  assert.equal(structuredClone(buffer, { transfer: [buffer] }).byteLength, 2);
  assert.equal(buffer.detached, true);
});

test('the pool of small Buffers and marked buffers cannot be transferred', () => {
  const marked = new ArrayBuffer(1);
  markAsUntransferable(marked);
  for (const buffer of [marked, Buffer.from('pooled').buffer]) {
    assert.throws(() => structuredClone(0, { transfer: [buffer] }), NOT_CLONEABLE);
    assert.equal(buffer.detached, false);
  }
});

import assert from 'node:assert';
import { test } from 'node:test';
import { isDeepStrictEqual } from 'node:util';

const FAILS = { code: 'ERR_ASSERTION' };
const symbol = Symbol('key');

function ring() {
  const node = { items: [] };
  node.items.push(node);
  return node;
}

/** Each makes a value that equals its own kind and no other. */
const MAKERS = [
  () => 0,
  () => -0,
  () => Number.NaN,
  () => ({ a: 1 }),
  () => ({ a: 2 }),
  () => ({ a: 1, [symbol]: 1 }),
  () => ({ a: 1, [symbol]: 2 }),
  () => ({ a: 1, 0: 1 }),
  () => ({ __proto__: null, a: 1 }),
  () => [undefined],
  () => new Array(1),
  () => Object.assign([undefined], { extra: 1 }),
  () => new Set([{ a: 1 }, { a: 1 }]),
  () => new Set([{ a: 1 }, { a: 2 }]),
  () => new Map([[{}, 1]]),
  () => new Map([[{}, 2]]),
  () => new Date(1),
  () => new Date(2),
  () => new Uint8Array([1]),
  () => new Int8Array([1]),
  () => new Error('a'),
  () => new Error('a', { cause: 1 }),
  () => new URL('http://a.test'),
  () => new URL('http://b.test'),
  ring,
];

test('strict deep equality holds exactly between values of the same make', () => {
  for (const first of MAKERS) {
    for (const second of MAKERS) {
      assert.strictEqual(
        isDeepStrictEqual(first(), second()),
        first === second,
        `${first}, ${second}`,
      );
    }
  }
});

test('loose deep equality converts primitives and ignores prototypes', () => {
  assert.deepEqual({ __proto__: null, a: new Set([1]) }, { a: new Set(['1']) });
  assert.throws(() => assert.deepEqual([1], { 0: 1 }), FAILS);
});

test('a partial comparison finds a pairing whenever there is one', () => {
  assert.partialDeepStrictEqual(new Set([{ a: 1, b: 1 }, { a: 1 }]), new Set([{ a: 1 }, { b: 1 }]));
  assert.partialDeepStrictEqual([1, 2, 3], [1, 3]);
  assert.throws(() => assert.partialDeepStrictEqual([1, 2, 3], [3, 1]), FAILS);
});

test('huge sparse arrays are compared by what they hold', () => {
  const sparse = (last) => Object.assign([], { 4e9: last });
  assert.deepStrictEqual(sparse(1), sparse(1));
  assert.notDeepStrictEqual(sparse(1), sparse(2));
});

test('a failure carries its values and starts its stack at the caller', () => {
  assert.throws(() => assert.strictEqual(1, 2), {
    ...FAILS,
    actual: 1,
    expected: 2,
    operator: 'strictEqual',
    stack: /^(?:(?! {4}at ).*\n)+ {4}at .*assert\.test\.js/,
  });
});

test('throws and rejects check the class, the properties and that anything failed at all', async () => {
  assert.throws(() => assert.throws(() => {}), FAILS);
  assert.throws(() => assert.throws(() => JSON.parse('{'), TypeError), FAILS);
  await assert.rejects(assert.rejects(Promise.reject({ code: 1 }), { code: 2 }), FAILS);
  await assert.rejects(assert.doesNotReject(Promise.reject(new Error())), FAILS);
});

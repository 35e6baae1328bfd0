import assert from 'node:assert/strict';
import { test } from 'node:test';
import { inspect } from 'node:util';

const wrap = (target) => new Proxy(target, {});

test('a signal works through a proxy', () => {
  const controller = new AbortController();
  const signal = wrap(wrap(controller.signal));
  const dependent = AbortSignal.any([signal]);
  const types = [];
  signal.addEventListener('abort', (event) => types.push(wrap(event).type));
  controller.abort('why');
  assert.deepEqual([types, signal.aborted, dependent.reason], [['abort'], true, 'why']);
  assert.throws(
    () => signal.throwIfAborted(),
    (reason) => reason === 'why',
  );
});

test('a proxy of something else is no signal', () => {
  assert.throws(() => Reflect.get(AbortSignal.prototype, 'aborted', wrap({})), {
    code: 'ERR_INVALID_THIS',
  });
});

test('an immediate can be cleared through a proxy', async () => {
  let hasRun = false;
  clearImmediate(wrap(setImmediate(() => (hasRun = true))));
  await new Promise(setImmediate);
  assert.equal(hasRun, false);
});

test("a controller shows its signal's state", () => {
  assert.match(inspect(new AbortController()), /aborted: false/);
});

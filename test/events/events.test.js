import assert from 'node:assert/strict';
import { addAbortListener, EventEmitter, getEventListeners, on, once } from 'node:events';
import { test } from 'node:test';
import { inherits } from 'node:util';

test('an emit calls the listeners that were there when it began', () => {
  const emitter = new EventEmitter();
  const calls = [];
  const second = () => calls.push('second');
  emitter.once('x', () => emitter.off('x', second).on('x', () => calls.push('added')));
  emitter.on('x', second).prependListener('x', () => calls.push('first'));
  emitter.emit('x');
  emitter.emit('x');
  assert.deepEqual(calls, ['first', 'second', 'first', 'added']);
});

test('names from Object.prototype are ordinary events, and removed ones are not listed', () => {
  const emitter = new EventEmitter();
  assert.equal(emitter.emit('toString'), false);
  emitter
    .on('__proto__', () => {})
    .once('data', () => {})
    .emit('data');
  assert.deepEqual(emitter.eventNames(), ['__proto__']);
});

test('subclasses written as functions get listeners of their own', () => {
  function Old() {
    EventEmitter.call(this);
  }
  inherits(Old, EventEmitter);
  new Old().on('x', assert.fail);
  assert.equal(new Old().emit('x'), false);
});

test('a captured rejection becomes an error event', async () => {
  const emitter = new EventEmitter({ captureRejections: true });
  emitter.on('x', () => Promise.reject(7)).emit('x');
  assert.deepEqual(await once(emitter, 'error'), [7]);
});

test('`on` gives what came before an error, and leaves no listener', async () => {
  const emitter = new EventEmitter();
  const events = on(emitter, 'x');
  emitter.emit('x', 1);
  emitter.emit('error', new RangeError());
  assert.deepEqual((await events.next()).value, [1]);
  await assert.rejects(events.next(), RangeError);
  assert.deepEqual(emitter.eventNames(), []);
});

test('`once` waits on an object that only forwards `on` and `once`', async () => {
  const emitter = new EventEmitter();
  const waiting = once({ on: emitter.on.bind(emitter), once: emitter.once.bind(emitter) }, 'x');
  emitter.emit('x', 1);
  assert.deepEqual(await waiting, [1]);
});

test('an event target honours once, signal and preventDefault', () => {
  const target = new EventTarget();
  const controller = new AbortController();
  target.addEventListener('x', (event) => event.preventDefault(), { once: true });
  target.addEventListener('x', assert.fail, { signal: controller.signal });
  controller.abort();
  assert.equal(target.dispatchEvent(new Event('x', { cancelable: true })), false);
  assert.deepEqual(getEventListeners(target, 'x'), []);
});

test('dependent signals are aborted before any listener runs', () => {
  const controller = new AbortController();
  const dependent = AbortSignal.any([AbortSignal.any([controller.signal])]);
  let seen;
  controller.signal.onabort = (event) => event.stopImmediatePropagation();
  addAbortListener(controller.signal, () => {
    seen = dependent.reason;
  });
  controller.abort('why');
  assert.equal(seen, 'why');
});

test('a DOMException is an error with a legacy code, and survives cloning', () => {
  const copy = structuredClone(new DOMException('text', 'AbortError'));
  assert.ok(copy instanceof DOMException && Error.isError(copy));
  assert.equal(copy.code, DOMException.ABORT_ERR);
});

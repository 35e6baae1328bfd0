import assert from 'node:assert/strict';
import { Readable, Writable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { test } from 'node:test';

const ofBytes = (...chunks) =>
  new ReadableStream({
    type: 'bytes',
    pull(controller) {
      if (chunks.length > 0) return controller.enqueue(Uint8Array.from(chunks.shift()));
      controller.close();
      controller.byobRequest?.respond(0);
    },
  });

test('a pipe keeps the order, flushes and closes', async () => {
  const seen = [];
  const doubling = new TransformStream({
    transform: (number, controller) => controller.enqueue(number * 2),
    flush: (controller) => controller.enqueue('flushed'),
  });
  const sink = new WritableStream({
    write: (value) => new Promise(setImmediate).then(() => seen.push(value)),
    close: () => seen.push('closed'),
  });
  await ReadableStream.from([1, 2, 3]).pipeThrough(doubling).pipeTo(sink);
  assert.deepEqual(seen, [2, 4, 6, 'flushed', 'closed']);
  assert.equal(sink.locked, false);
});

test('a pipe reads no further than the marks allow', async () => {
  let pulls = 0;
  const source = new ReadableStream({ pull: (controller) => controller.enqueue(++pulls) });
  source.pipeTo(new WritableStream({ write: () => new Promise(() => {}) }, { highWaterMark: 3 }));
  await new Promise(setImmediate);
  assert.equal(pulls, 4);
});

test('a failing sink cancels the source through a transform', async () => {
  const [failure, cancelled] = [new Error(), Promise.withResolvers()];
  const pull = (controller) => controller.enqueue(1);
  const source = new ReadableStream({ pull, cancel: cancelled.resolve });
  const sink = new WritableStream({ write: () => Promise.reject(failure) });
  await assert.rejects(source.pipeThrough(new TransformStream()).pipeTo(sink), failure);
  assert.equal(await cancelled.promise, failure);
});

test('a signal stops a pipe and tells both ends', async () => {
  const [reasons, controller] = [[], new AbortController()];
  const note = (reason) => void reasons.push(reason);
  const source = new ReadableStream({ cancel: note });
  const piping = source.pipeTo(new WritableStream({ abort: note }), { signal: controller.signal });
  controller.abort('stop');
  await assert.rejects(piping, (reason) => reason === 'stop');
  assert.deepEqual(reasons, ['stop', 'stop']);
});

test('a read into a buffer waits for its minimum and keeps half an element', async () => {
  const reader = ofBytes([1], [0, 2], [0, 3], [0]).getReader({ mode: 'byob' });
  assert.deepEqual((await reader.read(new Uint16Array(4), { min: 2 })).value, Uint16Array.of(1, 2));
  assert.deepEqual((await reader.read(new Uint16Array(4))).value, Uint16Array.of(3));
  assert.deepEqual(await reader.read(new Uint8Array(1)), { value: new Uint8Array(0), done: true });
});

test('the branches of a byte stream have their own bytes', async () => {
  const [one, other] = ofBytes([1, 2]).tee();
  (await one.getReader().read()).value.fill(0);
  assert.deepEqual(await Array.fromAsync(other), [Uint8Array.of(1, 2)]);
});

test('releasing a reader rejects its reads and loses no chunk', async () => {
  const { readable, writable } = new TransformStream();
  const reader = readable.getReader();
  const read = reader.read();
  reader.releaseLock();
  await assert.rejects(read, TypeError);
  writable.getWriter().write('kept');
  assert.equal((await readable.getReader().read()).value, 'kept');
});

test('a character split between chunks survives encoding and decoding', async () => {
  const encoded = ReadableStream.from(['a\ud83d', '\ude00']).pipeThrough(new TextEncoderStream());
  assert.equal(await text(encoded.pipeThrough(new TextDecoderStream())), 'a😀');
});

test('a transferred stream yields the same values', async () => {
  const original = ReadableStream.from([{ n: 1 }, { n: 2 }]);
  const moved = structuredClone(original, { transfer: [original] });
  assert.deepEqual(await Array.fromAsync(moved), [{ n: 1 }, { n: 2 }]);
});

test('data and errors cross the bridges', async () => {
  const written = [];
  const sink = new Writable({ write: (chunk, _, done) => written.push(`${chunk}`) && done() });
  await Readable.toWeb(Readable.from(['a', 'b'])).pipeTo(Writable.toWeb(sink));
  assert.deepEqual(written, ['a', 'b']);
  const failure = new Error();
  const failing = new ReadableStream({ pull: (controller) => controller.error(failure) });
  await assert.rejects(text(Readable.fromWeb(failing)), failure);
});

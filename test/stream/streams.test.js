import assert from 'node:assert/strict';
import { once } from 'node:events';
import stream, { Duplex, PassThrough, Readable, Transform, Writable } from 'node:stream';
import { buffer, json, text } from 'node:stream/consumers';
import { finished, pipeline } from 'node:stream/promises';
import { test } from 'node:test';
import { inherits } from 'node:util';

function randomNumbers(seed) {
  let state = seed;
  return (limit) => {
    state = (Math.imul(state, 1103515245) + 12345) >>> 0;
    return (state >>> 8) % limit;
  };
}

test('bytes pass unchanged, whatever the sizes and the timing', async () => {
  for (let seed = 1; seed <= 40; seed++) {
    const random = randomNumbers(seed);
    const sometime = (action) =>
      [(now) => now(), process.nextTick, setImmediate][random(3)](action);
    const chunks = Array.from({ length: 50 }, (_, index) => Buffer.alloc(1 + random(40), index));
    const [left, written] = [[...chunks, null], []];
    await pipeline(
      new Readable({
        highWaterMark: random(50),
        read() {
          sometime(() => this.push(left.shift()));
        },
      }),
      new Transform({
        highWaterMark: 1 + random(50),
        transform: (chunk, _, done) => sometime(() => done(null, chunk)),
      }),
      new Writable({
        highWaterMark: random(50),
        write: (chunk, _, done) => written.push(chunk) && sometime(done),
      }),
    );
    assert.deepEqual(Buffer.concat(written), Buffer.concat(chunks), `seed ${seed}`);
  }
});

test('a destination that stalls stops its source', async () => {
  let reads = 0;
  const read = () => source.push(++reads);
  const source = new Readable({ objectMode: true, highWaterMark: 4, read });
  source.pipe(new Writable({ objectMode: true, highWaterMark: 4, write() {} }));
  await once(source, 'pause');
  await new Promise(setImmediate);
  assert.equal(reads, 8);
});

test('a read of a size spans chunks, and a character may too', async () => {
  const source = new PassThrough();
  for (const byte of Buffer.from('abcğ漢')) source.write(Buffer.of(byte));
  assert.equal(source.end().read(2).toString(), 'ab');
  assert.equal(await text(source), 'cğ漢');
});

test('corked writes reach writev together', async () => {
  const batches = [];
  const sink = new Writable({ writev: (writes, done) => batches.push(writes.length) && done() });
  sink.cork();
  for (const letter of 'abc') sink.write(letter);
  await finished(sink.end());
  assert.deepEqual(batches, [3]);
});

test('a failure in the middle of a pipeline destroys both ends', async () => {
  const failure = new Error();
  const [source, sink] = [new PassThrough(), new PassThrough()];
  source.write('x');
  const failing = new Transform({ transform: (_chunk, _encoding, done) => done(failure) });
  await assert.rejects(pipeline(source, failing, sink), failure);
  assert.ok(source.destroyed && sink.destroyed);
});

test('a pipeline that ends in a function gives its value', async () => {
  assert.deepEqual(await pipeline(['[1,', '2]'], new PassThrough(), json), [1, 2]);
});

test('a signal aborts a pipeline', async () => {
  const running = pipeline(new PassThrough(), new PassThrough(), { signal: AbortSignal.abort() });
  await assert.rejects(running, { code: 'ABORT_ERR' });
});

test('leaving a loop early closes the generator behind the stream', async () => {
  const closed = Promise.withResolvers();
  function* endless() {
    try {
      while (true) yield 1;
    } finally {
      closed.resolve();
    }
  }
  const source = Readable.from(endless());
  for await (const _ of source) break;
  await closed.promise;
  assert.ok(source.destroyed);
});

test('a concurrent map keeps the order and its limit', async () => {
  let [running, most] = [0, 0];
  const slowly = async (number) => {
    most = Math.max(most, ++running);
    for (let turn = number; turn < 9; turn++) await new Promise(setImmediate);
    running--;
    return number * 2;
  };
  const doubled = Readable.from([1, 2, 3, 4, 5, 6]).map(slowly, { concurrency: 3 });
  assert.deepEqual(await doubled.drop(1).take(4).toArray(), [4, 6, 8, 10]);
  assert.equal(most, 3);
});

test('compose joins generators, web streams and streams', async () => {
  async function* shout(source) {
    for await (const chunk of source) yield chunk.toUpperCase();
  }
  const composed = stream.compose(shout, new TextEncoderStream(), new PassThrough());
  assert.deepEqual(await buffer(composed.end('hey')), Buffer.from('HEY'));
});

test('a class made with inherits is a stream of both kinds', async () => {
  function Echo() {
    Duplex.call(this);
  }
  inherits(Echo, Duplex);
  Echo.prototype._read = () => {};
  Echo.prototype._write = function (chunk) {
    this.push(chunk);
    this.push(null);
  };
  const echo = new Echo();
  assert.ok(echo instanceof Readable && echo instanceof Writable);
  assert.equal(await text(echo.end('back')), 'back');
});

import assert from 'node:assert/strict';
import { json } from 'node:stream/consumers';
import { test } from 'node:test';
import v8 from 'node:v8';
import { runDevir } from '../support/program.js';

test('a value survives serialization, with Buffers and unaligned views', () => {
  const value = {
    a: Buffer.from('x'),
    b: new Float64Array([1.5]),
    c: new Map([[1n, new DataView(new ArrayBuffer(3))]]),
  };
  assert.deepEqual(v8.deserialize(v8.serialize(value)), value);
});

test('the wire format is the one that Node writes', () => {
  assert.equal(v8.serialize([Buffer.from('a')]).toString('hex'), 'ff0f41015c0a0161240001');
});

test('every truncation of a serialized value is an error', () => {
  const bytes = v8.serialize({ text: 'abc', view: new Uint16Array(3), list: [1, {}] });
  for (let size = 0; size < bytes.length; size++)
    assert.throws(() => v8.deserialize(bytes.subarray(0, size)));
});

test('a serializer cannot be released from inside a value', () => {
  const serializer = new v8.Serializer();
  const value = Object.defineProperty({}, 'x', {
    enumerable: true,
    get: () => serializer.releaseBuffer(),
  });
  assert.throws(() => serializer.writeValue(value), { code: 'ERR_INVALID_STATE' });
});

test('a heap snapshot and queryObjects see live objects', async () => {
  class Needle {}
  const needles = [new Needle(), new Needle()];
  assert.equal(v8.queryObjects(Needle), needles.length);
  assert.ok((await json(v8.getHeapSnapshot())).strings.includes('Needle'));
});

test('a full heap ends the process plainly, and names the flag', async () => {
  const { code, signal, stderr } = await runDevir([
    '--max-old-space-size=16',
    '-e',
    'const all = []; for (;;) all.push({ all })',
  ]);
  assert.deepEqual({ code, signal }, { code: 134, signal: null });
  assert.ok(stderr.includes('--max-old-space-size'));
});

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { test } from 'node:test';
import { promisify } from 'node:util';
import zlib from 'node:zlib';
import { unlessInstalled } from '../support/program.js';
import { seededBytes } from '../support/random.js';

const FAST_BROTLI = { params: { [zlib.constants.BROTLI_PARAM_QUALITY]: 2 } };
const FORMATS = [
  ['deflate', 'inflate'],
  ['deflateRaw', 'inflateRaw'],
  ['gzip', 'gunzip'],
  ['gzip', 'unzip'],
  ['brotliCompress', 'brotliDecompress', FAST_BROTLI],
  ['zstdCompress', 'zstdDecompress'],
];

const sample = (size) => Buffer.from(seededBytes(size, size).toString('hex').slice(0, size));
const create = (verb, options) => zlib[`create${verb[0].toUpperCase()}${verb.slice(1)}`](options);

function* pieces(bytes, size) {
  for (let start = 0; start < bytes.length; start += size)
    yield bytes.subarray(start, start + size);
}

const throughStream = (bytes, size, stream) =>
  buffer(Readable.from(pieces(bytes, size)).pipe(stream));

for (const [pack, unpack, options] of FORMATS) {
  test(`${unpack} restores what ${pack} made, through every interface`, async () => {
    for (const size of [0, 1, 100, 5000, 16_384, 700_000]) {
      const data = sample(size);
      const whole = await promisify(zlib[pack])(data, options);
      const streamed = await throughStream(data, 50_000, create(pack, options));
      assert.ok(zlib[`${unpack}Sync`](streamed).equals(data));
      assert.ok((await promisify(zlib[unpack])(whole)).equals(data));
      assert.ok((await throughStream(whole, size > 100 ? 3000 : 1, create(unpack))).equals(data));
    }
  });

  test(`${unpack} reports cut input instead of returning short data`, async () => {
    const packed = zlib[`${pack}Sync`](sample(300), options);
    for (let size = 0; size < packed.length; size++) {
      assert.throws(() => zlib[`${unpack}Sync`](packed.subarray(0, size)), { code: 'Z_BUF_ERROR' });
    }
    await assert.rejects(throughStream(packed.subarray(0, -1), 7, create(unpack)), {
      code: 'Z_BUF_ERROR',
    });
  });

  test(`${unpack} stops at maxOutputLength`, async () => {
    const packed = zlib[`${pack}Sync`](Buffer.alloc(200_000), options);
    assert.equal(zlib[`${unpack}Sync`](packed, { maxOutputLength: 200_000 }).length, 200_000);
    await assert.rejects(promisify(zlib[unpack])(packed, { maxOutputLength: 199_999 }), {
      code: 'ERR_BUFFER_TOO_LARGE',
    });
  });
}

test('the gzip program and devir read each other', { skip: unlessInstalled('gzip') }, async () => {
  const data = sample(200_000);
  assert.ok(zlib.gunzipSync(execFileSync('gzip', { input: data })).equals(data));
  for (const input of [zlib.gzipSync(data), await throughStream(data, 9000, zlib.createGzip())]) {
    assert.ok(execFileSync('gzip', ['-d'], { input }).equals(data));
  }
});

test('several gzip members or zstd frames are one text', async () => {
  for (const [pack, unpack] of [FORMATS[2], FORMATS[5]]) {
    const joined = Buffer.concat(['one', 'two'].map((text) => zlib[`${pack}Sync`](text)));
    assert.equal(`${zlib[`${unpack}Sync`](joined)}`, 'onetwo');
    assert.equal(`${await throughStream(joined, 1, create(unpack))}`, 'onetwo');
  }
});

test('a wrong checksum is an error', () => {
  const packed = zlib.gzipSync(sample(1000));
  packed[packed.length - 8] ^= 1;
  assert.throws(() => zlib.gunzipSync(packed), { code: 'Z_DATA_ERROR', errno: -3 });
});

test('a dictionary is needed to read what it compressed', () => {
  const dictionary = sample(500);
  const packed = zlib.deflateSync(dictionary, { dictionary });
  assert.ok(zlib.inflateSync(packed, { dictionary }).equals(dictionary));
  assert.throws(() => zlib.inflateSync(packed), { code: 'Z_NEED_DICT' });
});

test('a flush makes everything so far readable, and the level can change midway', async () => {
  const deflate = zlib.createDeflate();
  const chunks = [];
  deflate.on('data', (chunk) => chunks.push(chunk)).write('first');
  await new Promise((resolve) => deflate.flush(resolve));
  const head = Buffer.concat(chunks.splice(0));
  assert.equal(`${zlib.inflateSync(head, { finishFlush: zlib.constants.Z_SYNC_FLUSH })}`, 'first');
  await new Promise((resolve) => deflate.params(0, zlib.constants.Z_DEFAULT_STRATEGY, resolve));
  await once(deflate.end('x'.repeat(1000)), 'end');
  const tail = Buffer.concat(chunks);
  assert.ok(tail.length > 1000);
  assert.equal(zlib.inflateSync(Buffer.concat([head, tail])).length, 1005);
});

test('a stream expands no further than its reader has room for', async () => {
  const gunzip = zlib.createGunzip().end(zlib.gzipSync(Buffer.alloc(32 << 20)));
  while (gunzip.readableLength < gunzip.readableHighWaterMark) await new Promise(setImmediate);
  assert.ok(gunzip.readableLength < 2 * gunzip.readableHighWaterMark);
  await once(gunzip.destroy(), 'close');
});

test('a job is not harmed when its input is detached or shrunk', async () => {
  const data = sample(1 << 20);
  for (const spoil of [(memory) => memory.transfer(), (memory) => memory.resize(0)]) {
    const memory = new ArrayBuffer(data.length, { maxByteLength: data.length });
    new Uint8Array(memory).set(data);
    const packing = promisify(zlib.gzip)(memory);
    spoil(memory);
    assert.ok(zlib.gunzipSync(await packing).equals(data));
  }
});

test('crc32 gives the check value of its standard, also in parts', () => {
  assert.equal(zlib.crc32('123456789'), 0xcbf43926);
  assert.equal(zlib.crc32('6789', zlib.crc32('12345')), 0xcbf43926);
});

test('the streams of the web round-trip, and refuse bad data with a TypeError', async () => {
  const data = sample(300_000);
  for (const format of ['gzip', 'deflate', 'deflate-raw']) {
    const packed = new Blob([data]).stream().pipeThrough(new CompressionStream(format));
    assert.ok((await buffer(packed.pipeThrough(new DecompressionStream(format)))).equals(data));
  }
  await assert.rejects(
    buffer(new Blob(['no gzip']).stream().pipeThrough(new DecompressionStream('gzip'))),
    TypeError,
  );
});

test("a subclass can inflate into the stream's own buffer, as pngjs does", () => {
  const input = zlib.deflateSync('pixels');
  const stream = zlib.createInflate({ chunkSize: 64 });
  const { _handle: handle, _outBuffer: output, _outOffset: offset } = stream;
  handle.writeSync(zlib.constants.Z_FINISH, input, 0, input.length, output, offset, 64);
  assert.equal(output.toString('latin1', offset, 64 - stream._writeState[0]), 'pixels');
});

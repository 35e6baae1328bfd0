'use strict';
const { Readable } = require('node:stream');
const { promisify } = require('node:util');
const zlib = require('node:zlib');
const { inFlight, logText, repeat } = require('../harness.cjs');

async function outputSize(stream) {
  let size = 0;
  for await (const chunk of stream) size += chunk.length;
  return size;
}

module.exports = {
  'zlib/gunzip-large': () => {
    const packed = zlib.gzipSync(logText(4 << 20));
    return () => repeat(20, () => zlib.gunzipSync(packed).length);
  },
  'zlib/deflate-small-sync': () => {
    const data = Buffer.from(logText(600));
    return () => repeat(5000, () => zlib.inflateSync(zlib.deflateSync(data)).length);
  },
  'zlib/gzip-stream': () => {
    const chunks = Array.from({ length: 128 }, (_, seed) => Buffer.from(logText(64 << 10, seed)));
    return async () => (await outputSize(Readable.from(chunks).pipe(zlib.createGzip()))) < 2 << 20;
  },
  'zlib/gzip-responses': () => {
    const page = Buffer.from(logText(3000));
    return () =>
      inFlight(2000, 16, async () => (await outputSize(zlib.createGzip().end(page))) > 0);
  },
  'zlib/brotli': () => {
    const page = logText(8000);
    const params = { [zlib.constants.BROTLI_PARAM_QUALITY]: 4 };
    return () =>
      repeat(
        700,
        () => zlib.brotliDecompressSync(zlib.brotliCompressSync(page, { params })).length,
      );
  },
  'zlib/zstd': () => {
    const page = logText(8000);
    return () => repeat(1500, () => zlib.zstdDecompressSync(zlib.zstdCompressSync(page)).length);
  },
  'zlib/crc32': () => {
    const block = Buffer.from(logText(2000));
    return () => repeat(1_000_000, () => zlib.crc32(block) & 1);
  },
  'zlib/brotli-callback': () => {
    const packed = zlib.brotliCompressSync(logText(5000));
    const unpack = promisify(zlib.brotliDecompress);
    return () => inFlight(4000, 8, async () => (await unpack(packed)).length);
  },
  'zlib/flush-messages': () => {
    const deflate = zlib.createDeflateRaw().resume();
    const message = logText(300);
    const send = (resolve) => {
      deflate.write(message);
      deflate.flush(zlib.constants.Z_SYNC_FLUSH, () => resolve(1));
    };
    return () => inFlight(3000, 1, () => new Promise(send));
  },
};

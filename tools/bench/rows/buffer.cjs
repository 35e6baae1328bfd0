'use strict';
const { StringDecoder } = require('node:string_decoder');
const { logText, repeat } = require('../harness.cjs');

const LINES = logText(20_000).split('\n').slice(0, 128);

module.exports = {
  'buffer/short-strings': () => () =>
    repeat(1_000_000, (i) => Buffer.from(LINES[i & 127]).toString().length),
  'buffer/large-codecs': () => {
    const data = Buffer.from(logText(1 << 20));
    const roundTrip = (encoding) => Buffer.from(data.toString(encoding), encoding).length;
    return () => repeat(80, () => roundTrip('utf8') + roundTrip('base64') + roundTrip('hex'));
  },
  'buffer/framing': () => {
    const bodies = LINES.map((line) => Buffer.from(line));
    return () =>
      repeat(1_000_000, (i) => {
        const head = Buffer.allocUnsafe(6);
        head.writeUInt16BE(i & 0xffff, 0);
        head.writeUInt32BE(bodies[i & 127].length, 2);
        const frame = Buffer.concat([head, bodies[i & 127]]);
        return frame.subarray(6, 6 + frame.readUInt32BE(2)).length;
      });
  },
  'buffer/split-lines': () => {
    const data = Buffer.from(logText(4 << 20));
    return () =>
      repeat(20, () => {
        let characters = 0;
        for (let start = 0, end = data.indexOf('\n'); end >= 0; end = data.indexOf('\n', start)) {
          characters += data.toString('utf8', start, end).length;
          start = end + 1;
        }
        return characters;
      });
  },
  'text/encode-decode': () => {
    const [encoder, decoder] = [new TextEncoder(), new TextDecoder()];
    return () => repeat(400_000, (i) => decoder.decode(encoder.encode(LINES[i & 127])).length);
  },
  'text/decode-stream': () => {
    const data = Buffer.from(logText(4 << 20));
    const decoder = new TextDecoder();
    const piece = (i) => data.subarray((i & 255) << 14, ((i & 255) + 1) << 14);
    return () => repeat(10_240, (i) => decoder.decode(piece(i), { stream: true }).length);
  },
  'buffer/concat': () => {
    const parts = Array.from({ length: 6 }, (_, i) => Buffer.alloc(40 << i, i));
    return () => repeat(400_000, () => Buffer.concat(parts).length);
  },
  'buffer/compare': () => {
    const keys = Array.from({ length: 20_000 }, (_, i) =>
      Buffer.from(`key:${(i * 7919) % 20_000}`),
    );
    return () =>
      repeat(10, () => keys.toSorted(Buffer.compare).findIndex((key) => key.equals(keys[1])));
  },
  'text/string-decoder': () => {
    const bytes = Buffer.from(logText(1 << 20));
    const decoder = new StringDecoder();
    return () =>
      repeat(
        300_000,
        (i) => decoder.write(bytes.subarray((i % 2000) * 500, (i % 2000) * 500 + 500)).length,
      );
  },
  'buffer/hex-ids': () => {
    const id = Buffer.alloc(20, 'devir');
    return () => repeat(500_000, () => Buffer.from(id.toString('hex'), 'hex')[0]);
  },
  'buffer/byte-length': () => {
    const lines = logText(100_000).split('\n');
    return () => repeat(2_000_000, (i) => Buffer.byteLength(lines[i % lines.length]));
  },
  'text/legacy-encodings': () => {
    const [western, wide] = [new TextDecoder('windows-1252'), new TextDecoder('utf-16le')];
    const bytes = Buffer.alloc(2000, 'caf\xe9 ', 'latin1');
    return () => repeat(20_000, () => western.decode(bytes).length + wide.decode(bytes).length);
  },
};

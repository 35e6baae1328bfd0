'use strict';
const readline = require('node:readline');
const { once } = require('node:events');
const { PassThrough, Readable, Transform, Writable } = require('node:stream');
const consumers = require('node:stream/consumers');
const { pipeline } = require('node:stream/promises');
const { inFlight, logText } = require('../harness.cjs');

function* count(limit) {
  for (let number = 0; number < limit; number++) yield number;
}

function repeating(chunk, times) {
  let left = times;
  return new Readable({
    read() {
      this.push(left-- > 0 ? chunk : null);
    },
  });
}

function webNumbers(limit) {
  let next = 0;
  return new ReadableStream({
    pull: (controller) => (next < limit ? controller.enqueue(next++) : controller.close()),
  });
}

async function sumOf(values, measure = (value) => value) {
  let sum = 0;
  for await (const value of values) sum += measure(value);
  return sum;
}

const logLines = () =>
  Buffer.from(
    Array.from(count(1000), (n) => `${n} GET /items/${n * 7} 200 ${n % 97}ms\n`).join(''),
  );

module.exports = {
  'stream/bytes': () => async () => {
    let size = 0;
    await pipeline(
      repeating(Buffer.alloc(512), 1_500_000),
      new Transform({ transform: (chunk, _, done) => done(null, chunk) }),
      new Writable({
        write(chunk, _, done) {
          size += chunk.length;
          done();
        },
      }),
    );
    return size;
  },
  'stream/iterate': () => () => sumOf(Readable.from(count(800_000))),
  'stream/operators': () => () =>
    Readable.from(count(150_000))
      .map((number) => number * 3)
      .filter((number) => number % 2 === 0)
      .reduce((sum, number) => sum + number, 0),
  'stream/short-pipelines': () => async () => {
    let size = 0;
    const chunk = Buffer.alloc(64);
    const write = (written, _, done) => {
      size += written.length;
      done();
    };
    for (let round = 0; round < 15_000; round++) {
      await pipeline(repeating(chunk, 2), new PassThrough(), new Writable({ write }));
    }
    return size;
  },
  'webstream/iterate': () => () => sumOf(webNumbers(1_000_000)),
  'webstream/pipe': () => async () => {
    let sum = 0;
    const transform = (number, controller) => controller.enqueue(number & 7);
    const write = (number) => {
      sum += number;
    };
    await webNumbers(400_000)
      .pipeThrough(new TransformStream({ transform }))
      .pipeTo(new WritableStream({ write }));
    return sum;
  },
  'webstream/short': () => async () => {
    let sum = 0;
    for (let round = 0; round < 60_000; round++) sum += await sumOf(webNumbers(2));
    return sum;
  },
  'readline/events': () => {
    const chunk = logLines();
    return async () => {
      let size = 0;
      const lines = readline.createInterface({ input: repeating(chunk, 3000) });
      lines.on('line', (line) => {
        size += line.length;
      });
      await once(lines, 'close');
      return size;
    };
  },
  'readline/iterate': () => {
    const chunk = logLines();
    return () =>
      sumOf(readline.createInterface({ input: repeating(chunk, 1500) }), (line) => line.length);
  },
  'stream/consumers': () => {
    const parts = Array.from({ length: 8 }, () => Buffer.from(logText(500)));
    return () => inFlight(8000, 4, async () => (await consumers.text(Readable.from(parts))).length);
  },
  'webstream/from-node': () => {
    const parts = Array.from({ length: 100 }, () => Buffer.alloc(1000));
    return () =>
      inFlight(
        500,
        1,
        async () => (await consumers.buffer(Readable.toWeb(Readable.from(parts)))).length,
      );
  },
  'stream/generators': () => async () => {
    let size = 0;
    const lines = Array.from({ length: 200_000 }, (_, i) => `line ${i}\n`);
    async function* shout(source) {
      for await (const line of source) yield line.toUpperCase();
    }
    const write = (chunk, _, done) => {
      size += chunk.length;
      done();
    };
    await pipeline(lines, shout, new Writable({ write }));
    return size;
  },
  'webstream/text': () => {
    const parts = Array.from({ length: 200 }, () => Buffer.from(logText(1000)));
    const decoded = () => ReadableStream.from(parts).pipeThrough(new TextDecoderStream());
    return () => inFlight(200, 1, async () => (await Array.fromAsync(decoded())).join('').length);
  },
};

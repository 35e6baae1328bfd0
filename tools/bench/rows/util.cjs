'use strict';
const assert = require('node:assert');
const { EventEmitter, on, once } = require('node:events');
const path = require('node:path');
const querystring = require('node:querystring');
const {
  format,
  inspect,
  isDeepStrictEqual,
  parseArgs,
  promisify,
  stripVTControlCharacters,
} = require('node:util');
const { inFlight, repeat } = require('../harness.cjs');

const order = (id) => ({
  id,
  customer: { name: `Customer ${id}`, email: `c${id}@example.com`, active: true },
  lines: [1, 2, 3].map((count) => ({ sku: `A-${id}-${count}`, count, price: count * 2.5 })),
  tags: ['new', 'paid'],
});
const orders = (count) => Array.from({ length: count }, (_, id) => order(id));

/** Reads the end of a text, so that one which is only a chain of parts has to be put together. */
const lastCode = (text) => text.charCodeAt(text.length - 1);

const FILES = Array.from({ length: 64 }, (_, i) => `packages/app-${i}/src/components/view.test.js`);

module.exports = {
  'util/inspect': () => {
    const values = orders(100);
    return () => repeat(15_000, (i) => lastCode(inspect(values[i % 100])));
  },
  'util/inspect-large': () => {
    const value = {
      orders: orders(2000),
      sizes: new Map(FILES.entries()),
      ids: [...Array(5000).keys()],
    };
    return () => repeat(8, () => lastCode(inspect(value, { depth: null, maxArrayLength: null })));
  },
  'util/format': () => () =>
    repeat(600_000, (i) => lastCode(format('%s took %d ms (%s)', FILES[i % 64], i, 'cached'))),
  'console/text': () => () =>
    repeat(100_000, (i) => {
      console.log(`request ${i} done`);
      return 1;
    }),
  'assert/deep-equal': () => {
    const [actual, expected] = [orders(100), orders(100)];
    return () => repeat(600, () => assert.deepStrictEqual(actual, expected) ?? 1);
  },
  'path/join': () => () =>
    repeat(300_000, (i) =>
      lastCode(path.join('/srv/project', FILES[i % 64], i % 4 ? 'a' : '../b')),
    ),
  'path/resolve': () => () =>
    repeat(150_000, (i) =>
      lastCode(
        path.relative('/srv/project/packages', path.resolve('/srv/project', `./${FILES[i % 64]}`)),
      ),
    ),
  'path/parts': () => () =>
    repeat(700_000, (i) => {
      const file = FILES[i % 64];
      return path.dirname(file).length + path.basename(file).length + path.extname(file).length;
    }),
  'events/emit': () => {
    const emitter = new EventEmitter();
    let total = 0;
    const names = ['open', 'message', 'close'];
    for (const name of [...names, 'message', 'message'])
      emitter.on(name, (size) => (total += size));
    return () => repeat(6_000_000, (i) => (emitter.emit(names[i % 3], 1) ? 1 : total));
  },
  'events/subscribe': () => () =>
    repeat(700_000, () => {
      const emitter = new EventEmitter();
      const listener = () => {};
      emitter.on('data', listener).on('error', listener).once('end', listener).emit('end');
      return emitter.off('data', listener).listenerCount('error');
    }),
  'events/target': () => {
    const target = new EventTarget();
    target.addEventListener('change', () => {});
    return () => repeat(1_000_000, () => (target.dispatchEvent(new Event('change')) ? 1 : 0));
  },
  'events/abort': () => () =>
    repeat(100_000, () => {
      const controller = new AbortController();
      controller.signal.addEventListener('abort', () => {}, { once: true });
      controller.abort('done');
      return controller.signal.reason.length;
    }),
  'querystring/parse': () => () =>
    repeat(
      150_000,
      (i) =>
        querystring.parse(`q=red+shoes&page=${i}&sort=price&tag=a&tag=b&from=%2Fhome`).page.length,
    ),
  'querystring/stringify': () => () =>
    repeat(250_000, (i) =>
      lastCode(
        querystring.stringify({
          q: 'red shoes',
          page: i,
          sort: 'price',
          tag: ['a', 'b'],
          from: '/home',
        }),
      ),
    ),
  'util/parse-args': () => {
    const options = { port: { type: 'string', short: 'p' }, verbose: { type: 'boolean' } };
    const args = ['-p', '80', '--verbose', 'file'];
    return () =>
      repeat(50_000, () => parseArgs({ args, options, allowPositionals: true }).positionals.length);
  },
  'util/promisify': () => {
    const later = promisify((value, done) => done(null, value));
    return () => inFlight(1_000_000, 1, () => later(1));
  },
  'util/strip-colours': () => () =>
    repeat(400_000, (i) => stripVTControlCharacters(`\x1b[32mpassed\x1b[39m test ${i}`).length),
  'events/await': () => async () => {
    const emitter = new EventEmitter();
    const all = on(emitter, 'item');
    return inFlight(150_000, 1, async (i) => {
      const next = once(emitter, 'item');
      emitter.emit('item', i & 1);
      return (await next)[0] + (await all.next()).value[0];
    });
  },
  'util/deep-equal-maps': () => {
    const make = () => new Map(Array.from({ length: 50 }, (_, i) => [`k${i}`, new Set([i, 'a'])]));
    const [first, second] = [make(), make()];
    return () => repeat(10_000, () => isDeepStrictEqual(first, second));
  },
  'util/inspect-error': () => {
    const error = Object.assign(new Error('failed', { cause: new TypeError('bad') }), {
      status: 500,
    });
    return () => repeat(10_000, () => inspect(error).includes('bad'));
  },
  'path/relative': () => () =>
    repeat(
      200_000,
      (i) => path.relative('/srv/app/src/pages', `/srv/app/assets/image${i}.png`).length,
    ),
  'path/glob': () => () =>
    repeat(20_000, (i) => path.matchesGlob(`src/part${i}/index.js`, 'src/**/*.{js,ts}')),
};

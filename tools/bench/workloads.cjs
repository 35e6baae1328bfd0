'use strict';
const fs = require('node:fs');
const { promisify } = require('node:util');
const { inFlight, logText, main, repeat } = require('./harness.cjs');

function makeFiles(dir, count, bytes) {
  const text = logText(bytes);
  return Array.from({ length: count }, (_, i) => {
    fs.mkdirSync(`${dir}/d${i % 40}`, { recursive: true });
    fs.writeFileSync(`${dir}/d${i % 40}/f${i}.log`, text);
    return `${dir}/d${i % 40}/f${i}.log`;
  });
}

const chain = (schedule, count) =>
  new Promise((resolve) => {
    let done = 0;
    const step = () => (++done < count ? schedule(step) : resolve(done));
    schedule(step);
  });

const coreRows = {
  'loop/timers': () => () =>
    new Promise((resolve) => {
      let fired = 0;
      const tick = () => ++fired === 250_000 && resolve(fired);
      for (let i = 0; i < 500_000; i++) {
        const timer = setTimeout(tick, i % 7);
        if (i & 1) clearTimeout(timer);
      }
    }),
  'loop/immediates': () => () => chain(setImmediate, 150_000),
  'loop/next-tick': () => () => chain(process.nextTick, 3_000_000),
  'loop/microtasks': () => () => chain(queueMicrotask, 2_000_000),
  'console/log': () => () =>
    repeat(60_000, (i) => {
      console.log('line', i, { ok: true, tags: ['a', 'b'] });
      return 1;
    }),

  'fs/read-file': (dir) => {
    const files = makeFiles(dir, 500, 4096);
    return () =>
      inFlight(10_000, 32, async (i) => (await fs.promises.readFile(files[i % 500])).length);
  },
  'fs/read-file-sync': (dir) => {
    const files = makeFiles(dir, 500, 4096);
    return () => repeat(30_000, (i) => fs.readFileSync(files[i % 500], 'utf8').length);
  },
  'fs/write-file': (dir) => {
    const text = logText(2048);
    return () =>
      inFlight(4000, 16, async (i) => {
        await fs.promises.writeFile(`${dir}/f${i}`, text);
        return 1;
      });
  },
  'fs/stat': (dir) => {
    const files = makeFiles(dir, 500, 100);
    return () => inFlight(15_000, 1, async (i) => (await fs.promises.stat(files[i % 500])).size);
  },
  'fs/walk': (dir) => {
    makeFiles(dir, 4000, 10);
    return () =>
      inFlight(
        20,
        1,
        async () =>
          (await fs.promises.readdir(dir, { recursive: true, withFileTypes: true })).length,
      );
  },
  'fs/lines': (dir) => {
    fs.writeFileSync(`${dir}/big.log`, logText(1 << 20).repeat(48));
    return async () => {
      let lines = 0;
      const input = fs.createReadStream(`${dir}/big.log`);
      for await (const line of require('node:readline').createInterface({ input }))
        lines += line.length > 0;
      return lines;
    };
  },

  'crypto/hash': () => {
    const { createHash } = require('node:crypto');
    return () =>
      repeat(200_000, (i) => createHash('sha256').update(`user:${i}`).digest('hex').charCodeAt(0));
  },
  'crypto/hmac': () => {
    const { createHmac } = require('node:crypto');
    return () =>
      repeat(100_000, (i) =>
        createHmac('sha256', 'secret').update(`claims.${i}`).digest('base64url').charCodeAt(0),
      );
  },
  'crypto/aes-gcm': () => {
    const { createCipheriv } = require('node:crypto');
    const [key, iv, data] = [Buffer.alloc(32, 1), Buffer.alloc(12, 2), Buffer.from(logText(1024))];
    return () =>
      repeat(40_000, (i) => {
        iv.writeUInt32BE(i);
        const cipher = createCipheriv('aes-256-gcm', key, iv);
        return cipher.update(data)[0] + cipher.final().length + cipher.getAuthTag()[0];
      });
  },
  'crypto/random': () => {
    const { randomBytes } = require('node:crypto');
    return () => repeat(150_000, () => randomBytes(16).toString('hex').length);
  },
  'crypto/pbkdf2': () => {
    const pbkdf2 = promisify(require('node:crypto').pbkdf2);
    return () =>
      inFlight(
        16,
        4,
        async (i) => (await pbkdf2('password', `salt${i}`, 100_000, 32, 'sha256'))[0],
      );
  },

  'zlib/gzip-small': () => {
    const zlib = require('node:zlib');
    const [gzip, gunzip, data] = [
      promisify(zlib.gzip),
      promisify(zlib.gunzip),
      Buffer.from(logText(2048)),
    ];
    return () => inFlight(2500, 16, async () => (await gunzip(await gzip(data))).length);
  },
  'zlib/gzip-large': () => {
    const zlib = require('node:zlib');
    const data = Buffer.from(logText(12 << 20));
    return () => zlib.gzipSync(data).length < data.length * 0.2;
  },
  'zlib/gunzip-stream': (dir) => {
    const zlib = require('node:zlib');
    fs.writeFileSync(`${dir}/big.gz`, zlib.gzipSync(logText(4 << 20).repeat(16)));
    return async () => {
      let bytes = 0;
      for await (const chunk of fs.createReadStream(`${dir}/big.gz`).pipe(zlib.createGunzip()))
        bytes += chunk.length;
      return bytes;
    };
  },

  'dns/lookup': () => {
    const { lookup } = require('node:dns').promises;
    return () => inFlight(8000, 16, async () => (await lookup('localhost', 4)).family);
  },
  'buffer/codecs': () => {
    const text = logText(300);
    return () =>
      repeat(
        200_000,
        () => Buffer.from(Buffer.from(text).toString('base64'), 'base64').toString().length,
      );
  },
  'url/parse': () => () =>
    repeat(
      200_000,
      (i) =>
        new URL(`https://example.com/a/../items/${i}?page=${i}&q=x#top`).searchParams.get('page')
          .length,
    ),
  'stream/objects': () => {
    const { Readable, Transform, Writable } = require('node:stream');
    return async () => {
      let [next, sum] = [0, 0];
      await require('node:stream/promises').pipeline(
        new Readable({
          objectMode: true,
          read() {
            this.push(next < 1_500_000 ? { n: next++ } : null);
          },
        }),
        new Transform({
          objectMode: true,
          transform: (row, _, done) => done(null, { n: row.n & 7 }),
        }),
        new Writable({
          objectMode: true,
          write: (row, _, done) => {
            sum += row.n;
            done();
          },
        }),
      );
      return sum;
    };
  },
  'net/echo': async () => {
    const net = require('node:net');
    const server = net.createServer({ noDelay: true }, (socket) => socket.pipe(socket));
    await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
    const client = () =>
      new Promise((resolve) => {
        let rounds = 0;
        const socket = net.connect(server.address().port, '127.0.0.1', () => socket.write('ping'));
        socket
          .on('data', () => (++rounds < 1000 ? socket.write('ping') : socket.end()))
          .on('close', () => resolve(rounds));
      });
    return () => inFlight(16, 16, client).finally(() => server.close());
  },
  'fetch/get': async () => {
    const server = require('node:http').createServer((_, res) => res.end('{"n":1}'));
    await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
    const url = `http://127.0.0.1:${server.address().port}/`;
    return () =>
      inFlight(4000, 16, async () => (await (await fetch(url)).json()).n).finally(() => {
        server.close();
        server.closeAllConnections();
      });
  },
  'modules/require': (dir) => {
    for (let i = 0; i < 1500; i++) {
      const home = `${dir}/node_modules/p${i}`;
      const needs = [2 * i + 1, 2 * i + 2]
        .filter((n) => n < 1500)
        .map((n) => `+require('p${n}').size`)
        .join('');
      fs.mkdirSync(`${home}/lib`, { recursive: true });
      fs.writeFileSync(
        `${home}/package.json`,
        `{"name":"p${i}","exports":{".":{"require":"./lib/main.js"}}}`,
      );
      fs.writeFileSync(`${home}/lib/main.js`, `exports.size=1${needs};`);
    }
    return () => require('node:module').createRequire(`${dir}/app.js`)('p0').size;
  },
  'child/spawn': () => {
    const execFile = promisify(require('node:child_process').execFile);
    return () => inFlight(200, 4, async () => (await execFile('/bin/echo', ['hi'])).stdout.length);
  },
  'worker/start': (dir) => {
    const { Worker } = require('node:worker_threads');
    fs.writeFileSync(`${dir}/w.cjs`, "require('node:worker_threads').parentPort.postMessage(1)");
    return () =>
      inFlight(
        20,
        1,
        () => new Promise((resolve) => new Worker(`${dir}/w.cjs`).once('message', resolve)),
      );
  },
};

/** The rows of each file in rows/, which goes through one area's other interfaces and sizes. */
const areaRows = fs.readdirSync(`${__dirname}/rows`).map((file) => require(`./rows/${file}`));

main(Object.assign(coreRows, ...areaRows));

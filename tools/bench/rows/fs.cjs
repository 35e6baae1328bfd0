'use strict';
const fs = require('node:fs');
const { once } = require('node:events');
const { pipeline } = require('node:stream/promises');
const { inFlight, logText, repeat } = require('../harness.cjs');

/** Forty files in each of `count` folders, two levels deep. */
function makeTree(dir, count) {
  const text = logText(700);
  const files = [];
  for (let i = 0; i < count; i++) {
    const folder = `${dir}/p${i % 7}/m${i}`;
    fs.mkdirSync(folder, { recursive: true });
    for (let j = 0; j < 40; j++) files.push(`${folder}/f${j}.${j % 4 ? 'js' : 'md'}`);
  }
  for (const file of files) fs.writeFileSync(file, text);
  return files;
}

const oneAtATime = (count, job) => inFlight(count, 1, job);

module.exports = {
  'fs/read-file-callback': (dir) => {
    const files = makeTree(dir, 10);
    const read = (i) =>
      new Promise((resolve) =>
        fs.readFile(files[i % 400], 'utf8', (_, text) => resolve(text.length)),
      );
    return () => inFlight(10_000, 8, read);
  },
  'fs/read-file-large': (dir) => {
    fs.writeFileSync(`${dir}/big`, logText(1 << 20).repeat(8));
    return () => oneAtATime(30, async () => (await fs.promises.readFile(`${dir}/big`)).length);
  },
  'fs/stat-sync': (dir) => {
    const files = makeTree(dir, 10);
    return () => repeat(60_000, (i) => fs.statSync(files[i % 400]).size);
  },
  'fs/missing': (dir) => () =>
    inFlight(10_000, 8, (i) =>
      fs.promises.stat(`${dir}/no${i % 300}`).catch((error) => error.code.length),
    ),
  'fs/realpath-sync': (dir) => {
    const files = makeTree(dir, 10);
    return () => repeat(15_000, (i) => fs.realpathSync(files[i % 400]).length - dir.length);
  },
  'fs/handle': (dir) => {
    const files = makeTree(dir, 10);
    const buffer = Buffer.alloc(512);
    return () =>
      oneAtATime(4000, async (i) => {
        const handle = await fs.promises.open(files[i % 400]);
        const { bytesRead } = await handle.read(buffer, 0, 512, 100);
        await handle.close();
        return bytesRead;
      });
  },
  'fs/append': (dir) => async () => {
    const line = logText(120);
    const handle = await fs.promises.open(`${dir}/log`, 'a');
    const total = await oneAtATime(10_000, async () => (await handle.write(line)).bytesWritten);
    await handle.close();
    return total;
  },
  'fs/stream-copy': (dir) => {
    fs.writeFileSync(`${dir}/big`, logText(1 << 20).repeat(64));
    return async () => {
      await pipeline(fs.createReadStream(`${dir}/big`), fs.createWriteStream(`${dir}/copy`));
      return fs.statSync(`${dir}/copy`).size;
    };
  },
  'fs/readdir': (dir) => {
    makeTree(dir, 1);
    return () => oneAtATime(4000, async () => (await fs.promises.readdir(`${dir}/p0/m0`)).length);
  },
  'fs/glob': (dir) => {
    makeTree(dir, 60);
    return () => repeat(10, () => fs.globSync('**/*.md', { cwd: dir }).length);
  },
  'fs/copy-remove-tree': (dir) => {
    makeTree(`${dir}/from`, 30);
    return async () => {
      await fs.promises.cp(`${dir}/from`, `${dir}/to`, { recursive: true });
      const { length } = fs.readdirSync(`${dir}/to`);
      await fs.promises.rm(`${dir}/to`, { recursive: true });
      return length;
    };
  },
  'fs/log-stream': (dir) => async () => {
    const log = fs.createWriteStream(`${dir}/app.log`);
    for (let i = 0; i < 300_000; i++)
      if (!log.write(`request ${i} done\n`)) await once(log, 'drain');
    await once(log.end(), 'close');
    return log.bytesWritten;
  },
  'fs/opendir': (dir) => {
    makeTree(dir, 7);
    return () =>
      oneAtATime(
        700,
        async (i) =>
          (await Array.fromAsync(await fs.promises.opendir(`${dir}/p${i % 7}/m${i % 7}`))).length,
      );
  },
  'fs/access': (dir) => {
    const files = makeTree(dir, 10);
    return () => inFlight(20_000, 4, async (i) => (await fs.promises.access(files[i % 400])) ?? 1);
  },
  'fs/replace-file': (dir) => () =>
    oneAtATime(1000, async (i) => {
      await fs.promises.writeFile(`${dir}/next`, `${i}`);
      return (await fs.promises.rename(`${dir}/next`, `${dir}/state${i}`)) ?? 1;
    }),
  'fs/read-records': (dir) => {
    fs.writeFileSync(`${dir}/table`, logText(1 << 20));
    const [fd, record] = [fs.openSync(`${dir}/table`), Buffer.alloc(128)];
    return () => repeat(300_000, (i) => fs.readSync(fd, record, 0, 128, (i % 8000) * 128));
  },
  'fs/exists': (dir) => {
    const files = makeTree(dir, 10);
    return () => repeat(100_000, (i) => fs.existsSync(files[i % 400] + (i & 1 ? '' : '.map')));
  },
  'fs/lstat-callback': (dir) => {
    const files = makeTree(dir, 10);
    const size = (i) =>
      new Promise((resolve) => fs.lstat(files[i % 400], (_, stats) => resolve(stats.size)));
    return () => inFlight(30_000, 40, size);
  },
  'fs/make-folders': (dir) => () =>
    inFlight(4000, 4, async (i) => {
      await fs.promises.mkdir(`${dir}/a${i % 20}/b${i % 200}`, { recursive: true });
      return 1;
    }),
  'fs/read-json': (dir) => {
    fs.writeFileSync(`${dir}/settings.json`, JSON.stringify({ names: logText(1500).split(' ') }));
    const read = () => fs.promises.readFile(`${dir}/settings.json`, 'utf8');
    return () => oneAtATime(3000, async () => JSON.parse(await read()).names.length);
  },
  'fs/handle-lines': (dir) => {
    const files = makeTree(dir, 10);
    return () =>
      oneAtATime(1000, async (i) => {
        const file = await fs.promises.open(files[i % 400]);
        return (await Array.fromAsync(file.readLines())).length;
      });
  },
  'fs/write-sync': (dir) => () => {
    const fd = fs.openSync(`${dir}/app.log`, 'a');
    return repeat(100_000, (i) => fs.writeSync(fd, `request ${i} done\n`));
  },
};

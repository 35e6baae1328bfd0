import assert from 'node:assert/strict';
import { AsyncLocalStorage } from 'node:async_hooks';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { test } from 'node:test';
import { makeFolder, runDevir, runFiles, startCommand } from '../support/program.js';

test('100,000 concurrent reads fit in 256 descriptors', async () => {
  const cwd = makeFolder({
    small: 'x',
    'main.mjs': `import { readFile } from 'node:fs/promises';
      const read = (_, index) => readFile('small', { flag: index % 2 ? 'r' : 'r+' });
      console.log(Buffer.concat(await Promise.all(Array.from({ length: 100_000 }, read))).length);`,
  });
  const script = 'ulimit -n 256 && exec "$0" main.mjs';
  const { stdout, stderr } = await startCommand('sh', ['-c', script, process.execPath], { cwd })
    .ended;
  assert.deepEqual({ stdout, stderr }, { stdout: '100000\n', stderr: '' });
});

test('the first job runs even if no descriptor is left', async () => {
  const cwd = makeFolder({
    'main.js': `const fs = require('node:fs');
      const { stdout } = process;
      try { for (;;) fs.openSync('.'); } catch {}
      fs.writeFile('file', '', (error) => stdout.write(error.code));`,
  });
  const script = 'ulimit -n 64 && exec "$0" main.js';
  assert.equal(
    (await startCommand('sh', ['-c', script, process.execPath], { cwd }).ended).stdout,
    'EMFILE',
  );
});

test("a wrong number cannot close or write to the runtime's own descriptors", async () => {
  const { code, stdout } = await runFiles({
    'main.mjs': `import fs from 'node:fs';
      for (let fd = 3; fd < 64; fd++) {
        await fs.promises.writeFile(fd, 'sixteen bytes...').catch(() => {});
        await new Promise((resolve) => fs.close(fd, resolve));
      }
      console.log(await fs.promises.readdir('.'));`,
  });
  assert.deepEqual({ code, stdout }, { code: 0, stdout: "[ 'main.mjs' ]\n" });
});

for (const [kind, line] of Object.entries({
  awaited: "await fs.promises.rename('no', 'where');",
  forgotten: "fs.promises.rename('no', 'where');",
  'answered from the cache': "fs.existsSync('no'); fs.promises.readFile('no');",
  'thrown by its callback': "fs.unlink('no', rethrow);",
  'awaited after many others':
    "await Promise.all(Array(999).fill('.').map((path) => fs.promises.readdir(path))); await fs.promises.rmdir('no');",
})) {
  test(`a failed call that is ${kind} names the line that made it`, async () => {
    const { code, stderr } = await runFiles({
      'main.mjs': `import fs from 'node:fs';\nconst rethrow = (error) => { throw error; };\n${line}`,
    });
    assert.equal(code, 1);
    assert.match(stderr, /at .*main\.mjs:3:/);
  });
}

test('a cached answer comes after the ticks, in the async context of its call', async () => {
  const file = `${makeFolder({ file: '' })}/file`;
  const storage = new AsyncLocalStorage();
  const order = [];
  await new Promise((resolve) => {
    storage.run('stat', () => fs.stat(file, () => resolve(order.push(storage.getStore()))));
    process.nextTick(() => order.push('tick'));
  });
  assert.deepEqual(order, ['tick', 'stat']);
});

test('a cached answer does not overtake a change that waits for the pool', async () => {
  const cwd = makeFolder({
    file: 'old',
    'main.js': `const fs = require('node:fs');
      fs.readFileSync('file');
      fs.writeFile('file', 'new', () => {});
      fs.readFile('file', (_, content) => process.stdout.write(content));`,
  });
  assert.equal(
    (await runDevir(['main.js'], { cwd, env: { UV_THREADPOOL_SIZE: '1' } })).stdout,
    'new',
  );
});

test('reading a pipe waits for its writer off the loop', async () => {
  const pipe = `${makeFolder()}/pipe`;
  execFileSync('mkfifo', [pipe]);
  const reading = fs.promises.readFile(pipe, 'utf8');
  await fs.promises.writeFile(pipe, 'through');
  assert.equal(await reading, 'through');
});

test('an aborted signal fails a read, and keeps a write from starting', async () => {
  const file = `${makeFolder({ file: 'old' })}/file`;
  const controller = new AbortController();
  const { signal } = controller;
  const reading = fs.promises.readFile(file, { signal });
  controller.abort('why');
  await assert.rejects(reading, { code: 'ABORT_ERR', cause: 'why' });
  await assert.rejects(fs.promises.writeFile(file, 'new', { signal }), { code: 'ABORT_ERR' });
  assert.equal(fs.readFileSync(file, 'utf8'), 'old');
});

test('a buffer that is detached or shrunk during a job harms nothing', async () => {
  const size = 4 * 1024 * 1024;
  const file = `${makeFolder()}/file`;
  for (const spoil of [(buffer) => buffer.transfer(0), (buffer) => buffer.resize(0)]) {
    const [out, back] = [0, 1].map(() => new ArrayBuffer(size, { maxByteLength: size }));
    const writing = fs.promises.writeFile(file, new Uint8Array(out).fill(7));
    spoil(out);
    await writing;
    assert.ok(fs.readFileSync(file).equals(Buffer.alloc(size, 7)));

    await using handle = await fs.promises.open(file);
    const reading = handle.read(new Uint8Array(back));
    spoil(back);
    assert.equal((await reading).bytesRead, size);
  }
});

test('forty long computations delay neither a file nor a lookup', async () => {
  const { stdout } = await runFiles({
    'main.mjs': `import { pbkdf2 } from 'node:crypto';
      import { lookup } from 'node:dns/promises';
      import fs from 'node:fs';
      for (let i = 0; i < 40; i++) pbkdf2('a', 'b', 2e9, 64, 'sha512', () => {});
      await fs.promises.writeFile('file', 'x');
      await lookup('localhost', 4);
      fs.writeSync(1, await fs.promises.readFile('file', { flag: 'r+' }));
      process.kill(process.pid, 'SIGKILL');`,
  });
  assert.equal(stdout, 'x');
});

test('a wide tree is listed level by level, and sorted within each folder', async () => {
  const folders = Array.from({ length: 100 }, (_, index) => `same-start-${index}`).sort();
  const names = ['B', 'a', 'long-name-1', 'long-name-10', 'long-name-2', 'é'];
  const files = folders.flatMap((folder) => names.map((name) => `${folder}/${name}`));
  const root = makeFolder(Object.fromEntries(files.map((file) => [file, ''])));
  assert.deepEqual(await fs.promises.readdir(root, { recursive: true }), [...folders, ...files]);
});

test('many reads at once each get their own file, or its error', async () => {
  const names = Array.from({ length: 200 }, (_, index) => `${index}`);
  const isMissing = (name) => name.endsWith('7');
  const present = names.filter((name) => !isMissing(name));
  const root = makeFolder(Object.fromEntries(present.map((name) => [name, name])));
  const read = (name) => fs.promises.readFile(`${root}/${name}`, 'utf8').catch(({ code }) => code);
  assert.deepEqual(
    await Promise.all(names.map(read)),
    names.map((name) => (isMissing(name) ? 'ENOENT' : name)),
  );
});

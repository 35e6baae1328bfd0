// The same behaviour in the sync, callback and promise form of each operation.

import assert from 'node:assert/strict';
import fs from 'node:fs';
import { describe, test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { makeFolder } from '../support/program.js';

const FORMS = {
  sync:
    (name) =>
    async (...args) =>
      fs[`${name}Sync`](...args),
  callback: (name) => promisify(fs[name]),
  promise: (name) => fs.promises[name],
};

for (const [form, pick] of Object.entries(FORMS)) {
  const io = new Proxy({}, { get: (_, name) => pick(name) });

  describe(`the ${form} form`, () => {
    test('reads back what it wrote, at sizes around every threshold', async () => {
      const file = `${makeFolder()}/file`;
      for (const size of [0, 1, 4096, 256 * 1024, 256 * 1024 + 1, 9 * 1024 * 1024]) {
        const data = Buffer.alloc(size, `${size}é`);
        await io.writeFile(file, data);
        assert.ok(data.equals(await io.readFile(file)), `${size} bytes`);
      }
    });

    test('takes strings, bytes and URLs as paths, and any encoding', async () => {
      const file = `${makeFolder()}/sp ace é#%.txt`;
      await io.writeFile(pathToFileURL(file), '68c3a9', 'hex');
      await io.appendFile(Buffer.from(file), '\r\n');
      assert.equal(await io.readFile(file, 'utf8'), 'hé\r\n');
      assert.equal(await io.readFile(file, { encoding: 'base64' }), 'aMOpDQo=');
    });

    test('reads into a buffer of the caller, if that is large enough', async () => {
      const file = `${makeFolder({ file: 'abc' })}/file`;
      const buffer = Buffer.from('12345');
      assert.equal(`${await io.readFile(file, { buffer })}`, 'abc');
      assert.equal(`${buffer}`, 'abc45');
      assert.equal(await io.readFile(file, { buffer: Buffer.alloc, encoding: 'hex' }), '616263');
      await assert.rejects(io.readFile(file, { buffer: Buffer.alloc(2) }), {
        code: 'ERR_INVALID_ARG_VALUE',
      });
    });

    test('reads a file that reports no size', async () => {
      assert.match(await io.readFile('/proc/self/status', 'utf8'), /^Pid:/m);
    });

    test('names the call and the paths in an error', async () => {
      const path = `${makeFolder()}/missing`;
      const missing = { code: 'ENOENT', errno: -2, path };
      // The second time, the kernel knows the answer.
      for (let round = 0; round < 2; round++) {
        await assert.rejects(io.readFile(path), { ...missing, syscall: 'open' });
        await assert.rejects(io.lstat(path), { ...missing, syscall: 'lstat' });
      }
      await assert.rejects(io.rename(path, `${path}2`), { ...missing, dest: `${path}2` });
      await assert.rejects(io.readFile('a\0b'), { code: 'ERR_INVALID_ARG_VALUE' });
      await assert.rejects(io.stat(42), { code: 'ERR_INVALID_ARG_TYPE' });
    });

    test('refuses a file of more than 2 GiB without reading it', async () => {
      const file = `${makeFolder({ sparse: '' })}/sparse`;
      await io.truncate(file, 2 ** 31);
      await assert.rejects(io.readFile(file), { code: 'ERR_FS_FILE_TOO_LARGE' });
    });

    test('sets and reports modes and times', async () => {
      const file = `${makeFolder({ file: 'abc' })}/file`;
      await io.chmod(file, '640');
      await io.utimes(file, new Date(-1500), new Date('2040-01-02T03:04:05.678Z'));
      const stats = await io.stat(file);
      assert.deepEqual([stats.size, stats.mode & 0o777, stats.isFile()], [3, 0o640, true]);
      assert.equal(stats.atimeMs, -1500);
      assert.equal(stats.mtime.toISOString(), '2040-01-02T03:04:05.678Z');
      assert.equal((await io.stat(file, { bigint: true })).mtimeNs, 2_209_086_245_678_000_000n);
      assert.ok((await io.statfs(file)).bsize > 0);
    });

    test('makes and follows links', async () => {
      const folder = makeFolder({ file: '' });
      await io.symlink('file', `${folder}/link`);
      assert.equal(await io.readlink(`${folder}/link`), 'file');
      assert.equal(await io.realpath(`${folder}/link`), `${folder}/file`);
      assert.ok((await io.lstat(`${folder}/link`)).isSymbolicLink());
    });

    test('a recursive mkdir gives the first folder that it made', async () => {
      const folder = makeFolder({ file: '' });
      assert.equal(await io.mkdir(`${folder}/a/b/c/`, { recursive: true }), `${folder}/a`);
      assert.equal(await io.mkdir(`${folder}/a/b`, { recursive: true }), undefined);
      await assert.rejects(io.mkdir(`${folder}/file`, { recursive: true }), { code: 'EEXIST' });
      await assert.rejects(io.mkdir(`${folder}/file/a`, { recursive: true }), { code: 'ENOTDIR' });
    });

    test('lists a tree, and does not go round a loop of links', async () => {
      const folder = makeFolder({ b: '', 'a/c': '' });
      fs.symlinkSync('..', `${folder}/a/up`);
      assert.deepEqual(await io.readdir(folder, { recursive: true }), ['a', 'b', 'a/c', 'a/up']);
      const entries = await io.readdir(folder, { recursive: true, withFileTypes: true });
      assert.deepEqual(
        [entries[2].parentPath, entries[2].name, entries[2].isFile()],
        [`${folder}/a`, 'c', true],
      );
    });

    test('keeps names that are not UTF-8 as bytes', async () => {
      const folder = makeFolder();
      const name = Buffer.from([0x61, 0xff]);
      await io.writeFile(Buffer.concat([Buffer.from(`${folder}/`), name]), '');
      assert.deepEqual(await io.readdir(folder, 'buffer'), [name]);
    });

    test('a Dir gives each entry once, and then is closed', async () => {
      const dir = await io.opendir(makeFolder({ a: '', 'b/c': '', d: '' }), {
        recursive: true,
        bufferSize: 1,
      });
      const entries = await Array.fromAsync(dir);
      assert.deepEqual(entries.map(({ name }) => name).sort(), ['a', 'b', 'c', 'd']);
      assert.throws(() => dir.readSync(), { code: 'ERR_DIR_CLOSED' });
    });

    test('rm removes a link to a folder, and not what it leads to', async () => {
      const folder = makeFolder({ 'kept/file': '', 'tree/deep/file': '' });
      fs.symlinkSync('../kept', `${folder}/tree/link`);
      await assert.rejects(io.rm(`${folder}/tree`), { code: 'ERR_FS_EISDIR' });
      await io.rm(`${folder}/tree`, { recursive: true });
      await io.rm(`${folder}/tree`, { force: true });
      assert.deepEqual(fs.readdirSync(folder, { recursive: true }), ['kept', 'kept/file']);
    });

    test('cp copies a tree with its modes, and never into itself', async () => {
      const folder = makeFolder({ 'from/a': 'A', 'from/sub/b': 'B', 'from/skip': '' });
      fs.chmodSync(`${folder}/from/a`, 0o751);
      await io.cp(`${folder}/from`, `${folder}/x/all`, { recursive: true });
      assert.equal(fs.statSync(`${folder}/x/all/a`).mode & 0o777, 0o751);
      assert.equal(fs.readFileSync(`${folder}/x/all/sub/b`, 'utf8'), 'B');

      await io.cp(`${folder}/from`, `${folder}/some`, {
        recursive: true,
        filter: (path) => !path.endsWith('skip'),
      });
      assert.deepEqual(fs.readdirSync(`${folder}/some`), ['a', 'sub']);
      await assert.rejects(io.cp(`${folder}/from`, `${folder}/from/sub/in`, { recursive: true }), {
        code: 'ERR_FS_CP_EINVAL',
      });
    });
  });
}

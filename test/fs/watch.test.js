import assert from 'node:assert/strict';
import { on, once } from 'node:events';
import fs from 'node:fs';
import { test } from 'node:test';
import { makeFolder } from '../support/program.js';

/** The names that the watcher reports, up to `last`. */
async function namesUntil(watcher, last) {
  const names = [];
  for await (const [, name] of on(watcher, 'change')) {
    names.push(name);
    if (name === last) return names;
  }
}

test('a watcher reports a new file, but not one that it ignores', async () => {
  const folder = makeFolder();
  const watcher = fs.watch(folder, { ignore: '*.log' });
  for (const name of ['a.log', 'b.txt']) fs.writeFileSync(`${folder}/${name}`, '');
  assert.deepEqual(await once(watcher, 'change'), ['rename', 'b.txt']);
  watcher.close();
});

test('a recursive watcher follows folders that are made or moved', async () => {
  const folder = makeFolder();
  const watcher = fs.watch(folder, { recursive: true });
  fs.mkdirSync(`${folder}/a/b`, { recursive: true });
  fs.writeFileSync(`${folder}/a/b/early`, '');
  assert.deepEqual(await namesUntil(watcher, 'a/b/early'), ['a', 'a/b', 'a/b/early']);

  fs.renameSync(`${folder}/a`, `${folder}/moved`);
  await namesUntil(watcher, 'moved');
  fs.writeFileSync(`${folder}/moved/b/late`, '');
  assert.ok((await namesUntil(watcher, 'moved/b/late')).every((name) => name.startsWith('moved')));
  watcher.close();
});

test('watching a missing path throws', () => {
  assert.throws(() => fs.watch(`${makeFolder()}/missing`), { code: 'ENOENT', syscall: 'watch' });
});

test('the iterator ends with an error when its signal aborts', async () => {
  const folder = makeFolder();
  const controller = new AbortController();
  const events = fs.promises.watch(folder, { signal: controller.signal });
  const first = events.next();
  fs.mkdirSync(`${folder}/new`);
  assert.equal((await first).value.filename, 'new');
  const second = events.next();
  controller.abort();
  await assert.rejects(second, { code: 'ABORT_ERR' });
});

test('watchFile reports a change, a removal and a return', async () => {
  const file = `${makeFolder({ file: 'a' })}/file`;
  const watcher = fs.watchFile(file, { interval: 1 }, () => {});
  const nextSizes = async () => (await once(watcher, 'change')).map(({ size }) => size);
  fs.appendFileSync(file, 'b');
  assert.deepEqual(await nextSizes(), [2, 1]);
  fs.renameSync(file, `${file}.away`);
  assert.deepEqual(await nextSizes(), [0, 2]);
  fs.renameSync(`${file}.away`, file);
  assert.deepEqual(await nextSizes(), [2, 2]);
  fs.unwatchFile(file);
});

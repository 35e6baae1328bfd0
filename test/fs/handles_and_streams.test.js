import assert from 'node:assert/strict';
import { once } from 'node:events';
import fs from 'node:fs';
import { buffer, text } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { test } from 'node:test';
import { makeFolder } from '../support/program.js';

const fileWith = (content) => `${makeFolder({ file: content })}/file`;

test('a handle reads and writes at a position without moving its own', async () => {
  await using handle = await fs.promises.open(fileWith('abcdef'), 'r+');
  await handle.writev([Buffer.from('X'), Buffer.from('Y')], 2);
  const parts = [Buffer.alloc(1), Buffer.alloc(2)];
  assert.equal((await handle.readv(parts, 1)).bytesRead, 3);
  assert.deepEqual(parts.map(String), ['b', 'XY']);
  assert.equal(await handle.readFile('utf8'), 'abXYef');
});

test('closing a handle waits for its calls, and refuses later ones', async () => {
  const file = fileWith('');
  const handle = await fs.promises.open(file, 'w');
  await Promise.all([handle.write('last'), handle.close(), handle.close()]);
  assert.equal(fs.readFileSync(file, 'utf8'), 'last');
  await assert.rejects(handle.stat(), { code: 'EBADF' });
});

test('a handle gives its lines, and a web stream', async () => {
  const file = fileWith('one\r\ntwo');
  assert.deepEqual(await Array.fromAsync((await fs.promises.open(file)).readLines()), [
    'one',
    'two',
  ]);
  await using handle = await fs.promises.open(file);
  assert.equal(await text(handle.readableWebStream()), 'one\r\ntwo');
});

test('writev takes more buffers than one system call does', () => {
  const file = fileWith('');
  const fd = fs.openSync(file, 'w');
  assert.equal(fs.writevSync(fd, Array(3000).fill(Buffer.from('ab'))), 6000);
  fs.closeSync(fd);
  assert.equal(fs.readFileSync(file, 'utf8'), 'ab'.repeat(3000));
});

test('writeFile takes an async iterable', async () => {
  const file = fileWith('old content');
  await fs.promises.writeFile(
    file,
    (async function* () {
      yield* ['a', Buffer.from('b')];
    })(),
  );
  assert.equal(fs.readFileSync(file, 'utf8'), 'ab');
});

test('streams copy a range of a file, and close it', async () => {
  const data = Buffer.from(Array.from({ length: 300_000 }, (_, index) => index % 251));
  const file = fileWith(data);
  const source = fs.createReadStream(file, { start: 5, end: 200_004 });
  const closed = once(source, 'close');
  await pipeline(source, fs.createWriteStream(`${file}.copy`, { flush: true }));
  await closed;
  assert.ok(data.subarray(5, 200_005).equals(await buffer(fs.createReadStream(`${file}.copy`))));
  assert.deepEqual([source.bytesRead, source.fd], [200_000, null]);
});

test('a write stream goes on after short writes', async () => {
  const file = fileWith('');
  const write = (fd, data, offset, _length, position, done) =>
    fs.write(fd, data, offset, 1, position, done);
  await pipeline(
    ['abc', 'de'],
    fs.createWriteStream(file, { start: 0, fs: { open: fs.open, close: fs.close, write } }),
  );
  assert.equal(fs.readFileSync(file, 'utf8'), 'abcde');
});

test('a full disk fails a write stream', async () => {
  await assert.rejects(pipeline(['x'], fs.createWriteStream('/dev/full')), { code: 'ENOSPC' });
});

test('a Blob reads its file late, and only if that has not changed', async () => {
  const file = fileWith('abcdef');
  const blob = await fs.openAsBlob(file);
  assert.equal(await blob.slice(1, 3).text(), 'bc');
  fs.appendFileSync(file, 'g');
  await assert.rejects(blob.text(), { name: 'NotReadableError' });
});

test('a disposable folder goes with all that is in it', async () => {
  const parent = makeFolder();
  {
    await using folder = await fs.promises.mkdtempDisposable(`${parent}/tmp-`);
    fs.writeFileSync(`${folder.path}/file`, '');
  }
  assert.deepEqual(fs.readdirSync(parent), []);
});

for (const sync of [false, true]) {
  test(`a Utf8Stream with sync ${sync} loses nothing when writes end inside a character`, async () => {
    const dest = `${makeFolder()}/logs/out`;
    const firstByte = (data) => Buffer.from(data).subarray(0, 1);
    const overrides = {
      write: (fd, data, ...rest) => fs.write(fd, firstByte(data), rest.at(-1)),
      writeSync: (fd, data) => fs.writeSync(fd, firstByte(data)),
    };
    const stream = new fs.Utf8Stream({ dest, sync, mkdir: true, minLength: 8, fs: overrides });
    for (const part of ['é', '😀😀😀', 'z']) stream.write(part);
    stream.end();
    await once(stream, 'close');
    assert.equal(fs.readFileSync(dest, 'utf8'), 'é😀😀😀z');
  });
}

test('flushSync of a Utf8Stream keeps its order with a write that is on the pool', async () => {
  const dest = `${makeFolder()}/out`;
  const stream = new fs.Utf8Stream({ fd: fs.openSync(dest, 'w') });
  let expected = '';
  for (let line = 0; line < 20; line++) {
    for (const text of [`${line} ${'x'.repeat(line * 5000)}\n`, 'last\n']) {
      stream.write(text);
      expected += text;
    }
    stream.flushSync();
    assert.equal(fs.readFileSync(dest, 'utf8'), expected);
    await once(stream, 'drain');
  }
  stream.end();
  await once(stream, 'finish');
  assert.equal(fs.readFileSync(dest, 'utf8'), expected);
});

test('flushSync of a Utf8Stream starts with the data that waits for a retry', async () => {
  const dest = `${makeFolder()}/out`;
  const write = (...args) => args.at(-1)(Object.assign(new Error('busy'), { code: 'EAGAIN' }));
  const stream = new fs.Utf8Stream({ fd: fs.openSync(dest, 'w'), fs: { write } });
  stream.write('first ');
  stream.write('second');
  stream.flushSync();
  stream.end();
  await once(stream, 'finish');
  assert.equal(fs.readFileSync(dest, 'utf8'), 'first second');
});

test('a Utf8Stream that is reopened and ended before it is ready writes to the new file', async () => {
  const folder = makeFolder();
  const stream = new fs.Utf8Stream({ dest: `${folder}/old` });
  stream.reopen(`${folder}/new`);
  stream.write('text');
  stream.end();
  await once(stream, 'finish');
  assert.equal(fs.readFileSync(`${folder}/new`, 'utf8'), 'text');
});

test('a write stream keeps many short lines in order', async () => {
  const path = `${makeFolder()}/log`;
  const lines = Array.from({ length: 5000 }, (_, index) => `line ${index}\n`);
  const log = fs.createWriteStream(path);
  for (const line of lines) log.write(line);
  await once(log.end(), 'close');
  assert.equal(fs.readFileSync(path, 'utf8'), lines.join(''));
  assert.equal(log.bytesWritten, lines.join('').length);
});

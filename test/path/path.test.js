import assert from 'node:assert/strict';
import { posix, win32 } from 'node:path';
import { test } from 'node:test';
import { seededRandom } from '../support/random.js';

const random = seededRandom(1);
const SEGMENTS = ['a', 'ab', 'b.c', '.', '..', '', '.hidden', '...'];
const randomPath = () =>
  `/${Array.from({ length: random() * 7 }, () => SEGMENTS[Math.floor(random() * SEGMENTS.length)]).join('/')}`;

test('resolve agrees with walking the segments one by one', () => {
  for (let round = 0; round < 2000; round++) {
    const path = randomPath();
    const kept = [];
    for (const segment of path.split('/')) {
      if (segment === '..') kept.pop();
      else if (segment !== '' && segment !== '.') kept.push(segment);
    }
    assert.equal(posix.resolve(path), `/${kept.join('/')}`);
  }
});

test('relative leads from one path to the other, and format undoes parse', () => {
  for (const [path, root] of [
    [posix, '/'],
    [win32, 'C:'],
  ]) {
    for (let round = 0; round < 1000; round++) {
      const [from, to] = [randomPath(), randomPath()].map((each) => path.resolve(root + each));
      assert.equal(path.resolve(from, path.relative(from, to)), to);
      assert.equal(path.format(path.parse(to)), to);
    }
  }
});

test('a leading dot starts no extension', () => {
  assert.deepEqual(['.profile', 'a.tar.gz/', '..', 'a.'].map(posix.extname), ['', '.gz', '', '.']);
});

test('a relative Windows path never normalises to a drive', () => {
  assert.equal(win32.normalize('a/../C:/b'), '.\\C:\\b');
  assert.equal(win32.normalize('//server/share/../a'), '\\\\server\\share\\a');
});

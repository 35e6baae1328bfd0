import assert from 'node:assert/strict';
import { resolveObjectURL } from 'node:buffer';
import { test } from 'node:test';

test('a Blob keeps its bytes when its sources and its readers change theirs', async () => {
  const source = Buffer.from('bc');
  const blob = new Blob(['a', source, new Blob(['d'])]);
  source.fill(0);
  (await blob.bytes()).fill(0);
  for await (const chunk of blob.stream()) chunk.fill(0);
  assert.equal(await blob.text(), 'abcd');
});

test('a slice reaches across parts and counts from the end', async () => {
  const slice = new Blob(['abc', 'def', 'ghi']).slice(2, -2, 'Text/Plain');
  assert.deepEqual([await slice.text(), slice.size, slice.type], ['cdefg', 5, 'text/plain']);
});

test('a clone of a File has its name, date and content', async () => {
  const clone = structuredClone(new File(['a'], 'a.txt', { lastModified: 7 }));
  assert.deepEqual([clone.name, clone.lastModified, await clone.text()], ['a.txt', 7, 'a']);
});

test('an object URL leads to its Blob until it is revoked', async () => {
  const url = URL.createObjectURL(new Blob(['a']));
  assert.equal(await resolveObjectURL(url).text(), 'a');
  URL.revokeObjectURL(url);
  assert.equal(resolveObjectURL(url), undefined);
});

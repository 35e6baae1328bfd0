import assert from 'node:assert/strict';
import { test } from 'node:test';

const URL = 'http://127.0.0.1/';

test('headers iterate sorted and joined, but for Set-Cookie', () => {
  const headers = new Headers([
    ['B', ' 1 '],
    ['Set-Cookie', 'x'],
    ['a', '2'],
    ['b', '3'],
    ['set-cookie', 'y'],
  ]);
  assert.deepEqual(
    [...headers],
    [
      ['a', '2'],
      ['b', '1, 3'],
      ['set-cookie', 'x'],
      ['set-cookie', 'y'],
    ],
  );
  assert.deepEqual(new Headers(headers).getSetCookie(), ['x', 'y']);
  headers.set('SET-COOKIE', 'z');
  headers.delete('A');
  assert.deepEqual([...headers.values()], ['1, 3', 'z']);
});

test('headers refuse what would break a line', () => {
  for (const init of [
    { a: 'b\r\nc' },
    { a: 'b\0' },
    { a: '\u010a' },
    { 'a b': 'c' },
    [['a']],
    null,
  ]) {
    assert.throws(() => new Headers(init), TypeError);
  }
  assert.throws(() => new Response(null, { statusText: 'a\nb' }), TypeError);
});

test('a body implies a content type unless one is given', () => {
  const typeOf = (...args) => new Response(...args).headers.get('content-type');
  assert.equal(typeOf('a'), 'text/plain;charset=UTF-8');
  assert.equal(typeOf(new URLSearchParams()), 'application/x-www-form-urlencoded;charset=UTF-8');
  assert.equal(typeOf(new Blob([], { type: 'a/b' })), 'a/b');
  assert.equal(typeOf(new Uint8Array()), null);
  assert.equal(typeOf('a', { headers: { 'Content-Type': 'c/d' } }), 'c/d');
});

test('a body can be read once, and a clone once more', async () => {
  for (const body of ['\ufeffé', Buffer.from('é'), new Blob(['é']), new Blob(['é']).stream()]) {
    const response = new Response(body);
    const clone = response.clone();
    assert.equal(await response.text(), 'é');
    assert.equal(response.bodyUsed, true);
    await assert.rejects(response.bytes(), TypeError);
    assert.throws(() => response.clone(), TypeError);
    assert.equal(await new Response(clone.body).text(), 'é');
    assert.equal(clone.bodyUsed, true);
  }
});

test('a body is a copy of the bytes it was given', async () => {
  const bytes = new Uint8Array([1, 2, 3]);
  const response = new Response(bytes.subarray(1));
  const clone = response.clone();
  bytes.fill(0);
  (await clone.bytes()).fill(9);
  assert.deepEqual([...new Uint8Array(await response.arrayBuffer())], [2, 3]);
});

test('a request made from another takes its body and follows its signal', async () => {
  const controller = new AbortController();
  const first = new Request(URL, {
    method: 'post',
    body: 'a',
    signal: controller.signal,
    redirect: 'manual',
  });
  const second = new Request(first, { headers: { b: 'c' } });
  controller.abort('why');
  assert.deepEqual(
    [first.bodyUsed, second.method, second.redirect, second.signal.reason],
    [true, 'POST', 'manual', 'why'],
  );
  assert.equal(await second.text(), 'a');
});

test('impossible requests and responses are refused', () => {
  assert.throws(() => new Request('/relative'), TypeError);
  assert.throws(() => new Request(URL, { body: 'a' }), TypeError);
  assert.throws(() => new Request(URL, { method: 'CONNECT' }), TypeError);
  assert.throws(() => new Request(URL, { method: 'PUT', body: new ReadableStream() }), TypeError);
  assert.throws(() => new Response('a', { status: 204 }), TypeError);
  assert.throws(() => new Response(null, { status: 600 }), RangeError);
  assert.throws(() => Response.redirect(URL).headers.set('a', 'b'), TypeError);
});

// These ask only for what the hosts file answers.

import assert from 'node:assert/strict';
import { AsyncLocalStorage } from 'node:async_hooks';
import dns from 'node:dns';
import { test } from 'node:test';
import { promisify } from 'node:util';

test('localhost is the loopback address', async () => {
  const expected = { address: '127.0.0.1', family: 4 };
  assert.deepEqual(await dns.promises.lookup('localhost', 4), expected);
  assert.deepEqual(await promisify(dns.lookup)('localhost', { family: 'IPv4' }), expected);
});

test('an address stands for itself', async () => {
  assert.deepEqual(await dns.promises.lookup('::1', { all: true }), [
    { address: '::1', family: 6 },
  ]);
});

test('lookups that share one job each get their own result and context', async () => {
  const storage = new AsyncLocalStorage();
  const lookUp = (resolve) =>
    dns.lookup('localhost', { family: 4, all: true }, (_, all) =>
      resolve([storage.getStore(), all]),
    );
  const [first, second] = await Promise.all(
    [1, 2].map((id) => storage.run(id, () => new Promise(lookUp))),
  );
  assert.deepEqual([first[0], second[0]], [1, 2]);
  assert.deepEqual(first[1], second[1]);
  assert.notEqual(first[1][0], second[1][0]);
});

test('lookupService names the loopback address', async () => {
  assert.match((await dns.promises.lookupService('127.0.0.1', 1)).hostname, /^localhost/);
});

test('bad arguments are refused before anything is asked', () => {
  assert.throws(() => dns.lookup('localhost\0x', assert.fail), { code: 'ERR_INVALID_ARG_VALUE' });
  assert.throws(() => dns.lookup('localhost', { family: 5 }, assert.fail), {
    code: 'ERR_INVALID_ARG_VALUE',
  });
  assert.throws(() => dns.lookupService('127.0.0.1', 65_536, assert.fail), {
    code: 'ERR_SOCKET_BAD_PORT',
  });
});

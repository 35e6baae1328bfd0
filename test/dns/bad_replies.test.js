import assert from 'node:assert/strict';
import dns from 'node:dns/promises';
import { once } from 'node:events';
import { test } from 'node:test';
import { ADDRESS_RECORD, replyTo, startResponder } from './responder.js';

function resolverFor({ port }, options = { timeout: 60_000, tries: 1 }) {
  const resolver = new dns.Resolver(options);
  resolver.setServers([`127.0.0.1:${port}`]);
  return resolver;
}

for (const [kind, code, reply] of [
  ['that refuses', 'EREFUSED', { rcode: 5 }],
  ['of a failed server', 'ESERVFAIL', { rcode: 2 }],
  ['that knows no such query', 'ENOTIMP', { rcode: 4 }],
  ['that is empty', 'ENODATA', {}],
  ['with fewer records than it claims', 'EBADRESP', { count: 2, records: [ADDRESS_RECORD] }],
  [
    'that ends inside a record',
    'EBADRESP',
    { count: 1, records: [ADDRESS_RECORD.subarray(0, 14)] },
  ],
]) {
  test(`a reply ${kind} gives ${code}`, async () => {
    await using server = await startResponder((query) => replyTo(query, reply));
    await assert.rejects(resolverFor(server).resolve4('a.test'), { code });
  });
}

test('a truncated reply is asked for again over TCP', async () => {
  await using server = await startResponder((query, transport) =>
    replyTo(
      query,
      transport === 'udp' ? { truncated: true } : { count: 1, records: [ADDRESS_RECORD] },
    ),
  );
  assert.deepEqual(await resolverFor(server).resolve4('a.test'), ['192.0.2.7']);
});

test('a silent server is asked once for each try, and then gives ETIMEOUT', async () => {
  await using server = await startResponder();
  let questions = 0;
  server.udp.on('message', () => questions++);
  await assert.rejects(resolverFor(server, { timeout: 1, tries: 2 }).resolve4('a.test'), {
    code: 'ETIMEOUT',
  });
  assert.equal(questions, 2);
});

test('cancel fails the open questions, and the resolver works afterwards', async () => {
  let isSilent = true;
  await using server = await startResponder(
    (query) => !isSilent && replyTo(query, { count: 1, records: [ADDRESS_RECORD] }),
  );
  const resolver = resolverFor(server);
  const asking = resolver.resolve4('a.test');
  await once(server.udp, 'message');
  assert.throws(() => resolver.setServers(['127.0.0.1']), { code: 'ERR_DNS_SET_SERVERS_FAILED' });
  resolver.cancel();
  await assert.rejects(asking, { code: 'ECANCELLED' });
  isSilent = false;
  assert.deepEqual(await resolver.resolve4('a.test'), ['192.0.2.7']);
});

test('a name with an overlong label is refused', async () => {
  await using server = await startResponder();
  await assert.rejects(resolverFor(server).resolve4(`${'a'.repeat(64)}.test`), {
    code: 'EBADNAME',
  });
});

test('servers come back as they were set', () => {
  const resolver = new dns.Resolver();
  resolver.setServers(['127.0.0.1:53', '127.0.0.2:5353', '::1', '[::1]:5353']);
  assert.deepEqual(resolver.getServers(), ['127.0.0.1', '127.0.0.2:5353', '::1', '[::1]:5353']);
  assert.throws(() => resolver.setServers(['name']), { code: 'ERR_INVALID_IP_ADDRESS' });
});

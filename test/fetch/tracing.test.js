import assert from 'node:assert/strict';
import diagnostics from 'node:diagnostics_channel';
import { test } from 'node:test';
import { startHttp } from '../http/support.js';

function record(t, onCreate = () => {}) {
  const seen = [];
  for (const step of ['create', 'headers', 'trailers', 'error']) {
    const listener = (message) => {
      if (step === 'create') onCreate(message.request);
      seen.push({ step, ...message });
    };
    diagnostics.subscribe(`undici:request:${step}`, listener);
    t.after(() => diagnostics.unsubscribe(`undici:request:${step}`, listener));
  }
  return seen;
}

const steps = (seen) => seen.map(({ step }) => step);

test('a tracer sees a request and its response, and can add a header', async (t) => {
  const { url } = await startHttp(t, (request, response) => response.end(request.headers.trace));
  const seen = record(t, (request) => request.addHeader('Trace', '7'));
  assert.equal(await (await fetch(new URL('/a?b', url))).text(), '7');
  assert.deepEqual(steps(seen), ['create', 'headers', 'trailers']);
  assert.deepEqual([seen[0].request.path, seen[1].response.statusCode], ['/a?b', 200]);
  assert.equal(seen[2].request, seen[0].request);
});

test('a request that fails ends with an error', async (t) => {
  const { url } = await startHttp(t, (request) => request.socket.destroy());
  const seen = record(t);
  await assert.rejects(fetch(url), TypeError);
  assert.deepEqual(steps(seen), ['create', 'error']);
});

test('a header with a line break is refused', async (t) => {
  const { url } = await startHttp(t, assert.fail);
  const seen = record(t, (request) => request.addHeader('trace', '7\r\nother: 8'));
  await assert.rejects(fetch(url), TypeError);
  assert.deepEqual(steps(seen), ['create', 'error']);
});

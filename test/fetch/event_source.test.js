import assert from 'node:assert/strict';
import { test } from 'node:test';
import { startHttp } from '../http/support.js';
import { runDevir } from '../support/program.js';

const CLIENT = `const source = new EventSource(process.argv[1]);
  const log = ({ type, data, lastEventId }) =>
    console.log(JSON.stringify([type, source.readyState, data, lastEventId].filter((x) => x !== undefined)));
  source.onopen = source.onmessage = source.onerror = log;
  source.addEventListener('named', log);`;

test('EventSource reads events, resumes after the last, and stops at a refusal', async (t) => {
  const resumedAt = [];
  const { url } = await startHttp(t, (request, response) => {
    if (resumedAt.push(request.headers['last-event-id']) > 1) return response.writeHead(204).end();
    response.setHeader('content-type', 'text/event-stream; charset=utf-8');
    const text =
      '\ufeff: note\nretry: 1\ndata: é\r\ndata\r\n\r\nevent: named\rid: 7\rdata:b\r\rid: 8\ndata: cut';
    for (const byte of Buffer.from(text)) response.write(Buffer.of(byte));
    response.end();
  });
  const { stdout } = await runDevir(['--experimental-eventsource', '-e', CLIENT, url]);
  assert.deepEqual(stdout.trim().split('\n').map(JSON.parse), [
    ['open', 1],
    ['message', 1, 'é\n', ''],
    ['named', 1, 'b', '7'],
    ['error', 0],
    ['error', 2],
  ]);
  assert.deepEqual(resumedAt, [undefined, '7']);
});

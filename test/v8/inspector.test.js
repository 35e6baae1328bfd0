import assert from 'node:assert/strict';
import { Session } from 'node:inspector/promises';
import { test } from 'node:test';

function connect(t) {
  const session = new Session();
  session.connect();
  t.after(() => session.disconnect());
  return session;
}

test('a session records a CPU profile', async (t) => {
  const session = connect(t);
  await session.post('Profiler.enable');
  await session.post('Profiler.start');
  const { profile } = await session.post('Profiler.stop');
  assert.equal(profile.nodes[0].callFrame.functionName, '(root)');
  await assert.rejects(session.post('Profiler.stop'), { code: 'ERR_INSPECTOR_COMMAND' });
});

test('a session takes a heap snapshot', async (t) => {
  const session = connect(t);
  let text = '';
  session.on('HeapProfiler.addHeapSnapshotChunk', ({ params }) => {
    text += params.chunk;
  });
  await session.post('HeapProfiler.takeHeapSnapshot');
  assert.ok(JSON.parse(text).snapshot.node_count > 0);
});

test('any other command says that it is not implemented', async (t) => {
  await assert.rejects(connect(t).post('Debugger.enable'), { code: 'ERR_NOT_IMPLEMENTED' });
  await assert.rejects(new Session().post('Profiler.enable'), {
    code: 'ERR_INSPECTOR_NOT_CONNECTED',
  });
});

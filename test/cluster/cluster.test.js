import assert from 'node:assert/strict';
import { once } from 'node:events';
import net from 'node:net';
import { test } from 'node:test';
import { HOST, readText } from '../net/support.js';
import { makeFolder, startDevir } from '../support/program.js';

const PROGRAM = `
const cluster = require('cluster');
if (cluster.isPrimary) {
  let listening = 0;
  cluster.on('listening', (_, { port }) => ++listening === 2 && console.log(port));
  cluster.on('exit', (worker, code) => console.log('exit', code, worker.exitedAfterDisconnect));
  process.on('SIGTERM', () => {
    cluster.disconnect();
    console.log('closing');
  });
  cluster.fork();
  cluster.fork();
} else {
  require('net')
    .createServer((socket) => socket.on('data', (data) => socket.end(data)).write(String(cluster.worker.id)))
    .listen(0, '${HOST}');
}`;

async function startCluster(t, env) {
  const primary = startDevir(['main.cjs'], { cwd: makeFolder({ 'main.cjs': PROGRAM }), env });
  t.after(() => primary.child.kill('SIGKILL'));
  return { ...primary, port: Number((await once(primary.child.stdout, 'data'))[0]) };
}

test('connections go to the workers in turn', async (t) => {
  const { port } = await startCluster(t);
  const ids = [];
  for (let round = 0; round < 6; round++) ids.push(await readText(net.connect(port, HOST).end()));
  assert.deepEqual(ids.sort(), ['1', '1', '1', '2', '2', '2']);
});

for (const policy of ['rr', 'none']) {
  test(`with policy ${policy}, a shutdown lets open connections finish`, async (t) => {
    const { port, child, printed, ended } = await startCluster(t, {
      NODE_CLUSTER_SCHED_POLICY: policy,
    });
    const socket = net.connect(port, HOST);
    await once(socket, 'data');
    child.kill('SIGTERM');
    await printed('closing');
    socket.write('last words');
    assert.equal(await readText(socket), 'last words');
    const { code, stdout } = await ended;
    assert.equal(code, 0);
    assert.match(stdout, /(exit 0 true\n){2}$/);
  });
}

test('workers end with a primary that is killed', async (t) => {
  const { port, child, ended } = await startCluster(t, { NODE_CLUSTER_SCHED_POLICY: 'none' });
  child.kill('SIGKILL');
  // The workers hold the primary's output open for as long as they live.
  await ended;
  assert.equal((await once(net.connect(port, HOST), 'error'))[0].code, 'ECONNREFUSED');
});

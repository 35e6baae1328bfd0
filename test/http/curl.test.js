import assert from 'node:assert/strict';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import https from 'node:https';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { before, describe, test } from 'node:test';
import { makeFolder, runDevir, startCommand, unlessInstalled } from '../support/program.js';
import { connect, listen, readToClose, startHttp, startServe } from './support.js';

const UPLOAD = 'devir '.repeat(400_000);
const folder = makeFolder({ upload: UPLOAD });
const identityFile = join(folder, 'identity.pem');
let identity;

const echo = (request, response) => request.pipe(response);
const echoBody = (request) => new Response(request.body);

const SERVERS = {
  'node:http': async (t) => (await startHttp(t, echo)).url,
  'node:https': async (t) =>
    (await listen(t, https.createServer(identity, echo))).url.replace('http', 'https'),
  serve: (t) => startServe(t, echoBody).url,
  'serve with TLS': (t) => startServe(t, echoBody, { tls: identity }).url,
};

async function curl(...args) {
  const options = [
    '--disable',
    '--silent',
    '--show-error',
    '--noproxy',
    '*',
    '--cacert',
    identityFile,
  ];
  const { code, stdout, stderr } = await startCommand('curl', [...options, ...args], {
    cwd: folder,
  }).ended;
  assert.equal(code, 0, stderr);
  return stdout;
}

describe('real peers', { skip: unlessInstalled('curl') || unlessInstalled('openssl') }, () => {
  before(async () => {
    const request =
      'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1';
    await startCommand('openssl', [
      ...request.split(' '),
      '-keyout',
      identityFile,
      '-out',
      identityFile,
    ]).ended;
    identity = { key: readFileSync(identityFile), cert: readFileSync(identityFile) };
  });

  for (const [name, start] of Object.entries(SERVERS)) {
    test(`curl uploads to ${name} with a length, in chunks and over HTTP/1.0`, async (t) => {
      const url = await start(t);
      for (const how of [
        ['-H', 'Expect: 100-continue'],
        ['-H', 'Transfer-Encoding: chunked'],
        ['--http1.0', '--no-alpn'],
      ]) {
        assert.ok((await curl(...how, '--data-binary', '@upload', url)) === UPLOAD, `${how}`);
      }
    });

    test(`curl keeps its connection to ${name}`, async (t) => {
      const url = await start(t);
      assert.equal(
        await curl('--write-out', '%{http_code}:%{num_connects} ', url, url),
        '200:1 200:0 ',
      );
    });
  }

  test('https.get trusts only what it is told to', async (t) => {
    const url = await SERVERS['node:https'](t);
    const [response] = await once(
      https.request(url, { ca: identity.cert, method: 'PUT' }).end('a'),
      'response',
    );
    assert.equal(await text(response), 'a');
    await assert.rejects(once(https.get(url), 'response'), { code: 'DEPTH_ZERO_SELF_SIGNED_CERT' });
  });

  test('a silent peer does not hold up the close of a TLS server', async (t) => {
    const server = startServe(t, echoBody, { tls: identity });
    const silence = readToClose(await connect(server.port));
    await curl(server.url);
    await server.close();
    assert.equal(await silence, '');
  });

  test('fetch verifies certificates', async (t) => {
    const url = await SERVERS['serve with TLS'](t);
    await assert.rejects(fetch(url), (error) => error.cause.code === 'DEPTH_ZERO_SELF_SIGNED_CERT');
    const program = `fetch('${url}', { method: 'PUT', body: 'a' }).then((r) => r.text()).then(console.log)`;
    assert.equal(
      (await runDevir(['-e', program], { env: { NODE_EXTRA_CA_CERTS: identityFile } })).stdout,
      'a\n',
    );
  });
});

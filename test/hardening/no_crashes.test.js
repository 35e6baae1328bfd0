// No JavaScript value may crash the process. HARDENING_SEED and HARDENING_ROUNDS widen the search.

import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { builtinModules } from 'node:module';
import { test } from 'node:test';
import { makeFolder } from '../support/program.js';

const { HARDENING_SEED = '1', HARDENING_ROUNDS = '15', ASAN_OPTIONS, CI, PATH } = process.env;

// The run sees only its own processes and its own loopback interface, where its resolver is too.
const NAMESPACES = ['--map-root-user', '--net', '--mount', '--pid', '--fork', '--kill-child'];
const SET_UP = [
  'ip link set lo up',
  'mount --bind resolv.conf /etc/resolv.conf',
  // Gigabytes are refused rather than filled. AddressSanitizer needs far more address space.
  ...(ASAN_OPTIONS ? [] : ['ulimit -d 1500000']),
  // The shell stays as process 1, which signals do not reach as they do others.
  '"$@"; exit $?',
].join(' && ');

const canConfine = spawnSync('unshare', [...NAMESPACES, 'true']).status === 0;
const skip = canConfine || CI ? false : 'needs unshare and user namespaces';

async function callEverything(name) {
  const cwd = makeFolder({
    'resolv.conf': 'nameserver 127.0.0.1\n',
    file: 'content',
    journal: 'start',
  });
  const command = [
    process.execPath,
    ...[
      '--permission',
      '--allow-net',
      '--allow-worker',
      '--no-warnings',
      '--unhandled-rejections=none',
    ],
    ...[
      `--allow-fs-read=${import.meta.dirname}/..`,
      `--allow-fs-read=${cwd}`,
      `--allow-fs-write=${cwd}`,
    ],
    ...[`${import.meta.dirname}/call_everything.js`, name, HARDENING_SEED, HARDENING_ROUNDS],
  ];
  // Not a pipe, because a call may read from descriptor 2 and would wait.
  await using errors = await fs.promises.open(`${cwd}/errors`, 'a');
  const child = spawn('unshare', [...NAMESPACES, 'sh', '-c', SET_UP, 'sh', ...command], {
    cwd,
    env: { PATH: `${PATH}:/usr/sbin`, HOME: cwd, ASAN_OPTIONS },
    stdio: ['ignore', 'ignore', errors.fd],
    detached: true,
    timeout: 60_000,
    killSignal: 'SIGKILL',
  });

  const [code] = await once(child, 'close');
  const read = (file) => fs.readFileSync(`${cwd}/${file}`, 'utf8');
  return { code, lastCall: read('journal').trim(), stderr: read('errors').slice(-1500) };
}

/** Other names for what another module exports. */
const ALIASES = /^(_|sys$|assert\/strict|path\/)/;
const modules = builtinModules
  .map((id) => id.replace('node:', ''))
  .filter((name) => !ALIASES.test(name));

for (const name of ['globals', ...modules]) {
  test(`bad values do not crash ${name}`, { skip }, async () => {
    const { code, lastCall, stderr } = await callEverything(name);
    assert.ok(code === 0 && lastCall === 'done', `Exit code ${code} in ${lastCall}\n${stderr}`);
  });
}

// What tests share: running devir as a child, and folders that remove themselves.

import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';

const CHILD_TIMEOUT = 30_000;

const childOptions = (options) => ({ timeout: CHILD_TIMEOUT, ...options, env: { ...process.env, ...options?.env } });

/** Runs devir to its end, and gives `{ status, signal, stdout, stderr }`. `env` adds to this one's. */
export function runDevir(args, options) {
  const result = spawnSync(process.execPath, args, { encoding: 'utf8', maxBuffer: Infinity, ...childOptions(options) });
  if (result.error) throw result.error;
  const { status, signal, stdout, stderr } = result;
  return { status, signal, stdout, stderr };
}

/** Runs source text, or a function that uses nothing around it, as `runDevir` does. */
export function runScript(script, { flags = [], ...options } = {}) {
  return runDevir([...flags, '-e', typeof script === 'function' ? `(${script})()` : script], options);
}

/** Starts devir. The child's `result` is a promise of what `runDevir` gives. */
export function startDevir(args, options) {
  const child = spawn(process.execPath, args, childOptions(options));
  const output = { stdout: '', stderr: '' };
  for (const name of Object.keys(output)) {
    child[name]?.setEncoding('utf8').on('data', (text) => {
      output[name] += text;
    });
  }
  child.result = once(child, 'close').then(([status, signal]) => ({ status, signal, ...output }));
  return child;
}

/** Makes a folder holding `files` (relative path to content), which goes when the test `t` ends. */
export function tempDir(t, files = {}) {
  const dir = realpathSync(mkdtempSync(join(tmpdir(), 'devir-test-')));
  t.after(() => rmSync(dir, { recursive: true, force: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(dir, name)), { recursive: true });
    writeFileSync(join(dir, name), content);
  }
  return dir;
}

/** A source of numbers in [0, 1) that is the same on every run, for property-based tests. */
export function seededRandom(seed) {
  let state = seed >>> 0;
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
}

// Runs devir as a child process, on files made for one test.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';

export const repository = join(import.meta.dirname, '../..');

/** A new folder that holds these files, by relative path. It goes when the test file ends. */
export function makeFolder(files = {}) {
  const folder = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), 'devir-test-')));
  if (folders.push(folder) === 1) process.on('exit', removeFolders);
  for (const [name, content] of Object.entries(files)) {
    fs.mkdirSync(dirname(join(folder, name)), { recursive: true });
    fs.writeFileSync(join(folder, name), content);
  }
  return folder;
}

const folders = [];

function removeFolders() {
  for (const folder of folders) fs.rmSync(folder, { recursive: true, force: true });
}

/**
 * Starts a command. `ended` gives `{ code, signal, stdout, stderr }`, and `printed(text)` settles
 * once stdout or stderr holds the text.
 */
export function startCommand(command, args, { env, input, ...options } = {}) {
  const child = spawn(command, args, { env: { ...process.env, ...env }, ...options });
  const output = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr']) {
    child[name].setEncoding('utf8').on('data', (text) => {
      output[name] += text;
      child.emit('output');
    });
  }
  child.stdin.end(input);
  const ended = once(child, 'close').then(([code, signal]) => ({ code, signal, ...output }));
  const cutShort = (text) =>
    ended.then((end) => new Error(`No "${text}" in ${JSON.stringify(end)}`));

  async function printed(text) {
    while (!output.stdout.includes(text) && !output.stderr.includes(text)) {
      const outcome = await Promise.race([once(child, 'output'), cutShort(text)]);
      if (outcome instanceof Error) throw outcome;
    }
  }
  return { child, ended, printed };
}

export const startDevir = (args, options) => startCommand(process.execPath, args, options);
export const runDevir = (args, options) => startDevir(args, options).ended;

/** Makes the files and runs the first of them, in their folder. */
export function runFiles(files, flags = []) {
  return runDevir([...flags, Object.keys(files)[0]], { cwd: makeFolder(files) });
}

/** The `skip` option for a test that runs a program. Under CI nothing is skipped. */
export function unlessInstalled(program, debianPackage = program) {
  const places = [...process.env.PATH.split(':'), '/usr/sbin'];
  const isInstalled = places.some((place) => fs.existsSync(join(place, program)));
  return isInstalled || process.env.CI ? false : `needs the package ${debianPackage}`;
}

// --watch: runs the program as a child, and again whenever one of its files changes.

import { listFlags } from 'native:command_line';
import childProcess from '../../child_process.js';
import fs from '../../fs.js';
import os from '../../os.js';
import path from '../../path.js';
import { codedError } from '../errors.js';
import { flagValue, flagValues, isFlagOn } from '../flags.js';
import { clearTimeout, setTimeout } from '../loop/timers.js';
import { Module } from '../modules/module_class.js';
import { process } from '../process/object.js';
import { fail } from './fail.js';

/** Editors save in several steps. */
const SETTLE_MS = 50;
/** How long a program may take to end before it is killed. */
const GRACE_MS = 5000;
const REPORT_FD = 3;
const [GREEN, RED] = [32, 31];

/** @type {(color: number, text: string) => void} */
function say(color, text) {
  process.stdout.write(
    process.stdout.hasColors?.() ? `\x1b[${color}m${text}\x1b[39m\n` : `${text}\n`,
  );
}

function flagsForProgram() {
  const takingValues = listFlags().flatMap(([name, takesValue]) => (takesValue ? [name] : []));
  /** @type {string[]} */
  const words = process.execArgv;
  const isWatchFlag = (word = '') => word.startsWith('--watch');
  return words.filter((word, index) => {
    const previous = words[index - 1];
    return !isWatchFlag(word) && !(isWatchFlag(previous) && takingValues.includes(previous));
  });
}

/** Watches files through their folders, so that one that is replaced or created is noticed too. */
class Files {
  /** @type {Map<string, Set<string>>} */
  #namesByFolder = new Map();
  #onChange;

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
  }

  /** @param {string} file */
  add(file) {
    const { dir: folder, base: name } = path.parse(path.resolve(file));
    if (!this.#namesByFolder.has(folder)) {
      if (!fs.existsSync(folder)) return;
      fs.watch(folder, (/** @type {string} */ _event, /** @type {string} */ changed) => {
        if (this.#namesByFolder.get(folder)?.has(changed)) this.#onChange();
      });
      this.#namesByFolder.set(folder, new Set());
    }
    this.#namesByFolder.get(folder)?.add(name);
  }

  /** @param {string} target A file, or a folder with all that is in it. */
  addTree(target) {
    const stats = fs.statSync(target, { throwIfNoEntry: false });
    if (stats === undefined) fail(`--watch-path ${target}: not found`);
    if (stats.isDirectory()) fs.watch(target, { recursive: true }, this.#onChange);
    else this.add(target);
  }
}

class Watcher {
  #files = new Files(() => {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#stop(this.#killSignal, () => this.#restart()), SETTLE_MS);
  });
  #roots = flagValues('--watch-path');
  #killSignal = flagValue('--watch-kill-signal')?.toUpperCase() ?? 'SIGTERM';
  #label = `'${process.argv.slice(1).join(' ')}'`;
  /** @type {any} */
  #child = null;
  /** @type {any} */
  #timer;
  /** @type {(() => void) | null} */
  #afterExit = null;

  start() {
    if (!(this.#killSignal in os.constants.signals)) {
      const given = flagValue('--watch-kill-signal');
      throw codedError(TypeError, 'ERR_UNKNOWN_SIGNAL', `Unknown signal: ${given}`);
    }
    for (const root of this.#roots) this.#files.addTree(root);
    if (this.#roots.length === 0) {
      const main = path.resolve(process.argv[1]);
      this.#files.add(Module._findPath(main, null, true) || main);
    }
    for (const flag of ['--env-file', '--env-file-if-exists']) {
      for (const file of flagValues(flag)) this.#files.add(file);
    }
    for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) {
      process.on(signal, () => {
        clearTimeout(this.#timer);
        this.#stop(signal, () => process.exit());
      });
    }
    if (process.send) {
      process.on('message', (/** @type {unknown} */ message) => {
        if (this.#child?.connected) this.#child.send(message);
      });
    }
    this.#run();
  }

  #run() {
    const args = [...flagsForProgram(), '--', ...process.argv.slice(1)];
    const child = childProcess.spawn(process.execPath, args, {
      stdio: ['inherit', 'inherit', 'inherit', 'pipe', ...(process.send ? ['ipc'] : [])],
      env: { ...process.env, DEVIR_WATCH_FD: `${REPORT_FD}` },
    });
    this.#child = child;
    let partial = '';
    child.stdio[REPORT_FD].setEncoding('utf8').on('data', (/** @type {string} */ text) => {
      const files = (partial + text).split('\0');
      partial = files.pop() ?? '';
      if (this.#roots.length === 0) for (const file of files) this.#files.add(file);
    });
    child.on('message', (/** @type {unknown} */ message) => process.send(message));
    child.on('exit', (/** @type {number | null} */ code) => this.#onExit(code));
  }

  /** @param {number | null} code */
  #onExit(code) {
    const next = this.#afterExit;
    this.#child = this.#afterExit = null;
    if (next) return next();
    const outcome = `${code === 0 ? 'Completed' : 'Failed'} running ${this.#label}`;
    say(code === 0 ? GREEN : RED, `${outcome}. Waiting for file changes before restarting...`);
  }

  /** @type {(signal: string, next: () => void) => void} */
  #stop(signal, next) {
    const child = this.#child;
    if (child === null) return next();
    this.#afterExit = next;
    child.kill(signal);
    setTimeout(() => child.kill('SIGKILL'), GRACE_MS).unref();
  }

  #restart() {
    if (process.stdout.isTTY && !isFlagOn('--watch-preserve-output')) process.stdout.write('\x1bc');
    say(GREEN, `Restarting ${this.#label}`);
    this.#run();
  }
}

export function watch() {
  if (process.argv[1] === undefined) fail('--watch requires specifying a file');
  new Watcher().start();
}

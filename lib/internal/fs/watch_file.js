// `fs.watchFile`, which compares a file's status at intervals.

import paths from '../../path.js';
import { Emitter } from '../events/emitter.js';
import { nextTick } from '../loop/ticks.js';
import { clearTimeout, setTimeout } from '../loop/timers.js';
import { validateFunction, validateUint32 } from '../validators.js';
import { toPathText } from './arguments.js';
import { blocking, pooled } from './forms.js';
import { makeBigIntStats, makeStats } from './values.js';

/** @typedef {import('./values.js').Stats} Stats */

const COMPARED = /** @type {const} */ ([
  'ctimeMs',
  'mtimeMs',
  'birthtimeMs',
  'size',
  'mode',
  'uid',
  'gid',
  'ino',
  'dev',
]);
const FIELD_COUNT = 18;

class StatWatcher extends Emitter {
  #path;
  #interval;
  #bigint;
  /** @type {any} */
  #timer;
  #isReferenced = true;
  #isStopped = false;
  /** @type {Stats | undefined} The last status that the file had. */
  #stats;
  /** @type {string | undefined} The code of the last error, while the file has no status. */
  #problem;

  /** @param {string} path @param {number} interval @param {boolean} bigint */
  constructor(path, interval, bigint) {
    super();
    this.#path = path;
    this.#interval = interval;
    this.#bigint = bigint;
    // Reading the first status now means that no change after this call is missed.
    try {
      this.#stats = blocking.stat(path, true, bigint, true);
      this.#schedule();
    } catch (error) {
      if (/** @type {any} */ (error).syscall === undefined) throw error;
      this.#schedule();
      nextTick(() => this.#compare(error, undefined));
    }
  }

  #schedule() {
    if (this.#isStopped) return;
    this.#timer = setTimeout(
      () => {
        pooled.stat(this.#path, true, this.#bigint, true, (error, stats) => {
          this.#schedule();
          this.#compare(error, stats);
        });
      },
      Math.min(this.#interval, 2 ** 31 - 1),
    );
    if (!this.#isReferenced) this.#timer.unref();
  }

  #noStats() {
    return this.#bigint
      ? makeBigIntStats(...Array(FIELD_COUNT).fill(0n))
      : makeStats(...Array(FIELD_COUNT).fill(0));
  }

  /** @type {(error: any, stats: Stats | undefined) => void} */
  #compare(error, stats) {
    const previous = this.#stats;
    const isSame =
      error?.code === this.#problem &&
      (!stats || COMPARED.every((name) => stats[name] === previous?.[name]));
    this.#problem = error?.code;
    this.#stats = stats ?? previous;
    if (!isSame && !this.#isStopped)
      this.emit('change', stats ?? this.#noStats(), previous ?? this.#noStats());
  }

  stop() {
    if (this.#isStopped) return;
    this.#isStopped = true;
    clearTimeout(this.#timer);
    if (watchers.get(this.#path) === this) watchers.delete(this.#path);
    nextTick(() => this.emit('stop'));
  }

  ref() {
    this.#isReferenced = true;
    this.#timer.ref();
    return this;
  }

  unref() {
    this.#isReferenced = false;
    this.#timer.unref();
    return this;
  }
}

/** @type {Map<string, StatWatcher>} */
const watchers = new Map();

/** @type {(given: unknown, options: any, listener: unknown) => StatWatcher} */
export function watchFile(given, options, listener) {
  const path = paths.resolve(toPathText(given));
  if (options === null || typeof options !== 'object') [options, listener] = [{}, options];
  validateFunction(listener, 'listener');

  let watcher = watchers.get(path);
  if (watcher === undefined) {
    const { interval = 5007, persistent = true, bigint } = options;
    validateUint32(interval, 'interval');
    watcher = new StatWatcher(path, interval, Boolean(bigint));
    if (!persistent) watcher.unref();
    watchers.set(path, watcher);
  }
  return watcher.on('change', listener);
}

/** @type {(path: unknown, listener: any) => void} */
export function unwatchFile(path, listener) {
  const watcher = watchers.get(paths.resolve(toPathText(path)));
  if (typeof listener === 'function') watcher?.off('change', listener);
  else watcher?.removeAllListeners('change');
  if (watcher?.listenerCount('change') === 0) watcher.stop();
}

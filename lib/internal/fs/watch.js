// `fs.watch`.

import * as native from 'native:watch';
import { UTF8 } from '../encodings.js';
import { invalidArgType, invalidArgValue } from '../errors.js';
import { addAbortListener } from '../events/abort_listener.js';
import { Emitter } from '../events/emitter.js';
import { nextTick } from '../loop/ticks.js';
import { isRegExp } from '../util/types.js';
import { toBoolean, toEncoding, toOptions, toPath, toPathText } from './arguments.js';
import defer * as globs from './glob_pattern.js';
import defer * as trees from './watch_tree.js';

/** @typedef {(name: string) => unknown} NameTest */

/** @type {(rule: any, name: string) => NameTest} */
function toNameTest(rule, name) {
  if (typeof rule === 'function') return rule;
  if (isRegExp(rule)) return (path) => path.search(rule) !== -1;
  if (typeof rule !== 'string') throw invalidArgType(name, ['string', 'RegExp', 'Function'], rule);
  if (rule === '') throw invalidArgValue(name, rule, 'must be a non-empty string');
  const pattern = globs.compile(rule);
  // A pattern without a slash is about the file's own name, at any depth.
  return (path) =>
    globs.matches(pattern, rule.includes('/') ? path : path.slice(path.lastIndexOf('/') + 1));
}

/**
 * @param {unknown} rules
 * @returns {NameTest}
 */
function toIgnoreTest(rules) {
  if (rules === undefined || rules === null) return () => false;
  if (!Array.isArray(rules)) return toNameTest(rules, 'options.ignore');
  const tests = rules.map((rule, index) => toNameTest(rule, `options.ignore[${index}]`));
  return (name) => tests.some((test) => test(name));
}

class FSWatcher extends Emitter {
  /** @type {native.Watcher | undefined} */
  #source;

  /**
   * @param {string | Uint8Array} path
   * @param {Record<string, any>} options
   */
  constructor(path, options) {
    super();
    const encoding = toEncoding(options.encoding, UTF8);
    const isIgnored = toIgnoreTest(options.ignore);
    /** @type {(isRename: boolean, name: unknown) => void} */
    const report = (isRename, name) => {
      if (this.#source) this.emit('change', isRename ? 'rename' : 'change', name);
    };
    try {
      if (toBoolean(options.recursive ?? undefined, 'options.recursive')) {
        const fail = (/** @type {unknown} */ error) => this.emit('error', error);
        this.#source = new trees.TreeWatcher(toPathText(path), {
          encoding,
          isIgnored,
          report,
          fail,
        });
      } else {
        this.#source = native.start(
          path,
          encoding,
          (isRename, name) => isIgnored(`${name}`) || report(isRename, name),
        );
      }
    } catch (error) {
      if (options.throwIfNoEntry !== false || /** @type {any} */ (error).code !== 'ENOENT')
        throw error;
    }
  }

  close() {
    if (this.#source === undefined) return;
    this.#source.stop();
    this.#source = undefined;
    nextTick(() => this.emit('close'));
  }

  ref() {
    this.#source?.setRef(true);
    return this;
  }

  unref() {
    this.#source?.setRef(false);
    return this;
  }
}

/** @type {(path: unknown, given: any, listener?: any) => FSWatcher} */
export function watch(path, given, listener) {
  const options = toOptions(given);
  const watcher = new FSWatcher(toPath(path, 'filename'), options);
  const { persistent = true, signal } = options;
  if (!persistent) watcher.unref();
  if (typeof given === 'function') listener = given;
  if (listener) watcher.on('change', listener);

  if (signal?.aborted) {
    nextTick(() => watcher.close());
  } else if (signal) {
    const registration = addAbortListener(signal, () => watcher.close());
    watcher.once('close', () => registration[Symbol.dispose]());
  }
  return watcher;
}

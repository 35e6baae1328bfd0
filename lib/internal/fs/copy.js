// `cp`, as steps that forms.js runs with or without blocking.

import paths from '../../path.js';
import { UTF8 } from '../encodings.js';
import { codedError, invalidReturnValue } from '../errors.js';
import { validateBoolean, validateFunction, validateObject } from '../validators.js';
import { toModeBits, toPathText } from './arguments.js';
import { fileError } from './failures.js';
import { blocking } from './forms.js';

/**
 * @typedef {import('./forms.js').Io} Io
 * @typedef {import('./values.js').Stats} Stats
 * @typedef {Generator<unknown, void, any>} Steps
 */

const DEFAULTS = {
  dereference: false,
  errorOnExist: false,
  force: true,
  preserveTimestamps: false,
  recursive: false,
  verbatimSymlinks: false,
};

/**
 * @param {unknown} given
 * @returns {typeof DEFAULTS & { mode: number, filter?: (from: string, to: string) => unknown }}
 */
function toCopyOptions(given = {}) {
  validateObject(given, 'options');
  const options = { ...DEFAULTS, ...given, mode: toModeBits(given.mode) };
  for (const name of Object.keys(DEFAULTS))
    validateBoolean(Reflect.get(options, name), `options.${name}`);
  if (given.filter !== undefined) validateFunction(given.filter, 'options.filter');
  if (options.dereference && options.verbatimSymlinks) {
    const message =
      'Option "dereference" cannot be used in combination with option "verbatimSymlinks"';
    throw codedError(TypeError, 'ERR_INCOMPATIBLE_OPTION_PAIR', message);
  }
  return options;
}

/** @type {(code: Parameters<typeof fileError>[0], message: string, path: string) => Error} */
const copyError = (code, message, path) => fileError(code, 'cp', message, path);

/** @type {(from: string, to: string) => Error} */
const intoItself = (from, to) =>
  copyError('ERR_FS_CP_EINVAL', `cannot copy ${from} to a subdirectory of self ${to}`, to);

/** @type {(folder: string, path: string) => boolean} */
const contains = (folder, path) =>
  `${paths.resolve(path)}/`.startsWith(paths.join(paths.resolve(folder), '/'));

/** @type {(a: Stats, b: Stats | undefined) => boolean} */
const isSameFile = (a, b) => a.ino === b?.ino && a.dev === b.dev;

class Copy {
  #io;
  #options;

  /**
   * @param {Io} io
   * @param {unknown} options
   */
  constructor(io, options) {
    this.#io = io;
    this.#options = toCopyOptions(options);
  }

  /** @type {(from: string, to: string, isRoot?: boolean) => Steps} */
  *entry(from, to, isRoot = false) {
    const io = this.#io;
    const { dereference, filter } = this.#options;
    if (filter !== undefined) {
      const verdict = filter(from, to);
      if (io === blocking && verdict instanceof Promise)
        throw invalidReturnValue('boolean', 'filter', verdict);
      if (!(yield verdict)) return;
    }

    // BigInts, since an inode's number may not fit a double.
    const source = yield io.stat(from, dereference, true, true);
    const existing = yield io.stat(to, dereference, true, false);
    if (isSameFile(source, existing))
      throw copyError('ERR_FS_CP_EINVAL', 'src and dest cannot be the same', to);
    if (existing && source.isDirectory() !== existing.isDirectory()) {
      throw source.isDirectory()
        ? copyError(
            'ERR_FS_CP_DIR_TO_NON_DIR',
            `cannot overwrite non-directory ${to} with directory ${from}`,
            to,
          )
        : copyError(
            'ERR_FS_CP_NON_DIR_TO_DIR',
            `cannot overwrite directory ${to} with non-directory ${from}`,
            to,
          );
    }
    if (isRoot) yield* this.#prepare(from, to, source);

    if (source.isDirectory()) yield* this.#folder(from, to, source, existing);
    else if (source.isSymbolicLink()) yield* this.#link(from, to, existing);
    else if (source.isSocket())
      throw copyError('ERR_FS_CP_SOCKET', `cannot copy a socket file: ${to}`, to);
    else if (source.isFIFO())
      throw copyError('ERR_FS_CP_FIFO_PIPE', `cannot copy a FIFO pipe: ${to}`, to);
    else yield* this.#file(from, to, existing);
  }

  /** @type {(from: string, to: string, source: Stats) => Steps} */
  *#prepare(from, to, source) {
    const parent = paths.dirname(paths.resolve(to));
    if (source.isDirectory()) {
      for (let folder = parent; folder !== '/'; folder = paths.dirname(folder)) {
        if (isSameFile(source, yield this.#io.stat(folder, true, true, false)))
          throw intoItself(from, to);
      }
      if (!this.#options.recursive)
        throw copyError('ERR_FS_EISDIR', `${from} is a directory (not copied)`, from);
    }
    if (!(yield this.#io.exists(parent))) yield this.#io.mkdir(parent, 0o777, true);
  }

  /** @param {string} to */
  #checkMayExist(to) {
    const { force, errorOnExist } = this.#options;
    if (errorOnExist && !force) throw copyError('ERR_FS_CP_EEXIST', `${to} already exists`, to);
  }

  /** @type {(from: string, to: string, source: Stats, existing?: Stats) => Steps} */
  *#folder(from, to, source, existing) {
    const io = this.#io;
    if (!existing) yield io.mkdir(to, 0o777, false);
    else if (io !== blocking) this.#checkMayExist(to);

    // Plain files that nothing can be in the way of are copied in one job.
    const { filter, mode, preserveTimestamps } = this.#options;
    const isPlain = !existing && filter === undefined && !preserveTimestamps;
    const [sources, copies] = /** @type {string[][]} */ ([[], []]);
    for (const entry of yield io.readdir(from, UTF8, true, false)) {
      const [inner, innerCopy] = [paths.join(from, entry.name), paths.join(to, entry.name)];
      if (isPlain && entry.isFile()) {
        sources.push(inner);
        copies.push(innerCopy);
      } else {
        yield* this.entry(inner, innerCopy);
      }
    }
    if (sources.length > 0) yield io.copyFiles(sources, copies, mode);
    if (!existing) yield io.chmod(to, Number(source.mode));
  }

  /** @type {(from: string, to: string, existing?: Stats) => Steps} */
  *#file(from, to, existing) {
    const io = this.#io;
    const { force, mode, preserveTimestamps } = this.#options;
    if (existing) {
      this.#checkMayExist(to);
      if (!force) return;
      yield io.unlink(to);
    }
    yield io.copyFile(from, to, mode);
    if (!preserveTimestamps) return;
    // Reading the source may have changed its time of access.
    const { atimeMs, mtimeMs } = yield io.stat(from, true, false, true);
    yield io.utimes(to, atimeMs / 1000, mtimeMs / 1000, true);
  }

  /** @type {(from: string, to: string, existing?: Stats) => Steps} */
  *#link(from, to, existing) {
    const io = this.#io;
    const text = yield io.readlink(from, UTF8);
    const target = paths.resolve(paths.dirname(from), text);
    if (existing?.isSymbolicLink()) {
      const oldTarget = paths.resolve(paths.dirname(to), yield io.readlink(to, UTF8));
      yield* this.#checkTargets(to, target, oldTarget);
      yield io.unlink(to);
    }
    yield io.symlink(this.#options.verbatimSymlinks ? text : target, to);
  }

  /** @type {(to: string, target: string, oldTarget: string) => Steps} */
  *#checkTargets(to, target, oldTarget) {
    if (!(yield this.#io.stat(target, true, false, false))?.isDirectory()) return;
    if (contains(target, oldTarget)) throw intoItself(target, oldTarget);
    if (contains(oldTarget, target)) {
      throw copyError(
        'ERR_FS_CP_SYMLINK_TO_SUBDIRECTORY',
        `cannot overwrite ${oldTarget} with ${target}`,
        to,
      );
    }
  }
}

/** @type {(io: Io, from: unknown, to: unknown, options: unknown) => Steps} */
export function copySteps(io, from, to, options) {
  return new Copy(io, options).entry(toPathText(from, 'src'), toPathText(to, 'dest'), true);
}

// The file operations, each written once for its three forms. forms.js explains `io` and `done`.

import defer * as paths from '../../path.js';
import { BYTES, UTF8 } from '../encodings.js';
import { invalidArgValue } from '../errors.js';
import { validateInt32, validateObject, validateOneOf, validateUint32 } from '../validators.js';
import {
  appendToPath,
  isDescriptor,
  NO_OPTIONS,
  toBoolean,
  toData,
  toDescriptor,
  toEncoding,
  toFlags,
  toMode,
  toModeBits,
  toOptions,
  toOwnerId,
  toPath,
  toPathText,
  toSeconds,
  toSize,
} from './arguments.js';
import defer * as copy from './copy.js';
import defer * as dir from './dir.js';
import defer * as failures from './failures.js';
import { blocking, deliver, runSteps, untilAborted } from './forms.js';
import defer * as ownBuffer from './read_into_buffer.js';
import defer * as warnings from './warnings.js';

/**
 * @typedef {import('./forms.js').Operation} Operation
 * @typedef {import('./forms.js').Io} Io
 */

const SYMLINK_TYPES = ['dir', 'file', 'junction', null, undefined];

/** @param {any} options */
const wantsBigInt = (options) => options?.bigint === true;

/**
 * @param {unknown} file A path or a descriptor.
 * @param {unknown} flag
 * @returns {Parameters<Io['open']>[0]}
 */
function toFile(file, flag) {
  if (isDescriptor(file)) return file;
  return flag ? [toPath(file), toFlags(flag)] : toPath(file);
}

/** @type {(followsLink: boolean) => Operation} */
const statOperation = (followsLink) => (io, done, path, options) => {
  const file = toPath(path);
  const mustExist = options?.throwIfNoEntry !== false;
  if (!options?.signal || io === blocking) {
    return io.stat(file, followsLink, wantsBigInt(options), mustExist, done);
  }
  const start = () => io.stat(file, followsLink, wantsBigInt(options), mustExist);
  return deliver(done, untilAborted(toOptions(options).signal, start));
};

/** @type {(usualFlag?: string) => Operation} */
const writeOperation = (usualFlag) => (io, done, path, data, given) => {
  const options = toOptions(given);
  const flush = toBoolean(options.flush ?? undefined, 'options.flush');
  const content = toData(data, options.encoding);
  const file = toFile(path, options.flag || usualFlag);
  const mode = toMode(options.mode, 0o666);
  if (options.signal === undefined || io === blocking) {
    return io.writeFile(file, content, mode, flush, undefined, done);
  }
  return deliver(
    done,
    untilAborted(options.signal, (cancellation) =>
      io.writeFile(file, content, mode, flush, cancellation),
    ),
  );
};

/** @type {(io: Io, path: string | Uint8Array, options: any) => Generator<unknown, void, boolean>} */
function* removeSteps(io, path, options) {
  validateObject(options, 'options');
  const { recursive, force, maxRetries, retryDelay } = {
    recursive: false,
    force: false,
    maxRetries: 0,
    retryDelay: 100,
    ...options,
  };
  validateInt32(retryDelay, 'options.retryDelay', 0);
  validateUint32(maxRetries, 'options.maxRetries');
  const removed = yield io.rm(
    path,
    toBoolean(recursive, 'options.recursive'),
    toBoolean(force, 'options.force'),
    maxRetries,
    retryDelay,
  );
  if (!removed) throw failures.fileError('ERR_FS_EISDIR', 'rm', 'is a directory', toPathText(path));
}

/** @satisfies {Record<string, Operation>} */
export const pathOperations = {
  access: (io, done, path, mode) => io.access(toPath(path), toModeBits(mode), done),
  stat: statOperation(true),
  lstat: statOperation(false),
  statfs: (io, done, path, options) => io.statfs(toPath(path), wantsBigInt(options), done),

  readFile(io, done, path, given) {
    const options = toOptions(given);
    const file = toFile(path, options.flag);
    const encoding = toEncoding(options.encoding, BYTES);
    if (options.buffer !== undefined)
      return runSteps(io, done, ownBuffer.readSteps(io, file, encoding, options));
    if (options.signal === undefined || io === blocking)
      return io.readFile(file, encoding, undefined, done);
    return deliver(
      done,
      untilAborted(options.signal, (cancellation) => io.readFile(file, encoding, cancellation)),
    );
  },
  writeFile: writeOperation(),
  appendFile: writeOperation('a'),
  truncate: (io, done, path, size) => io.truncate(toPath(path), toSize(size), done),
  copyFile: (io, done, from, to, mode) =>
    io.copyFile(toPath(from, 'src'), toPath(to, 'dest'), toModeBits(mode), done),
  cp: (io, done, from, to, options) => runSteps(io, done, copy.copySteps(io, from, to, options)),

  rename: (io, done, from, to) => io.rename(toPath(from, 'oldPath'), toPath(to, 'newPath'), done),
  link: (io, done, existing, path) =>
    io.link(toPath(existing, 'existingPath'), toPath(path, 'newPath'), done),
  symlink(io, done, target, path, type) {
    validateOneOf(type, 'type', SYMLINK_TYPES);
    return io.symlink(toPath(target, 'target'), toPath(path), done);
  },
  readlink(io, done, path, options) {
    const encoding = toEncoding(toOptions(options).encoding, UTF8);
    return io.readlink(toPath(path), encoding, done);
  },
  realpath(io, done, path, options) {
    const encoding = toEncoding(toOptions(options).encoding, UTF8);
    return io.realpath(toPath(path), encoding, false, done);
  },
  unlink: (io, done, path) => io.unlink(toPath(path), done),

  chmod: (io, done, path, mode) => io.chmod(toPath(path), toMode(mode), done),
  chown: (io, done, path, uid, gid) =>
    io.chown(toPath(path), toOwnerId(uid, 'uid'), toOwnerId(gid, 'gid'), true, done),
  lchown: (io, done, path, uid, gid) =>
    io.chown(toPath(path), toOwnerId(uid, 'uid'), toOwnerId(gid, 'gid'), false, done),
  utimes: (io, done, path, atime, mtime) =>
    io.utimes(toPath(path), toSeconds(atime), toSeconds(mtime), true, done),
  lutimes: (io, done, path, atime, mtime) =>
    io.utimes(toPath(path), toSeconds(atime), toSeconds(mtime), false, done),

  mkdir(io, done, path, given) {
    const options =
      typeof given === 'number' || typeof given === 'string'
        ? { mode: given }
        : (given ?? NO_OPTIONS);
    const recursive = toBoolean(options.recursive, 'options.recursive');
    return io.mkdir(toPath(path), toMode(options.mode, 0o777), recursive, done);
  },
  mkdtemp(io, done, prefix, options) {
    const encoding = toEncoding(toOptions(options).encoding, UTF8);
    const start = toPath(prefix, 'prefix');
    if (toPathText(start).endsWith('X')) warnings.warnOnce('template');
    return io.mkdtemp(appendToPath(start, 'XXXXXX'), encoding, done);
  },
  readdir(io, done, path, given) {
    const options = toOptions(given);
    const recursive = toBoolean(options.recursive ?? undefined, 'options.recursive');
    return io.readdir(
      toPath(path),
      toEncoding(options.encoding, UTF8),
      Boolean(options.withFileTypes),
      recursive,
      done,
    );
  },
  opendir: (io, done, path, options) => runSteps(io, done, dir.openSteps(io, path, options)),
  rmdir(io, done, path, options) {
    if (options !== undefined) validateObject(options, 'options');
    if (options?.recursive !== undefined) {
      throw invalidArgValue('options.recursive', options.recursive, 'is no longer supported');
    }
    return io.rmdir(toPath(path), done);
  },
  rm: (io, done, path, options) =>
    runSteps(io, done, removeSteps(io, toPath(path), options === undefined ? NO_OPTIONS : options)),
};

/** @satisfies {Record<string, Operation>} */
export const descriptorOperations = {
  open: (io, done, path, flags, mode) =>
    io.open([toPath(path), toFlags(flags)], toMode(mode, 0o666), done),
  close: (io, done, fd) => io.close(toDescriptor(fd), false, done),
  fstat: (io, done, fd, options) => io.fstat(toDescriptor(fd), wantsBigInt(options), done),
  fchmod(io, done, fd, given) {
    const mode = typeof fd === 'number' ? toMode(given) : 0;
    return io.fchmod(toDescriptor(fd), mode, done);
  },
  fchown: (io, done, fd, uid, gid) =>
    io.fchown(toDescriptor(fd), toOwnerId(uid, 'uid'), toOwnerId(gid, 'gid'), done),
  futimes: (io, done, fd, atime, mtime) =>
    io.futimes(toDescriptor(fd), toSeconds(atime, 'atime'), toSeconds(mtime, 'mtime'), done),
  ftruncate: (io, done, fd, size) => io.ftruncate(toDescriptor(fd), toSize(size), done),
  fsync: (io, done, fd) => io.fsync(toDescriptor(fd), done),
  fdatasync: (io, done, fd) => io.fdatasync(toDescriptor(fd), done),
};

/**
 * `fs.realpath`, which unlike the system's removes ".." before it follows links.
 * @type {Operation}
 */
export const resolveThenFollow = (io, done, path, options) => {
  const encoding = toEncoding(toOptions(options).encoding, UTF8);
  const text = toPathText(typeof path === 'object' && path !== null ? path : `${path}`);
  return io.realpath(paths.default.resolve(text), encoding, true, done);
};

// node:fs

import defer * as promises from './fs/promises.js';
import { toPath, toSeconds } from './internal/fs/arguments.js';
import defer * as blob from './internal/fs/blob.js';
import { read, readSync, readv, write, writev } from './internal/fs/callback_transfers.js';
import { constants } from './internal/fs/constants.js';
import defer * as dir from './internal/fs/dir.js';
import { blocking, callbackForm, pooled, syncForm } from './internal/fs/forms.js';
import defer * as glob from './internal/fs/glob.js';
import {
  descriptorOperations,
  pathOperations,
  resolveThenFollow,
} from './internal/fs/operations.js';
import defer * as readStream from './internal/fs/read_stream.js';
import defer * as temporaryFolder from './internal/fs/temporary_folder.js';
import * as transfers from './internal/fs/transfers.js';
import defer * as utf8Stream from './internal/fs/utf8_stream.js';
import * as values from './internal/fs/values.js';
import defer * as warnings from './internal/fs/warnings.js';
import defer * as watch from './internal/fs/watch.js';
import defer * as watchFile from './internal/fs/watch_file.js';
import defer * as writeStream from './internal/fs/write_stream.js';
import { defineLazyProperty } from './internal/lazy_property.js';
import { kCustomPromisify } from './internal/symbols.js';
import { validateFunction } from './internal/validators.js';

/** @type {Record<string, any>} */
const fs = {};

const operations = { ...pathOperations, ...descriptorOperations, realpath: resolveThenFollow };
for (const [name, operation] of Object.entries(operations)) {
  fs[name] = callbackForm(name, operation);
  fs[`${name}Sync`] = syncForm(name, operation);
}
fs.realpath.native = callbackForm('realpath', pathOperations.realpath);
fs.realpathSync.native = syncForm('realpath', pathOperations.realpath);

/** @type {import('native:fs').Done} */
function throwIfFailed(error) {
  if (error) throw error;
}

/** @type {(fd: unknown, callback?: unknown) => void} */
function close(fd, callback = throwIfFailed) {
  validateFunction(callback, 'cb');
  descriptorOperations.close(pooled, callback, fd);
}

/** @type {(path: unknown, callback: unknown) => void} */
function exists(path, callback) {
  validateFunction(callback, 'cb');
  try {
    pooled.exists(toPath(path), (_error, found) => callback(found === true));
  } catch {
    callback(false);
  }
}

Object.defineProperty(exists, kCustomPromisify, {
  value: function exists(/** @type {unknown} */ path) {
    return new Promise((resolve) => fs.exists(path, resolve));
  },
});

/** @param {unknown} path */
function existsSync(path) {
  let file;
  try {
    file = toPath(path);
  } catch (error) {
    if (/** @type {any} */ (error)?.code === 'ERR_INVALID_ARG_TYPE') warnings.warnOnce('DEP0187');
    return false;
  }
  return blocking.exists(file);
}

/** `fs.Stats`, which may be called without `new`. */
function publicStats() {
  /** @param {ConstructorParameters<typeof values.Stats>} fields */
  function Stats(...fields) {
    warnings.warnOnce('DEP0180');
    return Reflect.construct(values.Stats, fields, new.target ?? values.Stats);
  }
  Stats.prototype = values.Stats.prototype;
  return Object.defineProperty(Stats.prototype, 'constructor', { value: Stats }).constructor;
}

// These two are plain functions, because programs call them with `new` too.

/** @type {(path: unknown, options: unknown) => object} */
function createReadStream(path, options) {
  return new fs.ReadStream(path, options);
}

/** @type {(path: unknown, options: unknown) => object} */
function createWriteStream(path, options) {
  return new fs.WriteStream(path, options);
}

/** @type {Record<string, (...args: any[]) => unknown>} */
const loadedOnUse = {
  glob: (pattern, options, callback) => glob.glob(pattern, options, callback),
  globSync: (pattern, options) => glob.globSync(pattern, options),
  mkdtempDisposableSync: (prefix, options) => temporaryFolder.makeSync(prefix, options),
  openAsBlob: (path, options) => Promise.resolve(blob.openAsBlob(path, options)),
  openAsBlobSync: (path, options) => blob.openAsBlob(path, options),
  watch: (path, options, listener) => watch.watch(path, options, listener),
  watchFile: (path, options, listener) => watchFile.watchFile(path, options, listener),
  unwatchFile: (path, listener) => watchFile.unwatchFile(path, listener),
};

Object.assign(fs, loadedOnUse, {
  close,
  createReadStream,
  createWriteStream,
  exists,
  existsSync,
  read,
  readSync,
  readv,
  readvSync: syncForm('readv', transfers.readv),
  write,
  writeSync: syncForm('write', transfers.write),
  writev,
  writevSync: syncForm('writev', transfers.writev),
  // Linux gives links no mode.
  lchmod: undefined,
  lchmodSync: undefined,
  Dirent: values.Dirent,
  Stats: publicStats(),
  _toUnixTimestamp: toSeconds,
});
Object.defineProperty(fs, 'constants', { value: constants, enumerable: true });

defineLazyProperty(fs, 'promises', () => promises.default);
defineLazyProperty(fs, 'Dir', () => dir.Dir);
defineLazyProperty(fs, 'Utf8Stream', () => utf8Stream.Utf8Stream);
for (const prefix of ['', 'File']) {
  defineLazyProperty(fs, `${prefix}ReadStream`, () => readStream.ReadStream);
  defineLazyProperty(fs, `${prefix}WriteStream`, () => writeStream.WriteStream);
}

export default fs;

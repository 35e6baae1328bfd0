// The objects that file operations give. src/bindings/fs/values.cc calls the `make` functions.

import defer * as buffer from '../buffer/globals.js';
import { BYTES, encodingName, UTF8 } from '../encodings.js';
import { constants } from './constants.js';

const { S_IFMT, S_IFREG, S_IFDIR, S_IFCHR, S_IFBLK, S_IFIFO, S_IFLNK, S_IFSOCK } = constants;
const TIMES = /** @type {const} */ (['atime', 'mtime', 'ctime', 'birthtime']);

/** @template {number | bigint} N */
class StatsBase {
  /**
   * @param {N} dev @param {N} mode @param {N} nlink @param {N} uid @param {N} gid @param {N} rdev
   * @param {N} blksize @param {N} ino @param {N} size @param {N} blocks
   * @param {N} atimeMs @param {N} mtimeMs @param {N} ctimeMs @param {N} birthtimeMs
   */
  constructor(
    dev,
    mode,
    nlink,
    uid,
    gid,
    rdev,
    blksize,
    ino,
    size,
    blocks,
    atimeMs,
    mtimeMs,
    ctimeMs,
    birthtimeMs,
  ) {
    this.dev = dev;
    this.mode = mode;
    this.nlink = nlink;
    this.uid = uid;
    this.gid = gid;
    this.rdev = rdev;
    this.blksize = blksize;
    this.ino = ino;
    this.size = size;
    this.blocks = blocks;
    this.atimeMs = atimeMs;
    this.mtimeMs = mtimeMs;
    this.ctimeMs = ctimeMs;
    this.birthtimeMs = birthtimeMs;
  }

  /** @param {number} type */
  _checkModeProperty(type) {
    return (Number(this.mode) & S_IFMT) === type;
  }

  isDirectory() {
    return this._checkModeProperty(S_IFDIR);
  }
  isFile() {
    return this._checkModeProperty(S_IFREG);
  }
  isBlockDevice() {
    return this._checkModeProperty(S_IFBLK);
  }
  isCharacterDevice() {
    return this._checkModeProperty(S_IFCHR);
  }
  isSymbolicLink() {
    return this._checkModeProperty(S_IFLNK);
  }
  isFIFO() {
    return this._checkModeProperty(S_IFIFO);
  }
  isSocket() {
    return this._checkModeProperty(S_IFSOCK);
  }
}

/**
 * @template {number | bigint} N
 * @typedef {ConstructorParameters<typeof StatsBase<N>>} Fields
 */

/** @type {(stats: Stats, index: number) => bigint} */
let nanosecondsOf;
/** @type {(stats: Stats, fractions: number[]) => void} */
let setFractions;

/** @extends {StatsBase<number>} */
export class Stats extends StatsBase {
  /** @type {number[] | undefined} For each time, its nanoseconds within the second. */
  #fractions;

  static {
    setFractions = (stats, fractions) => {
      stats.#fractions = fractions;
    };
    nanosecondsOf = (stats, index) => {
      const milliseconds = stats[`${TIMES[index]}Ms`];
      const fraction = (#fractions in stats && stats.#fractions?.[index]) || 0;
      return BigInt(Math.round(milliseconds - fraction / 1e6)) * 1_000_000n + BigInt(fraction);
    };
  }
}

/** @extends {StatsBase<bigint>} */
class BigIntStats extends StatsBase {
  atimeNs = 0n;
  mtimeNs = 0n;
  ctimeNs = 0n;
  birthtimeNs = 0n;
}

/**
 * Defines a property that each object makes for itself when it is first read.
 * @type {(prototype: object, name: string, make: (stats: any) => unknown) => void}
 */
function defineOnDemand(prototype, name, make) {
  /** @type {(stats: object, value: unknown) => unknown} */
  const keep = (stats, value) => {
    if (stats !== prototype) {
      Reflect.defineProperty(stats, name, {
        value,
        writable: true,
        enumerable: true,
        configurable: true,
      });
    }
    return value;
  };
  Object.defineProperty(prototype, name, {
    enumerable: !name.endsWith('Instant'),
    configurable: true,
    get() {
      return keep(this, make(this));
    },
    set(value) {
      keep(this, value);
    },
  });
}

/** @param {bigint} nanoseconds */
const instantOf = (nanoseconds) =>
  new /** @type {any} */ (globalThis).Temporal.Instant(nanoseconds);

for (const [index, time] of TIMES.entries()) {
  for (const { prototype } of [Stats, BigIntStats]) {
    defineOnDemand(prototype, time, (stats) => new Date(Math.round(Number(stats[`${time}Ms`]))));
  }
  defineOnDemand(Stats.prototype, `${time}Instant`, (stats) =>
    instantOf(nanosecondsOf(stats, index)),
  );
  defineOnDemand(BigIntStats.prototype, `${time}Instant`, (stats) => instantOf(stats[`${time}Ns`]));
}

/**
 * The four times come first, each as seconds and nanoseconds, and then the constructor's other
 * arguments.
 * @type {(...values: number[]) => Stats}
 */
export const makeStats = (
  atime,
  atimeNs,
  mtime,
  mtimeNs,
  ctime,
  ctimeNs,
  birth,
  birthNs,
  ...rest
) => {
  const stats = new Stats(.../** @type {Fields<number>} */ (rest));
  stats.atimeMs = atime * 1e3 + atimeNs / 1e6;
  stats.mtimeMs = mtime * 1e3 + mtimeNs / 1e6;
  stats.ctimeMs = ctime * 1e3 + ctimeNs / 1e6;
  stats.birthtimeMs = birth * 1e3 + birthNs / 1e6;
  setFractions(stats, [atimeNs, mtimeNs, ctimeNs, birthNs]);
  return stats;
};

/**
 * Takes what `makeStats` takes.
 * @param {bigint[]} values
 */
export function makeBigIntStats(...values) {
  const stats = new BigIntStats(.../** @type {Fields<bigint>} */ (values.slice(TIMES.length * 2)));
  for (const [index, time] of TIMES.entries()) {
    const nanoseconds = values[index * 2] * 1_000_000_000n + values[index * 2 + 1];
    stats[`${time}Ms`] = nanoseconds / 1_000_000n;
    stats[`${time}Ns`] = nanoseconds;
  }
  return stats;
}

class StatFs {}

/** @type {(...fields: (number | bigint)[]) => object} */
export const makeStatFs = (type, bsize, frsize, blocks, bfree, bavail, files, ffree) =>
  Object.assign(new StatFs(), { type, bsize, frsize, blocks, bfree, bavail, files, ffree });

const kType = Symbol('type');

export class Dirent {
  name;
  parentPath;
  [kType] = 0;

  /**
   * @param {any} name A string, or a Buffer.
   * @param {number} type
   * @param {string} parentPath
   */
  constructor(name, type, parentPath) {
    this.name = name;
    this.parentPath = parentPath;
    this[kType] = type;
  }

  isDirectory() {
    return this[kType] === constants.UV_DIRENT_DIR;
  }
  isFile() {
    return this[kType] === constants.UV_DIRENT_FILE;
  }
  isBlockDevice() {
    return this[kType] === constants.UV_DIRENT_BLOCK;
  }
  isCharacterDevice() {
    return this[kType] === constants.UV_DIRENT_CHAR;
  }
  isSymbolicLink() {
    return this[kType] === constants.UV_DIRENT_LINK;
  }
  isFIFO() {
    return this[kType] === constants.UV_DIRENT_FIFO;
  }
  isSocket() {
    return this[kType] === constants.UV_DIRENT_SOCKET;
  }
}

const TYPE_OF_FORMAT = new Map([
  [S_IFREG, constants.UV_DIRENT_FILE],
  [S_IFDIR, constants.UV_DIRENT_DIR],
  [S_IFLNK, constants.UV_DIRENT_LINK],
  [S_IFIFO, constants.UV_DIRENT_FIFO],
  [S_IFSOCK, constants.UV_DIRENT_SOCKET],
  [S_IFCHR, constants.UV_DIRENT_CHAR],
  [S_IFBLK, constants.UV_DIRENT_BLOCK],
]);

/** @type {(name: string, stats: Stats, parentPath: string) => Dirent} */
export const direntFromStats = (name, stats, parentPath) =>
  new Dirent(
    name,
    TYPE_OF_FORMAT.get(stats.mode & S_IFMT) ?? constants.UV_DIRENT_UNKNOWN,
    parentPath,
  );

/** @param {ArrayBuffer} bytes */
export function makeBuffer(bytes) {
  return new buffer.FastBuffer(bytes);
}

/**
 * A file's name in another encoding than UTF-8.
 * @param {string} latin1
 * @param {number} encoding
 */
function recode(latin1, encoding) {
  const bytes = buffer.Buffer.from(latin1, 'latin1');
  return encoding === BYTES ? bytes : bytes.toString(encodingName(encoding));
}

/**
 * @param {string} joined Names that each end in NUL.
 * @param {number} encoding
 * @param {string} [types]
 * @param {[path: string, end: number][]} [folders]
 */
export function makeListing(joined, encoding, types = '', folders = undefined) {
  /** @type {unknown[]} */
  let entries = joined.split('\0');
  entries.pop();
  if (encoding !== UTF8) entries = entries.map((name) => recode(`${name}`, encoding));
  let index = 0;
  for (const [path, end] of folders ?? []) {
    for (; index < end; index++)
      entries[index] = new Dirent(entries[index], types.charCodeAt(index), path);
  }
  return entries;
}

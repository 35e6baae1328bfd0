// `Dir`, a folder that is read one entry at a time.

import * as native from 'native:fs';
import { UTF8 } from '../encodings.js';
import { codedError, invalidThis, missingArgs } from '../errors.js';
import { validateFunction, validateUint32 } from '../validators.js';
import { toEncoding, toOptions, toPath } from './arguments.js';
import { blocking, deliver, pooled, runSteps } from './forms.js';

/**
 * @typedef {import('./forms.js').Io} Io
 * @typedef {import('./values.js').Dirent} Dirent
 * @typedef {{ encoding: number, batchSize: number, recursive: boolean }} Settings
 */

/** Each trip to the pool fetches at least this many entries, unless the program says otherwise. */
const USUAL_BATCH_SIZE = 256;

export class Dir {
  #path;
  #settings;
  /** @type {native.OpenFolder | undefined} */
  #folder;
  /** @type {Dirent[]} The next entry is the last. */
  #entries = [];
  /** @type {string[]} */
  #foldersToRead = [];
  #isClosed = false;
  /** @type {Promise<unknown> | undefined} Settles after the calls that are under way. */
  #lastCall;

  /**
   * @param {native.OpenFolder} folder
   * @param {string | Uint8Array} path
   * @param {Settings} settings
   */
  constructor(folder, path, settings) {
    if (folder === undefined || folder === null) throw missingArgs('handle');
    this.#folder = folder;
    this.#path = path;
    this.#settings = settings;
  }

  get path() {
    if (!(#path in this)) throw invalidThis('Dir');
    return this.#path;
  }

  #checkOpen() {
    if (this.#isClosed) throw codedError(Error, 'ERR_DIR_CLOSED', 'Directory handle was closed');
  }

  #checkIdle() {
    this.#checkOpen();
    if (this.#lastCall === undefined) return;
    const message =
      'Cannot do synchronous work on directory handle with concurrent asynchronous operations';
    throw codedError(Error, 'ERR_DIR_CONCURRENT_OPERATION', message);
  }

  /** @param {() => unknown} call */
  #inTurn(call) {
    const result = (this.#lastCall?.then(call, call) ?? Promise.try(call)).finally(() => {
      if (this.#lastCall === result) this.#lastCall = undefined;
    });
    this.#lastCall = result;
    return result;
  }

  /**
   * @param {Io} io
   * @returns {Generator<unknown, Dirent | null, any>}
   */
  *#next(io) {
    this.#checkOpen();
    const { encoding, batchSize, recursive } = this.#settings;
    while (this.#entries.length === 0) {
      if (this.#folder === undefined) {
        const path = this.#foldersToRead.pop();
        if (path === undefined) return null;
        this.#folder = /** @type {native.OpenFolder} */ (yield io.openFolder(path));
      }
      this.#entries = (yield io.readFolder(this.#folder, encoding, batchSize)).reverse();
      if (this.#entries.length === 0) this.#closeFolder();
    }
    const entry = /** @type {Dirent} */ (this.#entries.pop());
    if (recursive && entry.isDirectory()) {
      this.#foldersToRead.push(
        `${entry.parentPath}/`.replace(/^\.\/|(?<=\/)\/$/g, '') + entry.name,
      );
    }
    return entry;
  }

  #closeFolder() {
    if (this.#folder !== undefined) native.closeFolder(this.#folder);
    this.#folder = undefined;
  }

  #close() {
    this.#checkOpen();
    this.#isClosed = true;
    this.#closeFolder();
  }

  /** @param {import('./forms.js').Done} [callback] */
  read(callback) {
    if (callback !== undefined) {
      this.#checkOpen();
      validateFunction(callback, 'callback');
    }
    return deliver(
      callback,
      this.#inTurn(() => runSteps(pooled, undefined, this.#next(pooled))),
    );
  }

  readSync() {
    this.#checkIdle();
    return runSteps(blocking, undefined, this.#next(blocking));
  }

  /** @param {import('./forms.js').Done} [callback] */
  close(callback) {
    if (callback !== undefined) validateFunction(callback, 'callback');
    return deliver(
      callback,
      this.#inTurn(() => this.#close()),
    );
  }

  closeSync() {
    this.#checkIdle();
    this.#close();
  }

  async *entries() {
    try {
      for (;;) {
        const isAtHand = this.#entries.length > 0 && this.#lastCall === undefined;
        const entry = isAtHand ? this.readSync() : await this.read();
        if (entry === null) return;
        yield entry;
      }
    } finally {
      await this[Symbol.asyncDispose]();
    }
  }

  [Symbol.asyncIterator]() {
    return this.entries();
  }

  [Symbol.dispose]() {
    if (!this.#isClosed) this.closeSync();
  }

  async [Symbol.asyncDispose]() {
    await this.#inTurn(() => this.#isClosed || this.#close());
  }
}

/** @type {(io: Io, given: unknown, givenOptions: unknown) => Generator<unknown, Dir, native.OpenFolder>} */
export function* openSteps(io, given, givenOptions) {
  const path = toPath(given);
  const { encoding, bufferSize = USUAL_BATCH_SIZE, recursive } = toOptions(givenOptions);
  validateUint32(bufferSize, 'options.bufferSize', 1);
  const settings = {
    encoding: toEncoding(encoding, UTF8),
    batchSize: bufferSize,
    recursive: Boolean(recursive),
  };
  return new Dir(yield io.openFolder(path), path, settings);
}

// Watches a whole tree. Linux reports on one folder at a time, so each gets a watcher.

import * as native from 'native:watch';
import paths from '../../path.js';
import { Buffer } from '../buffer/globals.js';
import { BYTES, encodingName, UTF8 } from '../encodings.js';
import { blocking } from './forms.js';

/**
 * @typedef {object} Settings
 * @property {number} encoding
 * @property {(path: string) => unknown} isIgnored
 * @property {(isRename: boolean, path: unknown) => void} report
 * @property {(error: unknown) => void} fail
 *
 * @typedef {object} Folder
 * @property {string} prefix Its path from the root, with a closing slash; empty for the root.
 * @property {number} inode
 * @property {native.Watcher} watcher
 * @property {Map<string, Folder>} folders
 * @property {Set<string>} names
 */

/** A folder may be gone, or closed to this user, by the time it is read. */
const HARMLESS = ['ENOENT', 'ENOTDIR', 'EACCES'];

/**
 * @param {Folder} folder
 * @returns {Generator<Folder>}
 */
function* everyFolder(folder) {
  yield folder;
  for (const child of folder.folders.values()) yield* everyFolder(child);
}

export class TreeWatcher {
  #path;
  #settings;
  #root;
  #isReferenced = true;
  #isStopped = false;

  /**
   * @param {string} path
   * @param {Settings} settings
   */
  constructor(path, settings) {
    this.#path = paths.resolve(path);
    this.#settings = settings;
    this.#root = this.#watch('');
    try {
      if (blocking.stat(this.#path, true, false, true).isDirectory()) this.#scan(this.#root, []);
    } catch (error) {
      this.stop();
      throw error;
    }
  }

  stop() {
    this.#isStopped = true;
    for (const { watcher } of everyFolder(this.#root)) watcher.stop();
  }

  /** @param {boolean} ref */
  setRef(ref) {
    this.#isReferenced = ref;
    for (const { watcher } of everyFolder(this.#root)) watcher.setRef(ref);
  }

  /** @param {string} relative */
  #locate(relative) {
    return relative === '' ? this.#path : `${this.#path}/${relative}`.replace(/\/$/, '');
  }

  /** @param {string} prefix */
  #watch(prefix) {
    const location = this.#locate(prefix);
    const inode = blocking.stat(location, true, false, false)?.ino;
    const watcher = native.start(location, UTF8, (isRename, name) =>
      this.#onEvent(folder, isRename, name),
    );
    watcher.setRef(this.#isReferenced);
    /** @type {Folder} */
    const folder = { prefix, inode, watcher, folders: new Map(), names: new Set() };
    return folder;
  }

  /**
   * Watches the folders inside `folder`, and adds the path of everything there to `found`.
   * @type {(folder: Folder, found: string[]) => void}
   */
  #scan(folder, found) {
    for (const entry of blocking.readdir(this.#locate(folder.prefix), UTF8, true, false)) {
      if (this.#settings.isIgnored(folder.prefix + entry.name)) continue;
      folder.names.add(entry.name);
      found.push(folder.prefix + entry.name);
      if (entry.isDirectory()) this.#enter(folder, entry.name, found);
    }
  }

  /** @type {(parent: Folder, name: string, found: string[]) => void} */
  #enter(parent, name, found) {
    try {
      const folder = this.#watch(`${parent.prefix}${name}/`);
      parent.folders.set(name, folder);
      this.#scan(folder, found);
    } catch (error) {
      if (!HARMLESS.includes(/** @type {any} */ (error).code)) throw error;
    }
  }

  /**
   * Brings the watchers in line with what is now at `name`.
   * @type {(folder: Folder, name: string, found: string[]) => boolean} Whether it ever was there.
   */
  #update(folder, name, found) {
    const stats = blocking.stat(this.#locate(folder.prefix + name), false, false, false);
    const wasKnown = folder.names.delete(name);
    if (stats) folder.names.add(name);
    const watched = folder.folders.get(name);
    if (watched) {
      for (const { watcher } of everyFolder(watched)) watcher.stop();
      folder.folders.delete(name);
    }
    // What is made in a new folder before its watcher starts has no event of its own.
    if (stats?.isDirectory()) this.#enter(folder, name, watched?.inode === stats.ino ? [] : found);
    return wasKnown || stats !== undefined;
  }

  /** @type {(folder: Folder, isRename: boolean, name: string) => void} */
  #onEvent(folder, isRename, name) {
    const { encoding, isIgnored, report, fail } = this.#settings;
    const found = [folder.prefix + name];
    if (isIgnored(found[0])) return;
    try {
      const isEntry = !isRename || this.#update(folder, name, found);
      // A folder reports its own removal under its own name, and its parent reports it too.
      if (!isEntry && folder.prefix !== '' && name === paths.basename(folder.prefix)) return;
    } catch (error) {
      fail(error);
    }
    for (const path of found) {
      if (this.#isStopped) return;
      const bytes = encoding === UTF8 ? path : Buffer.from(path);
      report(isRename, encoding === BYTES ? bytes : bytes.toString(encodingName(encoding)));
    }
  }
}

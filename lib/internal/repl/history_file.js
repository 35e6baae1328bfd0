// History on disk, newest first. Each save merges with what other REPLs have saved.

import fs from '../../fs.js';

const PRIVATE = 0o600;
/** A lock that is older was left by a process that died. */
const STALE_LOCK_MS = 1000;

export class HistoryFile {
  #path;
  #size;

  /**
   * Creates the file if need be, and throws if it cannot be used.
   * @param {string} path
   * @param {number} size
   */
  constructor(path, size) {
    fs.closeSync(fs.openSync(path, 'a+', PRIVATE));
    this.#path = `${fs.realpathSync(path)}`;
    this.#size = size;
    // People link the file to /dev/null to keep no history.
    this.isKept = Boolean(fs.statSync(this.#path)?.isFile());
  }

  read() {
    if (!this.isKept || !fs.existsSync(this.#path)) return [];
    const entries = `${fs.readFileSync(this.#path, 'utf8')}`.replace(/^\uFEFF/, '').split(/\r?\n/);
    return entries.filter(Boolean).slice(0, this.#size);
  }

  /** @param {string[]} entries The newest first. */
  add(entries) {
    if (!this.isKept || entries.length === 0) return;
    // The new version is also the lock, since only one process can create it.
    const draft = `${this.#path}.lock`;
    const fd = this.#createExclusively(draft);
    try {
      const all = [...entries, ...this.read()].filter(
        (entry, index, list) => entry !== list[index - 1],
      );
      fs.writeFileSync(fd, all.slice(0, this.#size).join('\n'));
      fs.renameSync(draft, this.#path);
    } catch (error) {
      fs.rmSync(draft, { force: true });
      throw error;
    } finally {
      fs.closeSync(fd);
    }
  }

  /** @param {string} draft */
  #createExclusively(draft) {
    const pause = new Int32Array(new SharedArrayBuffer(4));
    for (let waited = 0; ; waited++) {
      try {
        return fs.openSync(draft, 'wx', PRIVATE);
      } catch (/** @type {any} */ error) {
        if (error.code !== 'EEXIST') throw error;
      }
      if (waited >= STALE_LOCK_MS) fs.rmSync(draft, { force: true });
      else Atomics.wait(pause, 0, 0, 1);
    }
  }
}

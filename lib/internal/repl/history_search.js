import { fromEntry } from '../readline/history.js';

/** Ctrl-R: finds the entries that contain what is typed. */
export class HistorySearch {
  query = '';
  hasFailed = false;
  #index = -1;
  #rl;

  /** @param {any} rl */
  constructor(rl) {
    this.#rl = rl;
    this.original = { line: rl.line, cursor: rl.cursor };
  }

  get prompt() {
    return `(${this.hasFailed ? 'failed ' : ''}search: ${this.query}) `;
  }

  /** @param {string} query */
  setQuery(query) {
    const from = query.startsWith(this.query) ? Math.max(0, this.#index) : 0;
    this.query = query;
    this.#find(from, 1, undefined);
  }

  /** @param {1 | -1} direction 1 for older. */
  step(direction) {
    this.#find(this.#index + direction, direction, this.#rl.line);
  }

  /** @type {(from: number, direction: number, skipped: string | undefined) => void} */
  #find(from, direction, skipped) {
    const { history } = this.#rl;
    this.hasFailed = true;
    for (let index = from; index >= 0 && index < history.length; index += direction) {
      const line = fromEntry(history[index]);
      const cursor = line.lastIndexOf(this.query);
      if (cursor === -1 || line === skipped) continue;
      Object.assign(this.#rl, { line, cursor });
      this.#index = index;
      this.hasFailed = false;
      return;
    }
  }
}

// The lines that were entered. They are in `rl.history`, newest first, where programs change them.

/**
 * An entry holds no line feed: its lines are joined by carriage returns, the last one first.
 * @param {string} text
 */
const toEntry = (text) => text.split('\n').reverse().join('\r');

/** @param {string} entry */
export const fromEntry = (entry) =>
  entry.includes('\r') ? entry.split('\r').reverse().join('\n') : entry;

export class History {
  /** @type {string | null} What was typed before browsing began. Only entries that start so show. */
  #prefix = null;
  #rl;

  /** @param {any} rl */
  constructor(rl) {
    this.#rl = rl;
  }

  /** @param {string} line */
  add(line) {
    const rl = this.#rl;
    rl.historyIndex = -1;
    if (rl.historySize === 0 || line.trim() === '') return;
    const { history } = rl;
    const entry = toEntry(line);
    if (history[0] !== entry) {
      const duplicate = rl.removeHistoryDuplicates ? history.indexOf(entry) : -1;
      if (duplicate !== -1) history.splice(duplicate, 1);
      history.unshift(entry);
      if (history.length > rl.historySize) history.pop();
    }
    rl.emit('history', history);
  }

  stopBrowsing() {
    if (this.#prefix !== null && this.#rl.historyIndex >= this.#rl.history.length) {
      this.#rl.historyIndex = -1;
    }
    this.#prefix = null;
  }

  /**
   * @param {1 | -1} direction 1 for older.
   * @returns {string | undefined} The text to show, if there is any in that direction.
   */
  browse(direction) {
    const rl = this.#rl;
    const { history } = rl;
    let index = rl.historyIndex + direction;
    if (index < -1 || index > history.length || history.length === 0) return undefined;
    const prefix = this.#prefix ?? (rl.historyIndex === -1 ? rl.line.slice(0, rl.cursor) : '');
    this.#prefix = prefix;
    for (; index >= 0 && index < history.length; index += direction) {
      const text = fromEntry(history[index]);
      if (text !== rl.line && text.startsWith(prefix)) break;
    }
    rl.historyIndex = index;
    return index in history ? fromEntry(history[index]) : prefix;
  }
}

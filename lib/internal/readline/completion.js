// What Tab does with the answer of a completer.

import { textWidth } from '../util/terminal_text.js';

/** @param {string[]} words */
export function commonPrefix(words) {
  let prefix = words[0] ?? '';
  for (const word of words) {
    while (!word.startsWith(prefix)) prefix = prefix.slice(0, -1);
  }
  return prefix.isWellFormed() ? prefix : prefix.slice(0, -1);
}

/**
 * Lays out completions in columns. An empty one ends a group.
 * @type {(completions: string[], columns: number) => string}
 */
export function inColumns(completions, columns) {
  const width = completions.reduce((widest, word) => Math.max(widest, textWidth(word)), 0) + 2;
  const perRow = Number.isFinite(columns) ? Math.max(1, Math.floor(columns / width)) : 1;
  const rows = [];
  /** @type {string[]} */
  let row = [];
  for (const word of [...completions, '']) {
    if (word !== '') row.push(word + ' '.repeat(width - textWidth(word)));
    if (row.length === perRow || (word === '' && row.length > 0)) {
      rows.push(row.join('').trimEnd());
      row = [];
    }
    if (word === '' && rows.at(-1) !== '') rows.push('');
  }
  return `${rows.join('\r\n')}\r\n`;
}

// Characters and words as a person sees them, and where a terminal puts them.

import { stripVTControlCharacters, textWidth } from '../util/terminal_text.js';

const PLAIN = /^[\x20-\x7e]*$/;
/** No character, and no word worth skipping at once, is longer. */
const REACH = 256;
const WORD = '\\p{L}\\p{N}\\p{M}_';
// These take long to compile, so they are kept as text until a word is looked for.
const WORD_BEFORE = `(?:[${WORD}]+|[^${WORD}\\s]+)?\\s*$`;
const WORD_AFTER = `^(?:\\s+|[^${WORD}\\s]+|[${WORD}]+)\\s*`;

/** @type {Intl.Segmenter | undefined} */
let segmenter;

/** @param {string} text */
function charactersOf(text) {
  if (/^[\0-\x7f]*$/.test(text)) return [...text];
  segmenter ??= new Intl.Segmenter();
  return Array.from(segmenter.segment(text), ({ segment }) => segment);
}

/** @typedef {(text: string, index: number) => number} Motion */

/** @type {(text: string, index: number) => string} */
const before = (text, index) => text.slice(Math.max(0, index - REACH), index);
/** @type {(text: string, index: number) => string} */
const after = (text, index) => text.slice(index, index + REACH);

/** @type {Motion} */
export const characterLeft = (text, index) =>
  index - (charactersOf(before(text, index)).at(-1)?.length ?? 0);

/** @type {Motion} */
export const characterRight = (text, index) =>
  index + (charactersOf(after(text, index))[0]?.length ?? 0);

/** @type {Motion} */
export const wordLeft = (text, index) =>
  index - (new RegExp(WORD_BEFORE, 'u').exec(before(text, index))?.[0].length ?? 0);

/** @type {Motion} */
export const wordRight = (text, index) =>
  index + (new RegExp(WORD_AFTER, 'u').exec(after(text, index))?.[0].length ?? 0);

/** @type {Motion} */
export const lineStart = (text, index) => (index === 0 ? 0 : text.lastIndexOf('\n', index - 1) + 1);

/** @type {Motion} */
export function lineEnd(text, index) {
  const end = text.indexOf('\n', index);
  return end === -1 ? text.length : end;
}

/**
 * Where the cursor is once `text` has been written from the start of a row.
 * @param {string} text
 * @param {number} columns
 * @param {number} tabSize
 */
export function positionAfter(text, columns, tabSize) {
  let [rows, cols] = [-1, 0];
  for (const line of stripVTControlCharacters(text).split('\n')) {
    rows++;
    cols = 0;
    if (PLAIN.test(line)) {
      // A full row wraps only when more follows.
      const wraps = Math.max(0, Math.ceil(line.length / columns) - 1);
      rows += wraps;
      cols = wraps > 0 ? line.length - wraps * columns : line.length;
      continue;
    }
    for (const character of charactersOf(line)) {
      const width =
        character === '\t' ? tabSize - (cols % tabSize) : Math.min(2, textWidth(character));
      if (cols + width > columns) [rows, cols] = [rows + 1, 0];
      cols += width;
    }
  }
  return cols >= columns ? { cols: 0, rows: rows + 1 } : { cols, rows };
}

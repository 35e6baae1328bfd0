// Arranges the entries of an object: on one line, one to a line, or in a grid.

import defer * as terminal from '../terminal_text.js';

/** @typedef {import('./printer.js').Printer} Printer */
/** @typedef {Pick<import('./outline.js').Outline, 'label' | 'open' | 'close'> & Partial<import('./outline.js').Outline>} Outline */

const COLOR = /\x1b\[\d\d?m/g;
const LONGEST_PLAIN_LIST = 6;
const MOST_COLUMNS = 15;
/** A character is about this much higher than it is wide. */
const CHARACTER_ASPECT = 2.5;
const SEPARATOR = ', ';
/** Room left on a line for the key in front of an object. */
const KEY_ALLOWANCE = 10;

const LINE_STARTS = Array.from({ length: 32 }, (_, width) => `\n${' '.repeat(width)}`);
const PADDINGS = LINE_STARTS.map((start) => start.slice(1));

/** @param {number} indent */
export const newLine = (indent) => LINE_STARTS[indent] ?? `\n${' '.repeat(indent)}`;

/** @param {number} width */
const spaces = (width) => PADDINGS[width] ?? ' '.repeat(width);

/** @type {(printer: Printer, text: string) => number} */
export const visibleLength = (printer, text) =>
  (printer.colors ? text.replace(COLOR, '') : text).length;

/**
 * Unlike `Array.prototype.join`, this leaves the parts uncopied until the whole is used.
 * @type {(entries: string[], separator: string) => string}
 */
function chain(entries, separator) {
  let text = entries.length > 0 ? entries[0] : '';
  for (let index = 1; index < entries.length; index++) text += separator + entries[index];
  return text;
}

/** @type {(printer: Printer, entries: string[], used: number) => boolean} */
function fitsOnLine(printer, entries, used) {
  let room = printer.breakLength - used - entries.length;
  if (room < entries.length) return false;
  for (let index = 0; index < entries.length && room >= 0; index++) {
    room -= visibleLength(printer, entries[index]);
  }
  return room >= 0;
}

/**
 * The number of columns that makes the grid about square, or 1 if the entries suit no grid.
 * @type {(printer: Printer, widths: number[], entryCount: number) => number}
 */
function columnCount(printer, widths, entryCount) {
  let total = 0;
  let widest = 0;
  for (let index = 0; index < widths.length; index++) {
    total += widths[index] + SEPARATOR.length;
    widest = Math.max(widest, widths[index]);
  }
  const cell = widest + SEPARATOR.length;
  const room = printer.breakLength - printer.indent;
  const isEven = total / cell > 5 || widest <= 6;
  if (cell * 3 >= room || !isEven) return 1;

  const slack = Math.sqrt(cell - total / entryCount);
  const typicalCell = Math.max(cell - 3 - slack, 1);
  const square = Math.round(
    Math.sqrt(CHARACTER_ASPECT * typicalCell * widths.length) / typicalCell,
  );
  return Math.min(square, Math.floor(room / cell), Number(printer.compact) * 4, MOST_COLUMNS);
}

/**
 * The rows of a grid, or `entries` itself if they are better off without one.
 * @type {(printer: Printer, entries: string[], list: ArrayLike<unknown>) => string[]}
 */
function gridRows(printer, entries, list) {
  const count = entries.length > printer.maxArrayLength ? entries.length - 1 : entries.length;
  /** @type {number[]} */
  const widths = [];
  let isNumeric = true;
  for (let index = 0; index < entries.length; index++) {
    const type = typeof list[index];
    const isNumber = type === 'number' || type === 'bigint';
    isNumeric &&= isNumber;
    if (index === count) break;
    const entry = entries[index];
    widths.push(isNumber && !printer.colors ? entry.length : terminal.textWidth(entry));
    if (widths[index] * 3 >= printer.breakLength) return entries;
  }
  const columns = columnCount(printer, widths, entries.length);
  if (columns <= 1) return entries;

  const columnWidths = widths.slice(0, columns);
  for (let index = columns; index < count; index++) {
    columnWidths[index % columns] = Math.max(columnWidths[index % columns], widths[index]);
  }
  const rows = [];
  for (let first = 0; first < count; first += columns) {
    const last = Math.min(first + columns, count) - 1;
    let row = '';
    for (let index = first; index <= last; index++) {
      const padding = spaces(columnWidths[index - first] - widths[index]);
      row += isNumeric ? padding + entries[index] : entries[index];
      if (index < last) row += isNumeric ? SEPARATOR : SEPARATOR + padding;
    }
    rows.push(row);
  }
  if (count < entries.length) rows.push(entries[count]);
  return rows;
}

/**
 * The style of `compact: true`, with the braces on the lines of the first and last entries.
 * @type {(printer: Printer, outline: Outline, entries: string[]) => string}
 */
function arrangeTightly(printer, { label, open, close }, entries) {
  const start = label === '' ? open : `${open} ${label}`;
  if (!label.includes('\n') && fitsOnLine(printer, entries, 0)) {
    return `${start} ${chain(entries, SEPARATOR)} ${close}`;
  }
  const lineStart = newLine(printer.indent + 2);
  return `${start}${start.length === 1 ? ' ' : lineStart}${chain(entries, `,${lineStart}`)} ${close}`;
}

/**
 * @param {Printer} printer
 * @param {Outline} outline
 * @param {string[]} entries
 * @param {number} levelsInside How deep the nesting in the last entry goes.
 */
export function arrange(printer, outline, entries, levelsInside) {
  const { compact, indent } = printer;
  if (compact === true) return arrangeTightly(printer, outline, entries);

  const { label, open, close, list } = outline;
  const start = label === '' ? open : `${label} ${open}`;
  let lines = entries;
  if (typeof compact === 'number' && compact >= 1) {
    if (list !== undefined && entries.length > LONGEST_PLAIN_LIST) {
      lines = gridRows(printer, entries, list);
    }
    const used = entries.length + indent + open.length + label.length + KEY_ALLOWANCE;
    if (lines === entries && levelsInside < compact && fitsOnLine(printer, entries, used)) {
      const line = chain(entries, SEPARATOR);
      const mayBreak = printer.lineBreaks !== outline.lineBreaksBefore;
      if (!mayBreak || !(line.includes('\n') || label.includes('\n'))) {
        return `${start} ${line} ${close}`;
      }
    }
  }
  printer.lineBreaks++;
  const lineStart = newLine(indent + 2);
  return `${start}${lineStart}${chain(lines, `,${lineStart}`)}${newLine(indent)}${close}`;
}

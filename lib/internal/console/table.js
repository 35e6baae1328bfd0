// `console.table`.

import * as native from 'native:types';
import { textWidth } from '../util/terminal_text.js';

/** @typedef {(value: unknown) => string} ShowCell */
/** @typedef {[heading: string, cells: string[]]} Column */

/** @param {Column[]} columns The first has a cell in every row. */
function draw(columns) {
  const widths = columns.map(([heading, cells]) =>
    cells.reduce((widest, cell) => Math.max(widest, textWidth(cell)), textWidth(heading)),
  );
  /** @type {(left: string, middle: string, right: string) => string} */
  const rule = (left, middle, right) =>
    left + widths.map((width) => '─'.repeat(width + 2)).join(middle) + right;
  /** @param {string[]} cells */
  const row = (cells) =>
    `│ ${cells.map((cell, index) => cell + ' '.repeat(widths[index] - textWidth(cell))).join(' │ ')} │`;

  return [
    rule('┌', '┬', '┐'),
    row(columns.map(([heading]) => heading)),
    rule('├', '┼', '┤'),
    ...columns[0][1].map((_, index) => row(columns.map(([, cells]) => cells[index] ?? ''))),
    rule('└', '┴', '┘'),
  ].join('\n');
}

/** @type {(items: unknown[], hasPairs: boolean, show: ShowCell) => Column[]} */
function collectionColumns(items, hasPairs, show) {
  const cells = items.map(show);
  const values = hasPairs ? cells.filter((_, index) => index % 2 === 1) : cells;
  /** @type {Column[]} */
  const keys = hasPairs ? [['Key', cells.filter((_, index) => index % 2 === 0)]] : [];
  return [
    ['(iteration index)', values.map((_, index) => show(index))],
    ...keys,
    ['Values', values],
  ];
}

/** @type {(data: any, properties: string[] | undefined, show: ShowCell) => Column[]} */
function recordColumns(data, properties, show) {
  const indices = Object.keys(data);
  /** @type {Record<string, string[]>} */
  const fields = Object.create(null);
  /** @type {string[]} */
  const primitives = [];
  for (const [row, index] of indices.entries()) {
    const record = data[index];
    const isPrimitive = Object(record) !== record;
    if (isPrimitive && properties === undefined) {
      primitives[row] = show(record);
      continue;
    }
    for (const key of properties ?? Object.keys(record)) {
      fields[key] ??= [];
      if (!isPrimitive && Object.hasOwn(record, key)) fields[key][row] = show(record[key]);
    }
  }
  /** @type {Column[]} */
  const values = primitives.length > 0 ? [['Values', primitives]] : [];
  return [['(index)', indices], ...Object.entries(fields), ...values];
}

/** @type {(data: any, properties: string[] | undefined, show: ShowCell) => string} */
export function renderTable(data, properties, show) {
  const isIterator = native.isMapIterator(data) || native.isSetIterator(data);
  if (!isIterator && !native.isMap(data) && !native.isSet(data)) {
    return draw(recordColumns(data, properties, show));
  }
  const [items, hasPairs] = native.previewEntries(data);
  return draw(collectionColumns(items, hasPairs && !native.isSetIterator(data), show));
}

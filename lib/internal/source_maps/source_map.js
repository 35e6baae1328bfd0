// Reads a source map (ECMA-426).

import { validateObject } from '../validators.js';

/**
 * @typedef {object} Entry
 * @property {number} generatedLine
 * @property {number} generatedColumn
 * @property {string} originalSource
 * @property {number} originalLine
 * @property {number} originalColumn
 * @property {string | undefined} name
 */

const DIGITS = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/';
const MORE_DIGITS = 32;

/**
 * The signed numbers in one segment of "mappings".
 * @param {string} segment
 */
function decodeSegment(segment) {
  const numbers = [];
  let [value, scale] = [0, 1];
  for (const character of segment) {
    const digit = DIGITS.indexOf(character);
    value += (digit & (MORE_DIGITS - 1)) * scale;
    scale *= MORE_DIGITS;
    if (digit & MORE_DIGITS) continue;
    // The lowest bit is the sign. A negative zero stands for the smallest 32-bit number.
    numbers.push(value % 2 === 0 ? value / 2 : -(value - 1) / 2 || -(2 ** 31));
    [value, scale] = [0, 1];
  }
  return numbers;
}

/** @type {(map: any, firstLine: number, firstColumn: number) => Generator<Entry | Partial<Entry>>} */
function* entriesOf(map, firstLine, firstColumn) {
  for (const { map: part, offset } of map.sections ?? []) {
    yield* entriesOf(part, offset.line, offset.column);
  }
  let [source, originalLine, originalColumn, name] = [0, 0, 0, 0];
  for (const [index, line] of `${map.mappings ?? ''}`.split(';').entries()) {
    const generatedLine = firstLine + index;
    let generatedColumn = index === 0 ? firstColumn : 0;
    for (const segment of line.split(',')) {
      if (segment === '') continue;
      const steps = decodeSegment(segment);
      generatedColumn += steps[0];
      if (steps.length < 4) {
        yield { generatedLine, generatedColumn };
        continue;
      }
      source += steps[1];
      originalLine += steps[2];
      originalColumn += steps[3];
      name += steps[4] ?? 0;
      yield {
        generatedLine,
        generatedColumn,
        originalSource: map.sources?.[source],
        originalLine,
        originalColumn,
        name: steps.length > 4 ? map.names?.[name] : undefined,
      };
    }
  }
}

/** @param {Record<string, any>} payload */
const copyOf = (payload) =>
  Object.fromEntries(
    Object.entries(payload).map(([key, value]) => [key, Array.isArray(value) ? [...value] : value]),
  );

/** @type {(entry: any, line: number, column: number) => number} */
const compare = (entry, line, column) =>
  entry.generatedLine - line || entry.generatedColumn - column;

export class SourceMap {
  #payload;
  #lineLengths;
  /** @type {any[] | undefined} In the order of the generated code. */
  #entries;

  /**
   * @param {any} payload
   * @param {{ lineLengths?: number[] }} [options]
   */
  constructor(payload, { lineLengths } = {}) {
    validateObject(payload, 'payload');
    this.#payload = copyOf(payload);
    this.#lineLengths = lineLengths?.length ? [...lineLengths] : undefined;
  }

  get payload() {
    return copyOf(this.#payload);
  }

  get lineLengths() {
    return this.#lineLengths && [...this.#lineLengths];
  }

  /**
   * The last entry at or before a place. Lines and columns count from 0.
   * @type {(line: number, column: number) => Partial<Entry>}
   */
  findEntry(line, column) {
    this.#entries ??= [...entriesOf(this.#payload, 0, 0)].sort((one, other) =>
      compare(one, Number(other.generatedLine), Number(other.generatedColumn)),
    );
    let [low, high] = [0, this.#entries.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (compare(this.#entries[middle], line, column) <= 0) low = middle + 1;
      else high = middle;
    }
    return { ...this.#entries[low - 1] };
  }

  /**
   * Where a place came from. Lines and columns count from 1, as in a stack trace.
   * @type {(lineNumber: number, columnNumber: number) => object}
   */
  findOrigin(lineNumber, columnNumber) {
    const entry = /** @type {Entry} */ (this.findEntry(lineNumber - 1, columnNumber - 1));
    if (entry.originalSource === undefined) return {};
    return {
      name: entry.name,
      fileName: entry.originalSource,
      lineNumber: entry.originalLine + lineNumber - entry.generatedLine,
      columnNumber: entry.originalColumn + columnNumber - entry.generatedColumn,
    };
  }
}

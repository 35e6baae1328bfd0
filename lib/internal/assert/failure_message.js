// The message of a failed comparison, with a diff where one helps.

import { process } from '../process/object.js';
import { shouldColor } from '../util/color_support.js';
import { editsBetween, ONLY_ACTUAL, SHARED } from '../util/diff.js';
import { inspect } from '../util/inspect.js';

/** @typedef {Record<'green' | 'red' | 'blue' | 'gray' | 'plain', string>} Palette */
/** @typedef {{ actual: unknown, expected: unknown, operator: string, isFull: boolean }} Failure */

const COLORS = {
  green: '\x1b[32m',
  red: '\x1b[31m',
  blue: '\x1b[34m',
  gray: '\x1b[90m',
  plain: '\x1b[39m',
};
const NO_COLORS = { green: '', red: '', blue: '', gray: '', plain: '' };
const CONTEXT_LINES = 5;
const MOST_LINES = 50;
const LONGEST_INLINE_PAIR = 12;
const LONGEST_LOOSE_VALUE = 512;

/** @type {Record<string, string>} */
const HEADINGS = {
  deepStrictEqual: 'Expected values to be strictly deep-equal:',
  partialDeepStrictEqual: 'Expected values to be partially and strictly deep-equal:',
  strictEqual: 'Expected values to be strictly equal:',
  notDeepStrictEqual: 'Expected "actual" not to be strictly deep-equal to:',
  notStrictEqual: 'Expected "actual" to be strictly unequal to:',
};

const SHOW_ALL = {
  compact: false,
  customInspect: false,
  depth: 1000,
  maxArrayLength: Infinity,
  showHidden: false,
  showProxy: false,
  sorted: true,
  getters: true,
};

/** @param {unknown} value */
const show = (value) => inspect(value, SHOW_ALL);

/** @param {unknown} value */
const isObject = (value) => Object(value) === value;

/**
 * A copy without the stack, which differs between any two errors.
 * @param {any} error
 */
function withoutStack(error) {
  const copy = Object.assign(Object.create(Object.getPrototypeOf(error)), error);
  if (Object.hasOwn(error, 'cause')) {
    const { cause } = error;
    const value = cause instanceof Error && cause !== error ? withoutStack(cause) : cause;
    Object.defineProperty(copy, 'cause', { value });
  }
  return Object.defineProperty(copy, 'message', { value: error.message });
}

/** @type {(first: string, second: string) => boolean} */
const sameButForComma = (first, second) =>
  first === second || first === `${second},` || `${first},` === second;

/**
 * Shortens a run of shared lines to those next to a change.
 * @type {(run: string[], isLast: boolean, palette: Palette) => string[]}
 */
function abridge(run, isLast, { blue, plain }) {
  if (isLast) return run.slice(0, CONTEXT_LINES);
  if (run.length <= CONTEXT_LINES + 2) return run;
  return [...run.slice(0, CONTEXT_LINES), `${blue}...${plain}`, run[run.length - 1]];
}

/** @type {(actual: string[], expected: string[], failure: Failure, palette: Palette) => [string, boolean]} */
function lineDiff(actual, expected, failure, palette) {
  const { green, red, gray, plain } = palette;
  const extra = failure.operator === 'partialDeepStrictEqual' && gray ? `${gray} ` : `${green}+`;
  /** @type {string[][]} */
  const parts = [];
  /** @type {string[]} */
  let run = [];
  let hasSkipped = false;
  for (const [side, line] of editsBetween(
    actual,
    expected,
    isObject(failure.actual) ? sameButForComma : Object.is,
  )) {
    if (side === SHARED) {
      run.push(`${plain}  ${line}`);
      continue;
    }
    const kept = failure.isFull ? run : abridge(run, false, palette);
    hasSkipped ||= kept !== run;
    parts.push(kept, [`${side === ONLY_ACTUAL ? extra : `${red}-`}${plain} ${line}`]);
    run = [];
  }
  parts.push(failure.isFull ? run : abridge(run, true, palette));
  return [parts.flat().join('\n'), hasSkipped];
}

/** @type {(actual: string, expected: string, palette: Palette) => string} */
function characterDiff(actual, expected, { green, red, plain }) {
  return editsBetween(actual, expected)
    .map(
      ([side, character]) =>
        `${side === SHARED ? plain : side === ONLY_ACTUAL ? green : red}${character}${plain}`,
    )
    .join('');
}

/** @type {(actual: string, expected: string, palette: Palette) => string} */
function stackedDiff(actual, expected, { green, red, plain }) {
  const lines = `${green}+${plain} ${actual}\n${red}-${plain} ${expected}`;
  const width = process.stderr.isTTY ? process.stderr.columns : 80;
  if (actual.length + expected.length > width) return lines;
  const first = actual.split('').findIndex((character, index) => character !== expected[index]);
  return first < 3 ? lines : `${lines}\n${' '.repeat(first + 2)}^`;
}

/** @type {(lines: string[], failure: Failure, keep: number) => string} */
function truncated(lines, { isFull }, keep) {
  return (lines.length > MOST_LINES && !isFull ? [...lines.slice(0, keep), '...'] : lines).join(
    '\n',
  );
}

/** @type {(failure: Failure, custom?: string) => string} */
function inequality(failure, custom) {
  const { actual, expected, operator } = failure;
  const palette = shouldColor(process.stderr) ? COLORS : NO_COLORS;
  const { green, red, plain } = palette;
  const isIdentity =
    operator === 'strictEqual' &&
    isObject(actual) &&
    typeof actual === typeof expected &&
    isObject(expected);
  const heading =
    custom ??
    (isIdentity ? 'Expected "actual" to be reference-equal to "expected":' : HEADINGS[operator]);
  const legend = `${green}+ actual${plain} ${red}- expected${plain}`;
  const [shown, wanted] = [show(actual), show(expected)];
  const isOneLine = !shown.includes('\n') && !wanted.includes('\n');

  if (
    isOneLine &&
    (typeof actual !== 'object' || typeof expected !== 'object' || !actual || !expected)
  ) {
    const quotes = [actual, expected].filter((value) => typeof value === 'string').length * 2;
    const isShort = shown.length + wanted.length - quotes <= LONGEST_INLINE_PAIR;
    if (isShort && (actual !== 0 || expected !== 0))
      return `${heading}\n\n${shown} !== ${wanted}\n`;
    if (quotes === 4 && palette === COLORS) {
      return `${heading}\n${green}actual${plain} ${red}expected${plain}\n\n${characterDiff(shown, wanted, palette)}\n`;
    }
    return `${heading}\n${legend}\n\n${stackedDiff(shown, wanted, palette)}\n`;
  }
  if (shown === wanted) {
    const lines = shown.split('\n');
    const text = truncated(lines, failure, MOST_LINES);
    const skipped = text === shown ? '' : '... Skipped lines\n';
    return `${custom ?? 'Values have same structure but are not reference-equal:'}\n\n${skipped}${text}\n`;
  }
  const [text, hasSkipped] = lineDiff(shown.split('\n'), wanted.split('\n'), failure, palette);
  return `${heading}\n${legend}${hasSkipped ? '\n... Skipped lines' : ''}\n\n${text}\n`;
}

/** @param {Failure} failure */
function unwantedEquality(failure) {
  const { actual, operator } = failure;
  const isIdentity = operator === 'notStrictEqual' && isObject(actual);
  const heading = isIdentity
    ? 'Expected "actual" not to be reference-equal to "expected":'
    : HEADINGS[operator];
  const lines = show(actual).split('\n');
  if (lines.length === 1) return `${heading}${lines[0].length > 5 ? '\n\n' : ' '}${lines[0]}`;
  return `${heading}\n\n${truncated(lines, failure, 46)}\n`;
}

/** @param {Failure} failure */
function looseFailure({ actual, expected, operator, isFull }) {
  /** @type {(text: string, longest: number) => string} */
  const cut = (text, longest) =>
    text.length > longest && !isFull ? `${text.slice(0, longest - 3)}...` : text;
  if (operator === 'notDeepEqual' && show(actual) === show(expected)) {
    return `Expected "actual" not to be loosely deep-equal to:\n\n${cut(show(actual), 2 * LONGEST_LOOSE_VALUE)}`;
  }
  const [shown, wanted] = [actual, expected].map((value) => cut(show(value), LONGEST_LOOSE_VALUE));
  if (operator !== 'deepEqual' && operator !== 'notDeepEqual')
    return `${shown} ${operator} ${wanted}`;
  const not = operator === 'deepEqual' ? '' : 'not ';
  return `Expected values ${not}to be loosely deep-equal:\n\n${shown}\n\nshould ${not}loosely deep-equal\n\n${wanted}`;
}

/** @type {(failure: Failure, custom?: string) => string} */
export function failureMessage(failure, custom) {
  const { actual, expected, operator } = failure;
  const hasDiff = ['strictEqual', 'deepStrictEqual', 'partialDeepStrictEqual'].includes(operator);
  if (custom !== undefined && !hasDiff) return custom;
  const shown =
    actual instanceof Error && expected instanceof Error
      ? { ...failure, actual: withoutStack(actual), expected: withoutStack(expected) }
      : failure;
  if (hasDiff) return inequality(shown, custom || undefined);
  return Object.hasOwn(HEADINGS, operator) ? unwantedEquality(shown) : looseFailure(shown);
}

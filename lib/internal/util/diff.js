// The shortest edit between two sequences, by Myers' "An O(ND) Difference Algorithm" (1986).

import { validateString, validateStringArray } from '../validators.js';

export const ONLY_ACTUAL = 1;
export const ONLY_EXPECTED = -1;
export const SHARED = 0;

/** @typedef {[side: number, item: string]} Edit */
/** @typedef {ArrayLike<string>} Sequence */

/** Memory grows with the square of the distance. Past this one, the rest counts as replaced. */
const LONGEST_DISTANCE = 4000;

/**
 * Whether the best path to a diagonal comes from the one above it, by taking an expected item.
 * @type {(before: Int32Array, slot: number) => boolean}
 */
const takesExpected = (before, slot) =>
  slot === 0 || (slot < before.length && before[slot - 1] < before[slot]);

/**
 * For each distance, how far into `actual` each of its diagonals reaches, and where the search ended.
 * @type {(actual: Sequence, expected: Sequence, same: (a: string, b: string) => boolean) => [Int32Array[], number]}
 */
function search(actual, expected, same) {
  /** @type {Int32Array[]} */
  const rounds = [];
  for (let distance = 0; ; distance++) {
    const before = rounds.at(-1) ?? new Int32Array(1);
    const reach = new Int32Array(distance + 1);
    rounds.push(reach);
    for (let slot = 0; slot <= distance; slot++) {
      let x = takesExpected(before, slot) ? before[slot] : before[slot - 1] + 1;
      let y = x - (2 * slot - distance);
      for (; x < actual.length && y < expected.length && same(actual[x], expected[y]); y++) x++;
      reach[slot] = x;
      const isDone = x >= actual.length && y >= expected.length;
      const givesUp = distance >= LONGEST_DISTANCE && x <= actual.length && y <= expected.length;
      if (isDone || givesUp) return [rounds, slot];
    }
  }
}

/**
 * @param {Sequence} actual
 * @param {Sequence} expected
 * @param {(actual: string, expected: string) => boolean} [same]
 * @returns {Edit[]}
 */
export function editsBetween(actual, expected, same = Object.is) {
  let [rounds, slot] = search(actual, expected, same);
  /** @type {Edit[]} */
  const edits = [];
  let x = rounds[rounds.length - 1][slot];
  let y = x - (2 * slot - (rounds.length - 1));
  for (let index = expected.length; index > y; ) edits.push([ONLY_EXPECTED, expected[--index]]);
  for (let index = actual.length; index > x; ) edits.push([ONLY_ACTUAL, actual[--index]]);

  /** @param {number} start */
  const shareDownTo = (start) => {
    for (; x > start; x--, y--) {
      const [item, other] = [actual[x - 1], expected[y - 1]];
      edits.push([SHARED, item.length >= other.length ? item : other]);
    }
  };
  for (const before of rounds.slice(0, -1).reverse()) {
    if (takesExpected(before, slot)) {
      shareDownTo(before[slot]);
      edits.push([ONLY_EXPECTED, expected[--y]]);
    } else {
      shareDownTo(before[--slot] + 1);
      edits.push([ONLY_ACTUAL, actual[--x]]);
    }
  }
  shareDownTo(0);
  return edits.reverse();
}

/** @type {(actual: string | string[], expected: string | string[]) => Edit[]} */
export function diff(actual, expected) {
  if (actual === expected) return [];
  for (const [name, value] of Object.entries({ actual, expected })) {
    if (Array.isArray(value)) validateStringArray(value, name);
    else validateString(value, name);
  }
  return editsBetween(actual, expected);
}

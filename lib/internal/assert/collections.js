// Deep comparison of what collections hold.

import defer * as buffers from '../buffer/globals.js';

/** @typedef {import('./deep_equal.js').Comparison} Comparison */

/** @param {string} key */
export const isIndex = (key) => `${Number(key) >>> 0}` === key;

/**
 * Whether the items of `expected` occur in `actual` in the same order. Holes do not count.
 * @type {(comparison: Comparison, actual: unknown[], expected: unknown[]) => boolean}
 */
export function isSubsequence(comparison, actual, expected) {
  if (actual.length < expected.length) return false;
  /** @param {unknown[]} array */
  const itemsOf = (array) =>
    Object.keys(array)
      .filter(isIndex)
      .map((key) => array[Number(key)]);
  const wanted = itemsOf(expected);
  let found = 0;
  for (const item of itemsOf(actual)) {
    if (found < wanted.length && comparison.equal(item, wanted[found])) found++;
  }
  return found === wanted.length;
}

/** @param {ArrayBufferView | ArrayBufferLike} source */
function bytesOf(source) {
  if (source.byteLength === 0) return new Uint8Array(0);
  if (!ArrayBuffer.isView(source)) return new Uint8Array(source);
  return new Uint8Array(source.buffer, source.byteOffset, source.byteLength);
}

/** @type {(comparison: Comparison, actual: any, expected: any) => boolean} */
export function sameBytes(comparison, actual, expected) {
  const bytes = bytesOf(actual);
  const wanted = bytesOf(expected);
  if (!comparison.isPartial) {
    return bytes.length === wanted.length && buffers.Buffer.compare(bytes, wanted) === 0;
  }
  const [items, wantedItems] = 'length' in actual ? [actual, expected] : [bytes, wanted];
  let found = 0;
  for (const item of items) if (Object.is(item, wantedItems[found])) found++;
  return found === wantedItems.length;
}

/**
 * Pairs each of `wanted` with an item of its own. In a partial comparison one item can suit
 * several, so an earlier pair gives way when that helps.
 * @template T
 * @param {T[]} items
 * @param {T[]} wanted
 * @param {(item: T, wanted: T) => boolean} suits
 * @param {boolean} mayRepair
 */
function pairUp(items, wanted, suits, mayRepair) {
  /** @type {Map<number, T>} By the position of an item, what it is paired with. */
  const partners = new Map();
  const free = new Set(items.keys());

  /** @type {(each: T, tried: Set<number> | undefined) => boolean} */
  function place(each, tried) {
    for (const position of free) {
      if (!suits(items[position], each)) continue;
      free.delete(position);
      partners.set(position, each);
      return true;
    }
    if (tried === undefined) return false;
    for (const [position, partner] of partners) {
      if (tried.has(position) || !suits(items[position], each)) continue;
      if (!place(partner, tried.add(position))) continue;
      partners.set(position, each);
      return true;
    }
    return false;
  }
  return wanted.every((each) => place(each, mayRepair ? new Set() : undefined));
}

/**
 * Compares two maps or two sets, in any order.
 * @type {(comparison: Comparison, actual: any, expected: any, isMap: boolean) => boolean}
 */
export function sameEntries(comparison, actual, expected, isMap) {
  const { isLoose, isPartial } = comparison;
  if (isPartial ? actual.size < expected.size : actual.size !== expected.size) return false;

  /** @type {unknown[]} The keys that need a search, as only a similar one can match. */
  const wanted = [];
  for (const key of expected.keys()) {
    const isObject = typeof key === 'object' && key !== null;
    if (
      !isObject &&
      actual.has(key) &&
      (!isMap || comparison.equal(actual.get(key), expected.get(key)))
    ) {
      continue;
    }
    if (!isObject && !isLoose) return false;
    wanted.push(key);
  }
  if (wanted.length === 0) return true;

  const unsettled = new Set(wanted);
  const keys = [...actual.keys()].filter((key) => unsettled.has(key) || !expected.has(key));
  /** @type {(key: unknown, other: unknown) => boolean} */
  const suits = (key, other) =>
    comparison.equal(key, other) &&
    (!isMap || comparison.equal(actual.get(key), expected.get(other)));
  return pairUp(keys, wanted, suits, isPartial || isLoose);
}

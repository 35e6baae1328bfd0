// Headers as a flat list, which is what requests and responses hold until a `Headers` is asked for.

import { readFields } from '../http/field_block.js';

/** @typedef {string[]} HeaderList For each header: its name in lower case, as given, and its value. */

export const STRIDE = 3;

/** @type {(list: HeaderList, key: string, value: string) => void} */
const pushField = (list, key, value) => void list.push(key, key, value);

/**
 * @param {string} block Headers as the parser gave them.
 * @returns {HeaderList}
 */
export function listFromBlock(block) {
  return readFields(block, [], pushField);
}

/** @param {string} key */
const separatorFor = (key) => (key === 'cookie' ? '; ' : ', ');

/**
 * @param {HeaderList} list
 * @param {string} key
 */
function lastIndexOf(list, key) {
  let index = list.length - STRIDE;
  while (index >= 0 && list[index] !== key) index -= STRIDE;
  return index;
}

/** @type {(list: HeaderList, key: string) => boolean} */
export function hasHeader(list, key) {
  return lastIndexOf(list, key) >= 0;
}

/** @type {(list: HeaderList, key: string) => string | null} */
export function getHeader(list, key) {
  let value = null;
  for (let index = 0; index < list.length; index += STRIDE) {
    if (list[index] !== key) continue;
    value = value === null ? list[index + 2] : value + separatorFor(key) + list[index + 2];
  }
  return value;
}

/** @type {(list: HeaderList, key: string, name: string, value: string) => void} */
export function appendHeader(list, key, name, value) {
  const index = key === 'set-cookie' ? -1 : lastIndexOf(list, key);
  if (index < 0) list.push(key, name, value);
  else list[index + 2] += separatorFor(key) + value;
}

/** @type {(list: HeaderList, key: string) => void} */
export function deleteHeader(list, key) {
  let kept = 0;
  for (let index = 0; index < list.length; index += STRIDE) {
    if (list[index] === key) continue;
    for (let part = 0; part < STRIDE; part++) list[kept++] = list[index + part];
  }
  if (kept < list.length) list.length = kept;
}

/**
 * What iteration shows: sorted by name, with repeated headers joined, but for Set-Cookie.
 * @param {HeaderList} list
 */
export function sortedPairs(list) {
  /** @type {[string, string][]} */
  const all = [];
  for (let index = 0; index < list.length; index += STRIDE)
    all.push([list[index], list[index + 2]]);
  all.sort((a, b) => (a[0] < b[0] ? -1 : Number(a[0] > b[0])));

  /** @type {[string, string][]} */
  const pairs = [];
  for (const pair of all) {
    const last = pairs.at(-1);
    if (last?.[0] === pair[0] && pair[0] !== 'set-cookie')
      last[1] += separatorFor(pair[0]) + pair[1];
    else pairs.push(pair);
  }
  return pairs;
}

// The parser hands over all the headers of a message as one string, which is taken apart only if
// the program asks. src/bindings/http/field_block.h describes it.

import * as native from 'native:http';
import { intern } from './syntax.js';

const COMMON_NAMES = native.commonHeaderNames();
const HOST = commonNumber('host');

let lastHost = '';

/**
 * A server sees the same host over and over, and V8 handles an interned string faster than a slice.
 * @type {(block: string, number: number, start: number, end: number) => string}
 */
function valueAt(block, number, start, end) {
  const value = block.slice(start, end);
  if (number !== HOST) return value;
  if (value !== lastHost) lastHost = intern(value);
  return lastHost;
}

/**
 * Calls `visit` for each field.
 * @template Target
 * @param {string} block
 * @param {Target} target
 * @param {(target: Target, key: string, value: string) => void} visit `key` is in lower case.
 * @returns {Target}
 */
export function readFields(block, target, visit) {
  for (let start = 0; start < block.length; ) {
    const number = block.charCodeAt(start++);
    const key =
      number === 0
        ? block.slice(start, block.indexOf(':', start)).toLowerCase()
        : COMMON_NAMES[number - 1];
    start += key.length + 1;
    const end = block.indexOf('\n', start);
    visit(target, key, valueAt(block, number, start, end));
    start = end + 1;
  }
  return target;
}

/**
 * Names as they were sent and their values, in turn.
 * @param {string} block
 */
export function rawFields(block) {
  const list = [];
  for (let start = 0; start < block.length; ) {
    const colon = block.indexOf(':', start + 1);
    const end = block.indexOf('\n', colon);
    list.push(block.slice(start + 1, colon), block.slice(colon + 1, end));
    start = end + 1;
  }
  return list;
}

/**
 * The value of the first field with a name, without taking the others apart.
 * @param {string} block
 * @param {number} number From `commonNumber`.
 */
export function findField(block, number) {
  for (let start = 0; start < block.length; ) {
    const end = block.indexOf('\n', start + 1);
    if (block.charCodeAt(start) === number) {
      return valueAt(block, number, start + COMMON_NAMES[number - 1].length + 2, end);
    }
    start = end + 1;
  }
  return undefined;
}

/** @param {string} key One of the common names. */
export function commonNumber(key) {
  return COMMON_NAMES.indexOf(key) + 1;
}

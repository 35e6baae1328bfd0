// application/x-www-form-urlencoded. A list holds names and values in turn.

import * as native from 'native:url';
import { UTF8 } from '../encodings.js';

const AMPERSAND = 0x26;
const EQUALS = 0x3d;
const PERCENT = 0x25;
const PLUS = 0x2b;

const NEEDS_ENCODING = /[^\w*.-]/;

/** @param {string} text */
function decode(text) {
  const spaced = text.includes('+') ? text.replaceAll('+', ' ') : text;
  return spaced.includes('%') ? native.percentDecode(spaced, UTF8) : spaced;
}

/**
 * Parses a part of `query`, as a slice of it would be slower to read.
 * @type {(query: string, from: number, to: number) => string[]}
 */
export function parseForm(query, from, to) {
  /** @type {string[]} */
  const list = [];
  for (let start = from, end = from; start < to; start = ++end) {
    let equals = -1;
    let isEncoded = false;
    for (; end < to; end++) {
      const code = query.charCodeAt(end);
      if (code > EQUALS) continue;
      if (code === AMPERSAND) break;
      if (code === EQUALS && equals < 0) equals = end;
      else if (code === PERCENT || code === PLUS) isEncoded = true;
    }
    if (end === start) continue;
    const name = query.slice(start, equals < 0 ? end : equals);
    const value = equals < 0 ? '' : query.slice(equals + 1, end);
    if (isEncoded) list.push(decode(name), decode(value));
    else list.push(name, value);
  }
  return list;
}

/** @param {string} text */
const encode = (text) => (NEEDS_ENCODING.test(text) ? native.formEncode(text) : text);

/** @param {string[]} list */
export function serializeForm(list) {
  let query = '';
  for (let index = 0; index < list.length; index += 2) {
    query += `${index > 0 ? '&' : ''}${encode(list[index])}=${encode(list[index + 1])}`;
  }
  return query;
}

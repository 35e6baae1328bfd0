// Brace expansion, as shells do it: "a{b,c}" and "{1..3}".

import { codedError } from '../errors.js';

const MOST_ALTERNATIVES = 100_000;
const RANGE = /^(?:(-?\d+)\.\.(-?\d+)|([a-zA-Z])\.\.([a-zA-Z]))(?:\.\.(-?\d+))?$/;

/** @param {number} count */
function checkCount(count) {
  if (count <= MOST_ALTERNATIVES) return;
  const message = `The pattern's braces expand to more than ${MOST_ALTERNATIVES} alternatives`;
  throw codedError(RangeError, 'ERR_OUT_OF_RANGE', message);
}

/**
 * Splits the group that opens at `start`.
 * @param {string} text
 * @param {number} start
 * @param {string} marks What opens, separates and closes, such as "{,}".
 * @returns {{ parts: string[], end: number } | undefined} Undefined if it never closes.
 */
export function splitGroup(text, start, [open, separator, close]) {
  const parts = [];
  let depth = 0;
  let partStart = start + 1;
  for (let index = start; index < text.length; index++) {
    const mark = text[index];
    if (mark === open) depth++;
    if (depth === 1 && (mark === separator || mark === close)) {
      parts.push(text.slice(partStart, index));
      partStart = index + 1;
    }
    if (mark === close && --depth === 0) return { parts, end: index + 1 };
  }
  return undefined;
}

/** @param {string} text */
function expandRange(text) {
  const match = RANGE.exec(text);
  if (match === null) return undefined;
  const [, from, to, fromLetter, toLetter, stride] = match;
  const first = fromLetter?.charCodeAt(0) ?? Number(from);
  const last = toLetter?.charCodeAt(0) ?? Number(to);
  const step = (Math.abs(Number(stride)) || 1) * (first <= last ? 1 : -1);
  const length = Math.floor((last - first) / step) + 1;
  checkCount(length);

  const width = /(^|\.)-?0\d/.test(text) && from ? Math.max(from.length, to.length) : 0;
  return Array.from({ length }, (_, index) => {
    const value = first + index * step;
    if (fromLetter) return String.fromCharCode(value);
    return value < 0 ? `-${`${-value}`.padStart(width - 1, '0')}` : `${value}`.padStart(width, '0');
  });
}

/**
 * @param {string} text
 * @returns {string[]}
 */
export function expandBraces(text) {
  for (let start = text.indexOf('{'); start !== -1; start = text.indexOf('{', start + 1)) {
    const group = text[start - 1] === '$' ? undefined : splitGroup(text, start, '{,}');
    if (group === undefined) continue;
    const middles =
      group.parts.length > 1 ? group.parts.flatMap(expandBraces) : expandRange(group.parts[0]);
    if (middles === undefined) continue;
    const endings = expandBraces(text.slice(group.end));
    checkCount(middles.length * endings.length);
    return middles.flatMap((middle) =>
      endings.map((ending) => text.slice(0, start) + middle + ending),
    );
  }
  return [text];
}

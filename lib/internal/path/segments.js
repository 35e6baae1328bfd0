// What POSIX and Windows paths have in common: the segments that follow the root.

import { validateObject } from '../validators.js';

/** @typedef {{ root: string, dir: string, base: string, ext: string, name: string }} ParsedPath */
/** @typedef {(code: number) => boolean} SeparatorTest */

const DOT = 46;

/**
 * Drops empty and "." segments and applies "..". The result neither starts nor ends in a separator.
 * @param {string} path Holds no separator but `separator`.
 * @param {string} separator
 * @param {boolean} isRooted Whether a ".." at the start has nowhere to go.
 */
export function collapse(path, separator, isRooted) {
  /** The start and end of each run of neighbouring segments that is kept. */
  const runs = /** @type {number[]} */ ([]);
  let ascents = 0;
  for (let start = 0, end = 0; start < path.length; start = end + 1) {
    end = path.indexOf(separator, start);
    if (end < 0) end = path.length;
    const length = end - start;
    const isDotted = length <= 2 && path.charCodeAt(start) === DOT;
    if (length === 0 || (isDotted && length === 1)) continue;

    const last = runs.length - 1;
    if (!isDotted || path.charCodeAt(start + 1) !== DOT) {
      if (last > 0 && runs[last] === start - 1) runs[last] = end;
      else runs.push(start, end);
    } else if (last < 0) {
      ascents++;
    } else {
      let cut = runs[last] - 1;
      while (cut > runs[last - 1] && path[cut] !== separator) cut--;
      if (cut > runs[last - 1]) {
        runs[last] = cut;
      } else {
        runs.pop();
        runs.pop();
      }
    }
  }

  let result = isRooted || ascents === 0 ? '' : `..${`${separator}..`.repeat(ascents - 1)}`;
  for (let index = 0; index < runs.length; index += 2) {
    const run = path.slice(runs[index], runs[index + 1]);
    result = result === '' ? run : result + separator + run;
  }
  return result;
}

/**
 * Where the last segment ends, not counting separators after it.
 * @type {(path: string, rootEnd: number, isSeparator: SeparatorTest) => number}
 */
export function baseEnd(path, rootEnd, isSeparator) {
  let end = path.length;
  while (end > rootEnd && isSeparator(path.charCodeAt(end - 1))) end--;
  return end;
}

/** @type {(path: string, rootEnd: number, end: number, isSeparator: SeparatorTest) => number} */
export function baseStart(path, rootEnd, end, isSeparator) {
  let start = end;
  while (start > rootEnd && !isSeparator(path.charCodeAt(start - 1))) start--;
  return start;
}

/**
 * The extension of the segment that ends at `end`.
 * @type {(path: string, rootEnd: number, end: number, isSeparator: SeparatorTest) => string}
 */
export function extension(path, rootEnd, end, isSeparator) {
  for (let index = end - 1; index > rootEnd; index--) {
    const code = path.charCodeAt(index);
    if (isSeparator(code)) break;
    if (code !== DOT) continue;
    const before = path.charCodeAt(index - 1);
    const startsEarlier = index - 1 > rootEnd && !isSeparator(path.charCodeAt(index - 2));
    const isParent = before === DOT && index === end - 1 && !startsEarlier;
    return isSeparator(before) || isParent ? '' : path.slice(index, end);
  }
  return '';
}

/** @type {(path: string, rootEnd: number, suffix: string | undefined, isSeparator: SeparatorTest) => string} */
export function baseName(path, rootEnd, suffix, isSeparator) {
  if (suffix === path) return '';
  const end = baseEnd(path, rootEnd, isSeparator);
  const start = baseStart(path, rootEnd, end, isSeparator);
  const hasSuffix = suffix && suffix.length < end - start && path.endsWith(suffix, end);
  return path.slice(start, hasSuffix ? end - suffix.length : end);
}

/** @type {(path: string, rootEnd: number, isSeparator: SeparatorTest) => ParsedPath} */
export function parseAfterRoot(path, rootEnd, isSeparator) {
  const end = baseEnd(path, rootEnd, isSeparator);
  const start = baseStart(path, rootEnd, end, isSeparator);
  const root = path.slice(0, rootEnd);
  const ext = extension(path, start, end, isSeparator);
  return {
    root,
    dir: start > rootEnd ? path.slice(0, start - 1) : root,
    base: path.slice(start, end),
    ext,
    name: path.slice(start, end - ext.length),
  };
}

/** @type {(parts: Partial<ParsedPath>, separator: string) => string} */
export function formatParts(parts, separator) {
  validateObject(parts, 'pathObject');
  const { ext, root } = parts;
  const dir = parts.dir || root;
  const base = parts.base || `${parts.name || ''}${ext && ext[0] !== '.' ? '.' : ''}${ext || ''}`;
  if (!dir) return base;
  return dir === root ? `${dir}${base}` : `${dir}${separator}${base}`;
}

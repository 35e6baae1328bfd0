import defer * as glob from '../fs/glob_pattern.js';
import { process } from '../process/object.js';
import { validateString } from '../validators.js';
import {
  baseEnd,
  baseName,
  baseStart,
  collapse,
  extension,
  formatParts,
  parseAfterRoot,
} from './segments.js';

const SLASH = 47;

/** Finds an empty, "." or ".." segment. Most paths have none, and are then normal as they are. */
const IRREGULAR = /\/(?:\/|\.\.?(?:\/|$))|^\.\.?(?:\/|$)/;

/** @param {number} code */
const isSlash = (code) => code === SLASH;

/** @param {string} path */
const isRooted = (path) => path.length > 0 && path.charCodeAt(0) === SLASH;

/** @param {string} path Not empty. */
const endsInSlash = (path) => path.charCodeAt(path.length - 1) === SLASH;

/** @param {string} path */
export function isAbsolute(path) {
  validateString(path, 'path');
  return isRooted(path);
}

/** @param {string} path */
export function normalize(path) {
  validateString(path, 'path');
  if (path === '') return '.';
  if (!IRREGULAR.test(path)) return path;

  const rest = collapse(path, '/', isRooted(path));
  const ending = endsInSlash(path) ? '/' : '';
  if (rest === '') return isRooted(path) ? '/' : `.${ending}`;
  return isRooted(path) ? `/${rest}${ending}` : rest + ending;
}

/** @param {string[]} paths */
export function join(...paths) {
  let joined = '';
  for (let index = 0; index < paths.length; index++) {
    const path = paths[index];
    validateString(path, 'path');
    if (path !== '') joined = joined === '' ? path : `${joined}/${path}`;
  }
  return normalize(joined);
}

/** @param {string[]} paths */
export function resolve(...paths) {
  let joined = '';
  let isComplete = false;
  for (let index = paths.length - 1; index >= 0 && !isComplete; index--) {
    const path = paths[index];
    if (typeof path !== 'string') validateString(path, `paths[${index}]`);
    if (path === '') continue;
    joined = joined === '' ? path : `${path}/${joined}`;
    isComplete = isRooted(path);
  }
  if (!isComplete) {
    const directory = process.cwd();
    joined = joined === '' ? directory : `${directory}/${joined}`;
  }
  const normal = normalize(joined);
  return normal.length > 1 && endsInSlash(normal) ? normal.slice(0, -1) : normal;
}

/** @type {(from: string, to: string) => string} */
export function relative(from, to) {
  validateString(from, 'from');
  validateString(to, 'to');
  const source = resolve(from);
  const target = resolve(to);
  if (source === target) return '';
  if (source === '/') return target.slice(1);

  const shorter = Math.min(source.length, target.length);
  let sharedEnd = 0;
  let index = 0;
  for (; index < shorter && source.charCodeAt(index) === target.charCodeAt(index); index++) {
    if (source.charCodeAt(index) === SLASH) sharedEnd = index;
  }
  const longer = source.length > shorter ? source : target;
  if (index === shorter && longer.charCodeAt(index) === SLASH) sharedEnd = index;

  let ascent = '';
  for (index = sharedEnd; index < source.length; index++) {
    if (source.charCodeAt(index) === SLASH) ascent = ascent === '' ? '..' : `${ascent}/..`;
  }
  if (sharedEnd + 1 >= target.length) return ascent;
  return ascent === '' ? target.slice(sharedEnd + 1) : ascent + target.slice(sharedEnd);
}

/** @param {string} path */
export function dirname(path) {
  validateString(path, 'path');
  const start = baseStart(path, 1, baseEnd(path, 1, isSlash), isSlash);
  if (start <= 1) return isRooted(path) ? '/' : '.';
  return start === 2 && isRooted(path) ? '//' : path.slice(0, start - 1);
}

/** @type {(path: string, suffix?: string) => string} */
export function basename(path, suffix) {
  if (suffix !== undefined) validateString(suffix, 'suffix');
  validateString(path, 'path');
  return baseName(path, 0, suffix, isSlash);
}

/** @param {string} path */
export function extname(path) {
  validateString(path, 'path');
  return extension(path, 0, baseEnd(path, 0, isSlash), isSlash);
}

/** @param {string} path */
export function parse(path) {
  validateString(path, 'path');
  return parseAfterRoot(path, isRooted(path) ? 1 : 0, isSlash);
}

/** @param {Partial<import('./segments.js').ParsedPath>} parts */
export function format(parts) {
  return formatParts(parts, '/');
}

/** @param {string} path */
export function toNamespacedPath(path) {
  return path;
}

/** @type {(path: string, pattern: string) => boolean} */
export function matchesGlob(path, pattern) {
  validateString(path, 'path');
  validateString(pattern, 'pattern');
  return glob.matchesGlob(path, pattern, false);
}

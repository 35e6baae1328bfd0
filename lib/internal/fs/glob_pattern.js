// Glob patterns. A pattern becomes a chain of steps, one for each part of a path.
// A backslash separates parts as a slash does; "[*]" stands for a star.

import { invalidArgValue } from '../errors.js';
import { validateString } from '../validators.js';
import { expandBraces, splitGroup } from './glob_braces.js';

/**
 * @typedef {object} Step
 * @property {string | RegExp | typeof ANY_DEPTH} test
 * @property {Step | undefined} next
 */

/** Stands for "**". */
export const ANY_DEPTH = Symbol('**');

const LONGEST_PATTERN = 65_536;
const MOST_CACHED = 250;

/** @type {Record<string, string>} */
const NAMED_CLASSES = {
  alnum: '\\p{L}\\p{Nl}\\p{Nd}',
  alpha: '\\p{L}\\p{Nl}',
  ascii: '\\x00-\\x7f',
  blank: '\\p{Zs}\\t',
  cntrl: '\\p{Cc}',
  digit: '\\p{Nd}',
  graph: '\\p{L}\\p{M}\\p{N}\\p{P}\\p{S}',
  lower: '\\p{Ll}',
  print: '\\P{C}',
  punct: '\\p{P}',
  space: '\\s',
  upper: '\\p{Lu}',
  word: '\\p{L}\\p{Nl}\\p{Nd}\\p{Pc}',
  xdigit: 'A-Fa-f0-9',
};

const CLASS = /\[([!^]?)(\]?(?:\[:[a-z]+:\]|[^\]])*)\]/uy;
const CLASS_ITEM = /\[:([a-z]+):\]|(.)-(.)|./gsu;

/** @param {string} character */
const literal = (character) => `\\u{${character.codePointAt(0)?.toString(16)}}`;

/** @param {string} items What stands between the brackets. */
function classSource(items) {
  return items.replace(CLASS_ITEM, (item, name, low, high) => {
    if (name) return Object.hasOwn(NAMED_CLASSES, name) ? NAMED_CLASSES[name] : '';
    if (!low) return literal(item);
    return low.codePointAt(0) <= high.codePointAt(0) ? `${literal(low)}-${literal(high)}` : '';
  });
}

/**
 * The source of a regular expression for one part of a pattern.
 * @param {string} text
 * @param {boolean} isAtStart A wildcard does not match the dot that starts a name.
 * @param {string} after The source for what follows `text` in the part.
 * @returns {string}
 */
function partSource(text, isAtStart, after) {
  let source = '';
  for (let index = 0; index < text.length; ) {
    const mark = String.fromCodePoint(text.codePointAt(index) ?? 0);
    const noDot = isAtStart && index === 0 ? '(?!\\.)' : '';
    const group =
      '?*+@!'.includes(mark) && text[index + 1] === '(' && splitGroup(text, index + 1, '(|)');
    if (group) {
      const rest = partSource(text.slice(group.end), false, after);
      const choice = group.parts
        .map((part) => partSource(part, noDot !== '', rest + after))
        .join('|');
      if (mark === '!') return `${source}${noDot}(?!(?:${choice})${rest}${after}$).*${rest}`;
      return `${source}(?:${choice})${mark === '@' ? '' : mark}${rest}`;
    }

    CLASS.lastIndex = index;
    const [bracketed, negation, items] = CLASS.exec(text) ?? [];
    if (bracketed && items) {
      source += `${items === '.' && !negation ? '' : noDot}[${negation && '^'}${classSource(items)}]`;
      index += bracketed.length;
      continue;
    }
    if (mark === '?') source += `${noDot}.`;
    else if (mark !== '*') source += literal(mark);
    else if (!source.endsWith('.*')) source += `${noDot}.*`;
    index += mark.length;
  }
  return source;
}

/** @param {string} part */
function testFor(part) {
  if (part === '**') return ANY_DEPTH;
  if (!/[*?[(]/.test(part)) return part;
  // No wildcard matches an empty name, "." or "..".
  return new RegExp(`^(?!\\.{0,2}$)${partSource(part, true, '')}$`, 'su');
}

/**
 * An empty first part stands for the root, and an empty last one for a closing slash.
 * @param {string} path
 */
function split(path) {
  /** @type {string[]} */
  const parts = [];
  const given = path.split(/\/+/);
  for (const [index, part] of given.entries()) {
    const previous = parts.at(-1);
    if (part === '..' && previous && !['.', '..', '**'].includes(previous)) parts.pop();
    else if (part !== '.' || index === 0 || index === given.length - 1) parts.push(part);
  }
  return parts.length === 0 ? ['.'] : parts;
}

/**
 * @param {string} pattern
 * @returns {Step[]} The first step of each alternative.
 */
export function compile(pattern) {
  if (pattern.length > LONGEST_PATTERN) throw invalidArgValue('pattern', pattern, 'is too long');
  return [...new Set(expandBraces(pattern.replaceAll('\\', '/')))].map((alternative) => {
    /** @type {Step | undefined} */
    let next;
    for (const part of split(alternative).reverse()) next = { test: testFor(part), next };
    return /** @type {Step} */ (next);
  });
}

/** @type {(step: Step, name: string) => boolean} */
export function accepts({ test }, name) {
  if (test === ANY_DEPTH) return !name.startsWith('.');
  return typeof test === 'string' ? test === name : test.test(name);
}

/**
 * Adds the steps that follow a "**", which may stand for no part at all.
 * @param {Set<Step | undefined>} steps Undefined is the end of a pattern.
 */
export function skipAnyDepth(steps) {
  for (const step of steps) if (step?.test === ANY_DEPTH && step.next) steps.add(step.next);
  return steps;
}

/**
 * @param {Step[]} alternatives
 * @param {string} path
 */
export function matches(alternatives, path) {
  /** @type {Set<Step | undefined>} */
  let steps = new Set(alternatives);
  for (const [index, name] of split(path).entries()) {
    if (name === '' && index > 0 && steps.has(undefined)) return true;
    const following = new Set();
    for (const step of skipAnyDepth(steps)) {
      if (step === undefined || !accepts(step, name)) continue;
      if (step.test === ANY_DEPTH) following.add(step);
      if (step.test !== ANY_DEPTH || step.next === undefined) following.add(step.next);
    }
    steps = following;
  }
  return steps.has(undefined);
}

/** @type {Map<string, Step[]>} */
const cache = new Map();

/** @type {(path: unknown, pattern: unknown, isWindows: boolean) => boolean} */
export function matchesGlob(path, pattern, isWindows) {
  validateString(path, 'path');
  validateString(pattern, 'pattern');
  let alternatives = cache.get(pattern);
  if (alternatives === undefined) {
    if (cache.size === MOST_CACHED) cache.clear();
    alternatives = compile(pattern);
    cache.set(pattern, alternatives);
  }
  return matches(alternatives, isWindows ? path.replaceAll('\\', '/') : path);
}

// printf-like formatting, as in `util.format` and `console.log`.

import * as native from 'native:types';
import { isBuiltInPrototype } from './naming.js';
import { bigIntText, numberText } from './primitives.js';
import { defaultOptions } from './printer.js';

/** @typedef {import('./printer.js').Options} Options */
/** @typedef {(value: unknown, options?: Options) => string} Inspect */

/**
 * Whether the program, rather than the language, says how the object turns into a string.
 * @param {any} object
 */
function hasOwnConversion(object) {
  let value = object;
  while (native.isProxy(value)) value = native.proxyDetails(value)[0];
  if (value === null) return false;
  const methods = ['toString', Symbol.toPrimitive].filter(
    (key) => typeof value[key] === 'function',
  );
  for (let owner = value; owner !== null; owner = Object.getPrototypeOf(owner)) {
    if (methods.some((key) => Object.hasOwn(owner, key))) {
      return owner === value || !isBuiltInPrototype(owner);
    }
  }
  return false;
}

/** @param {unknown} value */
function json(value) {
  try {
    return `${JSON.stringify(value)}`;
  } catch (error) {
    if (error instanceof TypeError && error.message.startsWith('Converting circular'))
      return '[Circular]';
    throw error;
  }
}

/** @type {(value: any, options: Options | undefined, convert: (value: any) => number) => string} */
function numeric(value, options, convert) {
  const isSeparated = options?.numericSeparator ?? defaultOptions.numericSeparator;
  if (typeof value === 'bigint' && convert !== Number.parseFloat)
    return bigIntText(value, isSeparated);
  return typeof value === 'symbol' ? 'NaN' : numberText(convert(value), isSeparated);
}

/**
 * What a placeholder stands for.
 * @type {(letter: string, value: any, options: Options | undefined, inspect: Inspect) => string}
 */
function substitute(letter, value, options, inspect) {
  switch (letter) {
    case 's':
      if (typeof value === 'string') return value;
      if (typeof value === 'number' || typeof value === 'bigint')
        return numeric(value, options, Number);
      if (typeof value !== 'object' || value === null || hasOwnConversion(value))
        return String(value);
      return inspect(value, { ...options, depth: 0, colors: false, compact: 3 });
    case 'd':
      return numeric(value, options, Number);
    case 'i':
      return numeric(value, options, Number.parseInt);
    case 'f':
      return numeric(value, options, Number.parseFloat);
    case 'j':
      return json(value);
    case 'O':
      return inspect(value, options);
    case 'o':
      return inspect(value, { ...options, showHidden: true, showProxy: true, depth: 4 });
    default:
      return '';
  }
}

/** @typedef {{ pieces: string[], letters: string[] }} Template The texts around the placeholders. */

const PLACEHOLDERS = 'sdifjoOc';
const REMEMBERED_TEMPLATES = 256;
const LONGEST_REMEMBERED = 256;

/** @type {Map<string, Template>} A program has few templates, and uses them again and again. */
const templates = new Map();

/** @param {string} source @returns {Template} */
function parseTemplate(source) {
  let index = source.indexOf('%');
  const known = index < 0 ? { pieces: [source], letters: [] } : templates.get(source);
  if (known !== undefined) return known;

  /** @type {Template} */
  const template = { pieces: [], letters: [] };
  let piece = '';
  let copied = 0;
  for (; index >= 0 && index < source.length - 1; index = source.indexOf('%', index + 2)) {
    const letter = source[index + 1];
    if (letter === '%') {
      piece += source.slice(copied, index + 1);
    } else if (PLACEHOLDERS.includes(letter)) {
      template.pieces.push(piece + source.slice(copied, index));
      template.letters.push(letter);
      piece = '';
    } else {
      continue;
    }
    copied = index + 2;
  }
  template.pieces.push(piece + source.slice(copied));
  if (templates.size === REMEMBERED_TEMPLATES) templates.clear();
  if (source.length <= LONGEST_REMEMBERED) templates.set(source, template);
  return template;
}

/** @type {(args: unknown[], options: Options | undefined, inspect: Inspect) => string} */
export function formatList(args, options, inspect) {
  if (args.length === 0) return '';
  const template = args[0];
  let next = 1;
  let text = '';
  if (typeof template === 'string') {
    if (args.length === 1) return template;
    const { pieces, letters } = parseTemplate(template);
    text = pieces[0];
    for (let index = 0; index < letters.length; index++) {
      const letter = letters[index];
      text +=
        next < args.length ? substitute(letter, args[next++], options, inspect) : `%${letter}`;
      text += pieces[index + 1];
    }
  } else {
    text = inspect(template, options);
  }
  for (; next < args.length; next++) {
    const value = args[next];
    text += ` ${typeof value === 'string' ? value : inspect(value, options)}`;
  }
  return text;
}

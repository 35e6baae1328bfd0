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
  const methods = ['toString', Symbol.toPrimitive].filter((key) => typeof value[key] === 'function');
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
    if (error instanceof TypeError && error.message.startsWith('Converting circular')) return '[Circular]';
    throw error;
  }
}

/** @type {(value: any, options: Options | undefined, convert: (value: any) => number) => string} */
function numeric(value, options, convert) {
  const isSeparated = options?.numericSeparator ?? defaultOptions.numericSeparator;
  if (typeof value === 'bigint' && convert !== Number.parseFloat) return bigIntText(value, isSeparated);
  return typeof value === 'symbol' ? 'NaN' : numberText(convert(value), isSeparated);
}

/**
 * What a placeholder stands for, or undefined if `letter` does not make one.
 * @type {(letter: string, value: any, options: Options | undefined, inspect: Inspect) => string | undefined}
 */
function substitute(letter, value, options, inspect) {
  switch (letter) {
    case 's':
      if (typeof value === 'string') return value;
      if (typeof value === 'number' || typeof value === 'bigint') return numeric(value, options, Number);
      if (typeof value !== 'object' || value === null || hasOwnConversion(value)) return String(value);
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
    case 'c':
      return '';
    default:
      return undefined;
  }
}

/** @type {(args: unknown[], options: Options | undefined, inspect: Inspect) => string} */
export function formatList(args, options, inspect) {
  if (args.length === 0) return '';
  const template = args[0];
  let next = 1;
  let text = '';
  if (typeof template === 'string') {
    if (args.length === 1) return template;
    let copied = 0;
    let index = template.indexOf('%');
    for (; index >= 0 && index < template.length - 1; index = template.indexOf('%', index + 2)) {
      const letter = template[index + 1];
      let piece = letter === '%' ? letter : undefined;
      if (piece === undefined && next < args.length) {
        piece = substitute(letter, args[next], options, inspect);
        if (piece !== undefined) next++;
      }
      if (piece === undefined) continue;
      text += template.slice(copied, index) + piece;
      copied = index + 2;
    }
    text += template.slice(copied);
  } else {
    text = inspect(template, options);
  }
  for (; next < args.length; next++) {
    const value = args[next];
    text += ` ${typeof value === 'string' ? value : inspect(value, options)}`;
  }
  return text;
}

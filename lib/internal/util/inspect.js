// Turns any value into text for people to read.

import { invalidArgType } from '../errors.js';
import { kCustomInspect } from '../symbols.js';
import { validateObject } from '../validators.js';
import { formatList } from './inspect/format.js';
import { defaultOptions, Printer } from './inspect/printer.js';
import { colors, styles } from './inspect/styles.js';

/** @typedef {import('./inspect/printer.js').Options} Options */

/**
 * Also takes the older form `(value, showHidden, depth, colors)`.
 * @param {unknown} value
 * @param {Options | boolean | null} [options]
 * @returns {string}
 */
export function inspect(value, options) {
  if (options === undefined && arguments.length <= 2) {
    return new Printer(defaultOptions, inspect).show(value, 0);
  }
  const merged = { ...defaultOptions };
  if (arguments[2] !== undefined) merged.depth = arguments[2];
  if (arguments[3] !== undefined) merged.colors = arguments[3];
  Object.assign(merged, typeof options === 'boolean' ? { showHidden: options } : options);
  return new Printer(merged, inspect).show(value, 0);
}

inspect.custom = kCustomInspect;
inspect.colors = colors;
inspect.styles = styles;
Object.defineProperty(inspect, 'defaultOptions', {
  get: () => defaultOptions,
  set(options) {
    validateObject(options, 'options');
    Object.assign(defaultOptions, options);
  },
});

/** @param {unknown[]} args */
export function format(...args) {
  return formatList(args, undefined, inspect);
}

/** @type {(options: Options, ...args: unknown[]) => string} */
export function formatWithOptions(options, ...args) {
  if (typeof options !== 'object' || options === null) {
    throw invalidArgType('inspectOptions', 'Object', options);
  }
  return formatList(args, options, inspect);
}

// What the web's classes have in common.

import defer * as inspection from './util/inspect.js';

/** @typedef {{ depth?: number | null, [option: string]: any }} InspectOptions */

/**
 * Makes a class look as Web IDL says: its members are enumerable, and it has a tag.
 * @param {Function} Class
 * @param {string} [tag]
 */
export function defineInterface(Class, tag = Class.name) {
  for (const name of Object.getOwnPropertyNames(Class.prototype)) {
    if (name !== 'constructor') Object.defineProperty(Class.prototype, name, { enumerable: true });
  }
  Object.defineProperty(Class.prototype, Symbol.toStringTag, { value: tag, configurable: true });
}

/**
 * Shows an object whose state is private as its class's name with `fields`.
 * @param {object} object
 * @param {object} fields
 * @param {number} depth
 * @param {InspectOptions} options
 */
export function inspectFields(object, fields, depth, options) {
  const name = object.constructor?.name ?? 'Object';
  if (depth !== null && depth < 0) return `${name} {}`;
  return `${name} ${inspection.inspect(fields, { ...options, depth })}`;
}

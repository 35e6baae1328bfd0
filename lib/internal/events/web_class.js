// What Web IDL asks of a class, beyond what `class` gives.

import defer * as inspection from '../util/inspect.js';

/**
 * Makes the members of `type` enumerable and gives it its tag.
 * @param {Function} type
 * @param {Record<string, number>} [constants] For the class and its instances alike.
 */
export function defineWebClass(type, constants = {}) {
  const { prototype } = type;
  for (const name of Object.getOwnPropertyNames(prototype)) {
    if (name !== 'constructor') Object.defineProperty(prototype, name, { enumerable: true });
  }
  Object.defineProperty(prototype, Symbol.toStringTag, { value: type.name, configurable: true });
  for (const [name, value] of Object.entries(constants)) {
    Object.defineProperty(type, name, { value, enumerable: true });
    Object.defineProperty(prototype, name, { value, enumerable: true });
  }
}

/**
 * For a custom inspector: the name of the object's class, followed by `fields`.
 * @type {(object: object, fields: object, depth: number | null, options: object) => string}
 */
export function showFields(object, fields, depth, options) {
  const { name } = object.constructor;
  if (depth !== null && depth < 0) return `[${name}]`;
  const remaining = depth === null ? null : Math.max(depth - 1, 0);
  return `${name} ${inspection.inspect(fields, { ...options, depth: remaining })}`;
}

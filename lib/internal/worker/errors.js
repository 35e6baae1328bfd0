// Carries what a worker threw to its parent, with more of an error than a structured clone keeps.

import * as native from 'native:messaging';
import { codedError } from '../errors.js';
import { kCustomInspect } from '../symbols.js';
import { inspect } from '../util/inspect.js';
import { isNativeError } from '../util/types.js';

/**
 * @typedef {{ kind: 'value', value: unknown }
 *   | { kind: 'symbol', key: string }
 *   | { kind: 'inspected', text: string }
 *   | { kind: 'unreadable' }
 *   | { kind: 'error', type: number, properties: [string, Packed, boolean][] }} Packed
 */

const TYPES = [TypeError, RangeError, SyntaxError, ReferenceError, URIError, EvalError, Error];

/** @param {unknown} value */
function isCloneable(value) {
  try {
    native.clone(value);
    return true;
  } catch {
    return false;
  }
}

/**
 * The properties of an error and of its classes, by name, with whether each is enumerable.
 * @param {object} error
 */
function propertiesOf(error) {
  /** @type {Map<string, boolean>} */
  const names = new Map();
  for (
    let owner = error;
    owner && owner !== Object.prototype;
    owner = Object.getPrototypeOf(owner)
  ) {
    for (const name of Object.getOwnPropertyNames(owner)) {
      if (!names.has(name))
        names.set(name, Object.prototype.propertyIsEnumerable.call(owner, name));
    }
  }
  return names;
}

/**
 * @param {any} error
 * @param {Set<unknown>} path The errors that hold this one.
 * @returns {Packed}
 */
function packError(error, path) {
  /** @type {[string, Packed, boolean][]} */
  const properties = [];
  for (const [name, enumerable] of propertiesOf(error)) {
    try {
      const value = error[name];
      if (typeof value === 'function' && name !== 'cause') continue;
      if (!path.has(value)) properties.push([name, pack(value, path), enumerable]);
    } catch {
      // A getter that throws has no value to carry.
    }
  }
  const type = TYPES.findIndex((Type) => error instanceof Type || error.name === Type.name);
  return { kind: 'error', type, properties };
}

/**
 * @param {any} value
 * @param {Set<unknown>} [path]
 * @returns {Packed}
 */
export function pack(value, path = new Set()) {
  try {
    if (isNativeError(value) || value instanceof Error) {
      return packError(value, new Set(path).add(value));
    }
    const key = typeof value === 'symbol' ? Symbol.keyFor(value) : undefined;
    if (key !== undefined) return { kind: 'symbol', key };
    if (!value?.[kCustomInspect] && isCloneable(value)) return { kind: 'value', value };
    if (ArrayBuffer.isView(value)) return { kind: 'value', value };
    return { kind: 'inspected', text: inspect(value) };
  } catch {
    return { kind: 'unreadable' };
  }
}

/**
 * @param {Packed} packed
 * @returns {unknown}
 */
export function unpack(packed) {
  switch (packed.kind) {
    case 'value':
      return packed.value;
    case 'symbol':
      return Symbol.for(packed.key);
    case 'inspected':
      return packed.text;
    case 'unreadable':
      return codedError(
        Error,
        'ERR_WORKER_UNSERIALIZABLE_ERROR',
        'Serializing an uncaught exception failed',
      );
  }
  const error = new (TYPES[packed.type] ?? Error)();
  delete error.stack;
  for (const [name, property, enumerable] of packed.properties) {
    const value = unpack(property);
    Object.defineProperty(error, name, { value, enumerable, writable: true, configurable: true });
  }
  return error;
}

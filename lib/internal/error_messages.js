// The wording of argument errors. Programs match on it, so it follows Node's.

import defer * as inspection from './util/inspect.js';

const PRIMITIVES = ['string', 'function', 'number', 'object', 'boolean', 'bigint', 'symbol'];
const CLASS_NAME = /^[A-Z][a-zA-Z0-9]*$/;
const LONGEST_STRING = 28;
const LONGEST_VALUE = 128;

/**
 * @param {string[]} items
 * @param {string} [conjunction]
 */
export function listOf(items, conjunction = 'or') {
  if (items.length <= 2) return items.join(` ${conjunction} `);
  return `${items.slice(0, -1).join(', ')}, ${conjunction} ${items.at(-1)}`;
}

/** @param {unknown} value */
export function plain(value) {
  return typeof value === 'string' ? value : inspection.inspect(value);
}

/**
 * Says what a value is, as in "type number (5)" or "an instance of Map".
 * @param {any} value
 */
export function received(value) {
  if (value === null || value === undefined) return `${value}`;
  if (typeof value === 'function') return `function ${value.name}`;
  if (typeof value === 'object') {
    const type = value.constructor;
    if (type && 'name' in Object(type)) return `an instance of ${type.name}`;
    return inspection.inspect(value, { depth: -1 });
  }
  if (typeof value !== 'string') return `type ${typeof value} (${inspection.inspect(value)})`;
  const text = value.length > LONGEST_STRING ? `${value.slice(0, LONGEST_STRING - 3)}...` : value;
  return `type string (${text.includes("'") ? JSON.stringify(text) : `'${text}'`})`;
}

/** @param {string[]} expected */
function expectation(expected) {
  /** @param {string} name */
  const isPrimitive = (name) => PRIMITIVES.includes(name) || /^(Function|Object)$/.test(name);
  let types = expected.filter(isPrimitive).map((name) => name.toLowerCase());
  const classes = expected.filter((name) => !isPrimitive(name) && CLASS_NAME.test(name));
  const others = expected.filter((name) => !isPrimitive(name) && !CLASS_NAME.test(name));
  if (classes.length > 0 && types.includes('object')) {
    types = types.filter((name) => name !== 'object');
    classes.push('Object');
  }

  const parts = [];
  if (types.length > 0) parts.push(`${types.length > 1 ? 'one ' : ''}of type ${listOf(types)}`);
  if (classes.length > 0) parts.push(`an instance of ${listOf(classes)}`);
  if (others.length > 1) parts.push(`one of ${listOf(others)}`);
  if (others.length === 1) parts.push(/[A-Z]/.test(others[0]) ? `an ${others[0]}` : others[0]);
  return parts.join(' or ');
}

/** @param {string} name */
const kindOf = (name) => (name.includes('.') ? 'property' : 'argument');

/**
 * @param {string} name
 * @param {string | string[]} expected
 * @param {unknown} actual
 */
export function wrongType(name, expected, actual) {
  const subject = name.endsWith(' argument') ? name : `"${name}" ${kindOf(name)}`;
  return `The ${subject} must be ${expectation([expected].flat())}. Received ${received(actual)}`;
}

/**
 * @param {string} name
 * @param {unknown} value
 * @param {string} reason
 */
export function wrongValue(name, value, reason) {
  const text = inspection.inspect(value);
  const shown = text.length > LONGEST_VALUE ? `${text.slice(0, LONGEST_VALUE)}...` : text;
  return `The ${kindOf(name)} '${name}' ${reason}. Received ${shown}`;
}

/**
 * Shows a value, with the digits of a large integer in groups.
 * @param {any} value
 */
export function rangeValue(value) {
  const isWhole = typeof value === 'bigint' || Number.isInteger(value);
  if (!isWhole || (value <= 2 ** 32 && value >= -(2 ** 32))) return inspection.inspect(value);
  const digits = String(value).replace(/(?<=[^-])(?=(.{3})+$)/g, '_');
  return typeof value === 'bigint' ? `${digits}n` : digits;
}

/** @param {(string | string[])[]} names */
export function missing(names) {
  const quoted = names.map((name) => `"${[name].flat().join('" or "')}"`);
  return `The ${listOf(quoted, 'and')} argument${names.length > 1 ? 's' : ''} must be specified`;
}

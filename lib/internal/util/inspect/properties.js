// Shows an object's properties without running its getters, unless the options ask for that.

import { newLine, visibleLength } from './layout.js';
import { isBuiltInPrototype } from './naming.js';
import { escape, isBareKey, quote } from './primitives.js';

/** @typedef {import('./printer.js').Printer} Printer */

const INHERITED_LEVELS = 3;

/** @type {(printer: Printer, key: string | symbol, isEnumerable?: boolean) => string} */
function keyText(printer, key, isEnumerable) {
  if (typeof key === 'symbol') {
    const text = printer.stylize(escape(key.toString()), 'symbol');
    return isEnumerable ? text : `[${text}]`;
  }
  if (key === '__proto__') return "['__proto__']";
  const text = isBareKey(key)
    ? printer.stylize(key, 'name')
    : printer.stylize(quote(key), 'string');
  return isEnumerable ? text : `[${text}]`;
}

/** @type {(printer: Printer, key: string | symbol, isEnumerable?: boolean) => string} */
const keyPrefix = (printer, key, isEnumerable) => `${keyText(printer, key, isEnumerable)}: `;

/**
 * Adds the properties of an object whose shape says that all are enumerable and none is a getter.
 * @type {(printer: Printer, owner: any, shape: import('../shapes.js').Shape, level: number, entries: string[]) => string[]}
 */
export function addDataProperties(printer, owner, shape, level, entries) {
  const { keys } = shape;
  shape.prefixes ??= keys.map((key) => keyPrefix(printer, key, true));
  const { prefixes } = shape;
  for (let index = 0; index < keys.length; index++) {
    entries.push(prefixes[index] + printer.nested(owner[keys[index]], level));
  }
  return entries;
}

/** @type {(printer: Printer, receiver: object, descriptor: PropertyDescriptor, level: number) => string} */
export function showAccessor(printer, receiver, { get, set }, level) {
  /** @param {string} text */
  const special = (text) => printer.stylize(text, 'special');
  if (get === undefined)
    return set === undefined ? printer.show(undefined, level) : special('[Setter]');
  const label = set === undefined ? 'Getter' : 'Getter/Setter';
  const isWanted =
    printer.getters === true || printer.getters === (set === undefined ? 'get' : 'set');
  if (!isWanted) return special(`[${label}]`);

  let shown;
  try {
    const value = get.call(receiver);
    shown = printer.nested(value, level);
    if (Object(value) === value) return `${special(`[${label}]`)} ${shown}`;
  } catch (error) {
    shown = `<Inspection threw (${printer.nested(error, level)})>`;
  }
  return `${special(`[${label}:`)} ${shown}${special(']')}`;
}

/**
 * @param {Printer} printer
 * @param {object} owner
 * @param {string | symbol} key
 * @param {number} level
 * @param {boolean} isOfList
 * @param {object} [receiver] The object that inherits the property from `owner`.
 */
export function showProperty(printer, owner, key, level, isOfList, receiver = owner) {
  const descriptor = Object.getOwnPropertyDescriptor(owner, key) ?? { enumerable: true };
  const prefix = keyPrefix(printer, key, descriptor.enumerable);
  const { value } = descriptor;
  if (value === undefined) return prefix + showAccessor(printer, receiver, descriptor, level);
  if (printer.compact !== true || isOfList) return prefix + printer.nested(value, level);

  printer.indent++;
  const shown = printer.nested(value, level);
  printer.indent--;
  if (visibleLength(printer, shown) <= printer.breakLength) return prefix + shown;
  return prefix.trimEnd() + newLine(printer.indent + 3) + shown;
}

/** @type {(printer: Printer, namespace: any, key: string | symbol, level: number) => string} */
export function showExport(printer, namespace, key, level) {
  try {
    Reflect.get(namespace, key);
  } catch {
    return keyPrefix(printer, key, true) + printer.stylize('<uninitialized>', 'special');
  }
  return showProperty(printer, namespace, key, level, false);
}

/**
 * What `showHidden` adds from the program's own classes: all that is not a method.
 * @type {(printer: Printer, value: object, level: number) => string[]}
 */
export function showInherited(printer, value, level) {
  const entries = [];
  const seen = new Set(['constructor', ...Reflect.ownKeys(value)]);
  let owner = Object.getPrototypeOf(value);
  for (let count = 0; count < INHERITED_LEVELS && owner !== null; count++) {
    if (isBuiltInPrototype(owner)) break;
    for (const key of Reflect.ownKeys(owner)) {
      if (seen.has(key)) continue;
      seen.add(key);
      if (typeof Object.getOwnPropertyDescriptor(owner, key)?.value === 'function') continue;
      const entry = showProperty(printer, owner, key, level, false, value);
      entries.push(printer.colors ? `\x1b[2m${entry}\x1b[22m` : entry);
    }
    owner = Object.getPrototypeOf(owner);
  }
  return entries;
}

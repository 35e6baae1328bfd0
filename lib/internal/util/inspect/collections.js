// The entries of what holds more than properties: lists, maps, sets, buffers and promises.

import * as native from 'native:types';
import { arrange } from './layout.js';
import { counted } from './primitives.js';

/** @typedef {import('./printer.js').Printer} Printer */
/** @typedef {(printer: Printer, value: any, level: number) => string[]} Contents */

const TypedArrayPrototype = Object.getPrototypeOf(Uint8Array.prototype);
const PENDING = 0;
const REJECTED = 2;

/** @param {ArrayBufferView} array @returns {number} */
export const typedLength = (array) => Reflect.get(TypedArrayPrototype, 'length', array);

/** @type {(entries: string[], left: number) => string[]} */
function withRest(entries, left) {
  if (left > 0) entries.push(`... ${counted(left, 'more item')}`);
  return entries;
}

/**
 * Continues from the first hole. It goes by the keys, as the length may be billions.
 * @type {(printer: Printer, array: unknown[], level: number, entries: string[]) => string[]}
 */
function continueSparse(printer, array, level, entries) {
  let next = entries.length;
  const hasRoom = () => entries.length < printer.maxArrayLength;
  /** @param {number} end */
  const skipTo = (end) => {
    entries.push(printer.stylize(`<${counted(end - next, 'empty item')}>`, 'undefined'));
    next = end;
  };
  for (const key of Object.keys(array)) {
    const index = Number(key);
    if (`${index >>> 0}` !== key || index >= array.length || !hasRoom()) break;
    if (index < next) continue;
    if (index > next) skipTo(index);
    if (hasRoom()) entries.push(printer.element(array, next++, level));
  }
  if (next < array.length && hasRoom()) skipTo(array.length);
  return withRest(entries, array.length - next);
}

/** @type {Contents} For an array that has no getters among its elements. */
export const plainArrayContents = (printer, array, level) =>
  arrayContents(printer, array, level, true);

/** @type {(printer: Printer, array: unknown[], level: number, isPlain?: boolean) => string[]} */
export function arrayContents(printer, array, level, isPlain = false) {
  const length = array.length;
  const shown = Math.min(length, printer.maxArrayLength);
  /** @type {string[]} */
  const entries = [];
  for (let index = 0; index < shown; index++) {
    const item = isPlain ? array[index] : undefined;
    if (item !== undefined) entries.push(printer.nested(item, level));
    else if (Object.hasOwn(array, index)) entries.push(printer.element(array, index, level));
    else return continueSparse(printer, array, level, entries);
  }
  return withRest(entries, length - shown);
}

/** @type {Contents} */
export function typedArrayContents(printer, array, level) {
  const length = typedLength(array);
  const shown = Math.min(length, printer.maxArrayLength);
  const entries = [];
  for (let index = 0; index < shown; index++) entries.push(printer.show(array[index], level));
  withRest(entries, length - shown);
  if (printer.showHidden) {
    for (const key of ['BYTES_PER_ELEMENT', 'length', 'byteLength', 'byteOffset', 'buffer']) {
      printer.hidesBytes = true;
      entries.push(`[${key}]: ${printer.nested(array[key], level)}`);
      printer.hidesBytes = false;
    }
  }
  return entries;
}

/** @type {Contents} */
export function bufferContents(printer, buffer) {
  if (buffer.detached) return [printer.stylize('(detached)', 'special')];
  const bytes = new Uint8Array(buffer);
  const shown = bytes.subarray(0, printer.maxArrayLength);
  const hex = Array.from(shown, (byte) => byte.toString(16).padStart(2, '0')).join(' ');
  const left = bytes.length - shown.length;
  const rest = left > 0 ? ` ... ${counted(left, 'more byte')}` : '';
  return [`${printer.stylize('[Uint8Contents]', 'special')}: <${hex}${rest}>`];
}

/** @type {Contents} */
export function setContents(printer, set, level) {
  const entries = [];
  for (const item of Set.prototype.values.call(set)) {
    if (entries.length >= printer.maxArrayLength) break;
    entries.push(printer.nested(item, level));
  }
  return withRest(entries, Reflect.get(Set.prototype, 'size', set) - entries.length);
}

/** @type {Contents} */
export function mapContents(printer, map, level) {
  const entries = [];
  for (const [key, item] of Map.prototype.entries.call(map)) {
    if (entries.length >= printer.maxArrayLength) break;
    entries.push(`${printer.nested(key, level)} => ${printer.nested(item, level)}`);
  }
  return withRest(entries, Reflect.get(Map.prototype, 'size', map) - entries.length);
}

/** @type {(printer: Printer, value: object, level: number, showPair: (key: string, item: string) => string) => [string[], number]} */
function preview(printer, value, level, showPair) {
  const [items, hasPairs] = native.previewEntries(value);
  const count = hasPairs ? items.length / 2 : items.length;
  /** @param {number} index */
  const show = (index) => printer.nested(items[index], level);
  const entries = Array.from({ length: Math.min(count, printer.maxArrayLength) }, (_, index) =>
    hasPairs ? showPair(show(2 * index), show(2 * index + 1)) : show(index),
  );
  return [entries, count - entries.length];
}

/** @type {Contents} */
export function weakContents(printer, collection, level) {
  if (!printer.showHidden) return [printer.stylize('<items unknown>', 'special')];
  const [entries, left] = preview(printer, collection, level, (key, item) => `${key} => ${item}`);
  return withRest(entries.sort(), left);
}

/** The outline of a bare pair of values. */
export const PAIR = { label: '', open: '[', close: ']' };

/** @type {Contents} */
export function iteratorContents(printer, iterator, level) {
  /** @type {(key: string, item: string) => string} */
  const showPair = (key, item) => {
    printer.indent += 2;
    const text = arrange(printer, PAIR, [key, item], printer.lastLevel - level);
    printer.indent -= 2;
    return text;
  };
  return withRest(...preview(printer, iterator, level, showPair));
}

/** @type {Contents} */
export function promiseContents(printer, promise, level) {
  const [state, result] = native.promiseDetails(promise);
  if (state === PENDING) return [printer.stylize('<pending>', 'special')];
  const shown = printer.nested(result, level);
  return [state === REJECTED ? `${printer.stylize('<rejected>', 'special')} ${shown}` : shown];
}

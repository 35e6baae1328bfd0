// V8 cannot interrupt a built-in function while it fills an array, and aborts the process if one
// asks for too long an array. In a runtime with limits, the built-ins that make something large
// out of a mere number therefore check first that the result could fit.

import { MAX_STRING_LENGTH } from 'native:buffer';
import * as native from 'native:runtime';

const BYTES_PER_ITEM = 8;

/** V8's arrays hold up to 2^27 items, and splitting a longer string into characters aborts. */
const MOST_ITEMS = 2 ** 27 - 8;

/** @param {unknown} value Reading it must run no code, or the built-in would run that again. */
const countOf = (value) => (typeof value === 'number' && value > 0 ? value : 0);

/** @param {unknown} object */
function lengthOf(object) {
  if (Array.isArray(object)) return countOf(object.length);
  if (typeof object !== 'object' || object === null || Symbol.iterator in object) return 0;
  return countOf(Object.getOwnPropertyDescriptor(object, 'length')?.value);
}

/** @type {(index: unknown, length: number, otherwise: number) => number} */
function positionOf(index, length, otherwise) {
  if (typeof index !== 'number') return otherwise;
  return index < 0 ? Math.max(length + index, 0) : Math.min(index, length);
}

/**
 * @param {any} owner
 * @param {string} name
 * @param {(receiver: any, first: unknown, second: unknown, third: unknown) => boolean} isTooLarge
 */
function guard(owner, name, isTooLarge) {
  const builtIn = owner[name];
  const { [name]: guarded } = {
    /** @param {unknown[]} args */
    [name](...args) {
      if (isTooLarge(this, args[0], args[1], args[2])) stop();
      return Reflect.apply(builtIn, this, args);
    },
  };
  owner[name] = Object.defineProperty(guarded, 'length', { value: builtIn.length });
}

function stop() {
  native.stopOutOfMemory();
  // V8 acts on the request to stop at the next turn of a loop.
  for (;;);
}

/** @param {number} limit The bytes that the runtime may use. */
export function guardLargeRequests(limit) {
  const mostItems = Math.min(limit / BYTES_PER_ITEM, MOST_ITEMS);

  guard(Array, 'from', (_, source) => lengthOf(source) > mostItems);
  guard(Array.prototype, 'fill', (array, _value, start, end) => {
    const length = lengthOf(array);
    return positionOf(end, length, length) - positionOf(start, length, 0) > mostItems;
  });

  /** @param {number} length Past the longest string it is the built-in's RangeError. */
  const isTooLong = (length) => length > limit && length < MAX_STRING_LENGTH;
  guard(String.prototype, 'repeat', (text, count) => {
    return typeof text === 'string' && isTooLong(text.length * countOf(count));
  });
  for (const name of ['padStart', 'padEnd']) {
    guard(String.prototype, name, (_, length, pad) => pad !== '' && isTooLong(countOf(length)));
  }
  guard(String.prototype, 'split', (text, separator, most) => {
    const isWhole = typeof text === 'string' && separator === '' && most === undefined;
    return isWhole && text.length > mostItems;
  });
}

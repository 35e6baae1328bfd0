// The escape sequences that move a terminal's cursor and clear its text.

import { codedError, invalidArgValue } from '../errors.js';
import { nextTick } from '../loop/ticks.js';
import { validateFunction } from '../validators.js';

/** @typedef {(error?: unknown) => void} Callback */

export const CLEAR_DOWN = '\x1b[0J';

/** @type {(x: number, y?: number) => string} */
export const toPosition = (x, y) =>
  typeof y === 'number' ? `\x1b[${y + 1};${x + 1}H` : `\x1b[${x + 1}G`;

/** @type {(distance: number, back: string, forth: string) => string} */
const step = (distance, back, forth) =>
  distance ? `\x1b[${Math.abs(distance)}${distance < 0 ? back : forth}` : '';

/** @type {(dx: number, dy: number) => string} */
export const byDistance = (dx, dy) => step(dx, 'D', 'C') + step(dy, 'A', 'B');

/** @param {number} direction */
export const clearing = (direction) => `\x1b[${direction < 0 ? 1 : direction > 0 ? 0 : 2}K`;

/** @type {(stream: any, sequence: string, callback?: Callback) => boolean} */
function send(stream, sequence, callback) {
  if (callback !== undefined) validateFunction(callback, 'callback');
  if (stream != null && sequence !== '') return stream.write(sequence, callback);
  if (callback) nextTick(callback, null);
  return true;
}

/** @type {(stream: any, x: any, y?: any, callback?: Callback) => boolean} */
export function cursorTo(stream, x, y, callback) {
  if (typeof y === 'function') return cursorTo(stream, x, undefined, y);
  if (Number.isNaN(x)) throw invalidArgValue('x', x);
  if (Number.isNaN(y)) throw invalidArgValue('y', y);
  if (stream != null && typeof x !== 'number' && typeof y === 'number') {
    const message = 'Cannot set cursor row without setting its column';
    throw codedError(TypeError, 'ERR_INVALID_CURSOR_POS', message);
  }
  return send(stream, typeof x === 'number' ? toPosition(x, y) : '', callback);
}

/** @type {(stream: any, dx: number, dy: number, callback?: Callback) => boolean} */
export const moveCursor = (stream, dx, dy, callback) => send(stream, byDistance(dx, dy), callback);

/** @type {(stream: any, direction: number, callback?: Callback) => boolean} */
export const clearLine = (stream, direction, callback) =>
  send(stream, clearing(direction), callback);

/** @type {(stream: any, callback?: Callback) => boolean} */
export const clearScreenDown = (stream, callback) => send(stream, CLEAR_DOWN, callback);

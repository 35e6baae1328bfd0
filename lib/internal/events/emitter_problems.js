// The rare paths of EventEmitter, kept out of the snapshot: leaks, unhandled errors, rejections.

import { codedError } from '../errors.js';
import { nextTick } from '../loop/ticks.js';
import { process } from '../process/object.js';
import defer * as inspection from '../util/inspect.js';
import { kCapture } from './emitter.js';

export const captureRejectionSymbol = Symbol.for('nodejs.rejection');

/**
 * @param {object} owner
 * @param {string | symbol} type
 * @param {number} count
 * @param {number} limit
 * @param {'EventEmitter' | 'EventTarget'} [kind]
 */
export function warnOfLeak(owner, type, count, limit, kind = 'EventEmitter') {
  const [property, scope] = kind === 'EventEmitter' ? ['emitter', 'emitter'] : ['target', 'events'];
  const warning = new Error(
    `Possible ${kind} memory leak detected. ${count} ${String(type)} listeners added to ` +
      `${inspection.inspect(owner, { depth: -1 })}. MaxListeners is ${limit}. ` +
      `Use ${scope}.setMaxListeners() to increase limit`,
  );
  const name = 'MaxListenersExceededWarning';
  process.emitWarning(Object.assign(warning, { name, [property]: owner, type, count }));
}

/**
 * What to throw for an 'error' event that has no listener.
 * @param {unknown} value
 */
export function unhandledError(value) {
  if (value instanceof Error) return value;
  let shown;
  try {
    shown = inspection.inspect(value);
  } catch {
    shown = value;
  }
  const message = `Unhandled error. (${shown})`;
  return codedError(Error, 'ERR_UNHANDLED_ERROR', message, { context: value });
}

/** @type {(emitter: any, error: unknown, name: string | symbol, args: unknown[]) => void} */
function deliverRejection(emitter, error, name, args) {
  if (typeof emitter[captureRejectionSymbol] === 'function') {
    emitter[captureRejectionSymbol](error, name, ...args);
    return;
  }
  // An 'error' listener that rejects too would start an endless round.
  const wasCapturing = emitter[kCapture];
  emitter[kCapture] = false;
  try {
    emitter.emit('error', error);
  } finally {
    emitter[kCapture] = wasCapturing;
  }
}

/**
 * Routes the rejection of what a listener returned, if that is a thenable, to its emitter.
 * @type {(emitter: any, result: any, name: string | symbol, ...args: unknown[]) => void}
 */
export function captureRejection(emitter, result, name, ...args) {
  try {
    const then = result?.then;
    if (typeof then !== 'function') return;
    then.call(result, undefined, (/** @type {unknown} */ error) => {
      nextTick(deliverRejection, emitter, error, name, args);
    });
  } catch (error) {
    emitter.emit('error', error);
  }
}

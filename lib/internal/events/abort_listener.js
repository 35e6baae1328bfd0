import { invalidArgType } from '../errors.js';
import { queueMicrotask } from '../loop/ticks.js';
import { validateAbortSignal, validateFunction } from '../validators.js';

/** An option of `addEventListener`: the listener runs despite `stopImmediatePropagation()`. */
export const kUnstoppable = Symbol('unstoppable');

const OPTIONS = { once: true, [kUnstoppable]: true };

/**
 * Calls `listener` once when `signal` aborts, whatever its other listeners do.
 * @param {any} signal
 * @param {(event?: any) => void} listener
 * @returns {Disposable}
 */
export function addAbortListener(signal, listener) {
  if (signal === undefined) throw invalidArgType('signal', 'AbortSignal', signal);
  validateAbortSignal(signal, 'signal');
  validateFunction(listener, 'listener');

  if (signal.aborted) {
    queueMicrotask(() => listener());
  } else {
    signal.addEventListener('abort', listener, OPTIONS);
  }
  return { [Symbol.dispose]: () => signal.removeEventListener('abort', listener) };
}

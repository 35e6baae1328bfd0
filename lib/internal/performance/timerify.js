import { invalidArgType } from '../errors.js';
import { now } from '../process/clock.js';
import { validateFunction, validateObject } from '../validators.js';
import { kCreate, PerformanceNodeEntry } from './entries.js';
import { notifyObservers } from './observers.js';

/** @type {(fn: Function, options?: { histogram?: { record(value: number): void } }) => Function} */
export function timerify(fn, options = {}) {
  validateFunction(fn, 'fn');
  validateObject(options, 'options');
  const { histogram } = options;
  if (histogram !== undefined && typeof histogram?.record !== 'function') {
    throw invalidArgType('options.histogram', 'RecordableHistogram', histogram);
  }

  /** @type {(start: number, args: unknown[]) => void} */
  function finish(start, args) {
    const duration = now() - start;
    histogram?.record(Math.max(Math.ceil(duration * 1e6), 1));
    notifyObservers(
      Object.assign(
        new PerformanceNodeEntry(kCreate, fn.name, 'function', start, duration, args),
        args,
      ),
    );
  }

  /** @type {(this: unknown, ...args: unknown[]) => unknown} */
  function timed(...args) {
    const start = now();
    const result = new.target ? Reflect.construct(fn, args) : Reflect.apply(fn, this, args);
    if (!new.target && typeof result?.finally === 'function')
      return result.finally(() => finish(start, args));
    finish(start, args);
    return result;
  }
  return Object.defineProperties(timed, {
    length: { value: fn.length },
    name: { value: `timerified ${fn.name}` },
  });
}

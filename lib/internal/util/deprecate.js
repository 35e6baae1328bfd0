import { process } from '../process/object.js';
import { validateString } from '../validators.js';

/** @type {Set<string>} */
const warnedCodes = new Set();

/**
 * Wraps a function or a class so that its first use gives a warning, once for each `code`.
 * @template {Function} F
 * @param {F} original
 * @param {string} message
 * @param {string} [code]
 * @param {{ modifyPrototype?: boolean }} [options]
 * @returns {F}
 */
export function deprecate(original, message, code, { modifyPrototype = true } = {}) {
  if (code !== undefined) validateString(code, 'code');
  let hasWarned = false;

  /** @type {(this: unknown, ...args: unknown[]) => unknown} */
  function deprecated(...args) {
    if (!hasWarned && !process.noDeprecation) {
      hasWarned = true;
      if (code === undefined || !warnedCodes.has(code)) {
        if (code !== undefined) warnedCodes.add(code);
        process.emitWarning(message, 'DeprecationWarning', code, deprecated);
      }
    }
    return new.target ? Reflect.construct(original, args, new.target) : original.apply(this, args);
  }

  if (modifyPrototype) {
    Object.setPrototypeOf(deprecated, original);
    if (original.prototype) deprecated.prototype = original.prototype;
    Object.defineProperty(deprecated, 'length', { value: original.length });
  }
  return /** @type {any} */ (deprecated);
}

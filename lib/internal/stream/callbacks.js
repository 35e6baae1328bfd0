import { getAsyncContext, setAsyncContext } from '../async_context.js';

/**
 * Makes `callback` run in the async context of this call, whichever event sets it off.
 * @template {(this: any, ...args: any[]) => void} F
 * @param {F} callback
 * @returns {F}
 */
export function inCurrentContext(callback) {
  const context = getAsyncContext();
  if (context === undefined) return callback;
  /** @type {(this: any, ...args: any[]) => void} */
  function bound(...args) {
    const outer = getAsyncContext();
    setAsyncContext(context);
    try {
      callback.apply(this, args);
    } finally {
      setAsyncContext(outer);
    }
  }
  return /** @type {F} */ (bound);
}

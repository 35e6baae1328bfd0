// Modules that devir does not implement. Loading one works, since packages do that just in case;
// using it throws.

import { notImplemented } from './errors.js';

/**
 * Functions with these names that throw when called or constructed.
 * @param {string} module
 * @param {string[]} names
 * @returns {Record<string, Function>}
 */
export function unavailable(module, names) {
  /** @param {string} name */
  function refusal(name) {
    function refuse() {
      throw notImplemented(`${name} of node:${module}`);
    }
    return [name, Object.defineProperty(refuse, 'name', { value: name })];
  }
  return Object.fromEntries(names.map(refusal));
}

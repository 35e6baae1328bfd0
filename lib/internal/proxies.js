// A proxy has none of its target's private fields, so a class that programs wrap looks behind it.

import * as native from 'native:types';

/**
 * The object behind any number of proxies, or else `value` itself.
 * @template T
 * @param {T} value
 * @returns {T}
 */
export function behindProxies(value) {
  /** @type {any} */
  let target = value;
  while (native.isProxy(target)) [target] = native.proxyDetails(target);
  return target;
}

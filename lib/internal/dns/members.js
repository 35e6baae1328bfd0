// What node:dns and node:dns/promises have in common.

import { defineLazyProperty } from '../lazy_property.js';
import { codes } from './errors.js';
import { getDefaultResultOrder, setDefaultResultOrder } from './lookup.js';
import { ANY, RECORD_TYPES } from './records.js';
import defer * as resolvers from './resolver.js';

const METHODS = [
  'getServers',
  'resolve',
  'reverse',
  ANY.method,
  ...Object.values(RECORD_TYPES).map((type) => type.method),
];

/**
 * @template {object} T
 * @param {T} module
 * @param {() => any} getResolverClass
 */
export function addSharedMembers(module, getResolverClass) {
  const setServers = (/** @type {unknown} */ servers) => resolvers.setServers(servers);
  Object.assign(module, { getDefaultResultOrder, setDefaultResultOrder, setServers }, codes);
  defineLazyProperty(module, 'Resolver', getResolverClass);
  for (const name of METHODS) {
    /** @param {unknown[]} args */
    const method = (...args) =>
      getResolverClass().prototype[name].apply(resolvers.defaultResolver(), args);
    Reflect.set(module, name, Object.defineProperty(method, 'name', { value: name }));
  }
  return module;
}

import * as native from 'native:library';

/** @type {WeakMap<object, Map<PropertyKey, () => unknown>>} */
const makers = new WeakMap();

/**
 * The global object gets a new hash when the snapshot is restored, so the map stands in for it.
 * @param {object} object
 */
const keyOf = (object) => (object === globalThis ? makers : object);

/**
 * Gives `object` a property whose value is made on first use. It looks like an ordinary one from
 * the start, so that test libraries can replace it.
 * @param {object} object
 * @param {PropertyKey} name
 * @param {() => unknown} make
 * @param {boolean} [enumerable]
 */
export function defineLazyProperty(object, name, make, enumerable = true) {
  makers.set(keyOf(object), (makers.get(keyOf(object)) ?? new Map()).set(name, make));
  native.defineLazyProperty(object, name, enumerable);
}

/**
 * What V8 calls when such a property is first read.
 * @param {object} object
 * @param {PropertyKey} name
 */
export function makeValue(object, name) {
  return makers.get(keyOf(object))?.get(name)?.();
}

/**
 * Whether reading a property may run code, such as loading a module.
 * @param {object} object
 * @param {PropertyKey} name
 */
export function isCostlyToRead(object, name) {
  if (makers.get(keyOf(object))?.has(name)) return true;
  return Object.getOwnPropertyDescriptor(object, name)?.get !== undefined;
}

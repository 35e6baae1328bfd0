/**
 * Gives `object` a property whose value is made on first use, and is then an ordinary one.
 * @param {object} object
 * @param {PropertyKey} name
 * @param {() => unknown} make
 * @param {boolean} [enumerable]
 */
export function defineLazyProperty(object, name, make, enumerable = true) {
  /** @type {(owner: object, value: unknown) => void} */
  const settle = (owner, value) => {
    Reflect.defineProperty(owner, name, { value, writable: true, configurable: true, enumerable });
  };
  Object.defineProperty(object, name, {
    configurable: true,
    enumerable,
    get: function getLazily() {
      const value = make();
      settle(object, value);
      return value;
    },
    set(value) {
      settle(this ?? object, value);
    },
  });
}

/**
 * Whether a getter only stands in for a value that has not been made yet.
 * @param {Function} getter
 */
export const isLazyGetter = (getter) => getter.name === 'getLazily';

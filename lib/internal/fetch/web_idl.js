// The conversions and class shapes that Web IDL prescribes.

/**
 * @param {number} given
 * @param {number} needed
 * @param {string} where Such as "Headers.get".
 */
export function requireArguments(given, needed, where) {
  if (given >= needed) return;
  const noun = needed === 1 ? 'argument' : 'arguments';
  throw new TypeError(`${where}: ${needed} ${noun} required, but ${given} found.`);
}

/** @param {unknown} value */
export function toUsvString(value) {
  return `${value}`.toWellFormed();
}

/**
 * @param {unknown} value
 * @returns {value is Record<PropertyKey, any>}
 */
export function isObject(value) {
  return (typeof value === 'object' && value !== null) || typeof value === 'function';
}

/** @type {Readonly<Record<string, any>>} */
export const NO_OPTIONS = Object.freeze({});

/**
 * @param {unknown} value
 * @param {string} where
 */
export function toDictionary(value, where) {
  if (value === undefined || value === null) return NO_OPTIONS;
  if (isObject(value)) return value;
  throw new TypeError(`${where}: Expected ${String(value)} to be one of: Null, Undefined, Object.`);
}

/**
 * @param {unknown} value
 * @param {readonly string[]} choices
 * @param {string} where
 */
export function toEnum(value, choices, where) {
  const text = `${value}`;
  if (choices.includes(text)) return text;
  const expected = choices.join(', ');
  throw new TypeError(`${where}: ${text} is not an accepted type. Expected one of ${expected}.`);
}

/**
 * Copies the methods and accessors of `members` to a class, as its own.
 * @param {Function} Class
 * @param {object} members
 */
export function mixIn(Class, members) {
  Object.defineProperties(Class.prototype, Object.getOwnPropertyDescriptors(members));
}

/**
 * Gives a class `keys`, `values`, `entries`, `forEach` and iteration, which all see changes that
 * are made meanwhile.
 * @param {Function} Class
 * @param {(self: any) => readonly (readonly [string, unknown])[]} pairsOf
 */
export function makePairIterable(Class, pairsOf) {
  class PairIterator {
    #target;
    #pick;
    #index = 0;

    /**
     * @param {object} target
     * @param {(pair: readonly [string, unknown]) => unknown} pick
     */
    constructor(target, pick) {
      pairsOf(target);
      this.#target = target;
      this.#pick = pick;
    }

    /** @returns {IteratorResult<unknown, undefined>} */
    next() {
      const pairs = pairsOf(this.#target);
      if (this.#index >= pairs.length) return { value: undefined, done: true };
      return { value: this.#pick(pairs[this.#index++]), done: false };
    }
  }
  Object.setPrototypeOf(PairIterator.prototype, Iterator.prototype);
  Reflect.deleteProperty(PairIterator.prototype, 'constructor');
  Object.defineProperties(PairIterator.prototype, {
    next: { enumerable: true },
    [Symbol.toStringTag]: { value: `${Class.name} Iterator`, configurable: true },
  });

  mixIn(Class, {
    keys() {
      return new PairIterator(this, (pair) => pair[0]);
    },
    values() {
      return new PairIterator(this, (pair) => pair[1]);
    },
    entries() {
      return new PairIterator(this, (pair) => [pair[0], pair[1]]);
    },
    /**
     * @param {Function} callback
     * @param {unknown} [thisArg]
     */
    forEach(callback, thisArg = undefined) {
      if (typeof callback !== 'function') {
        throw new TypeError(`${Class.name}.forEach: parameter 1 is not of type 'Function'.`);
      }
      for (let index = 0; index < pairsOf(this).length; index++) {
        const [name, value] = pairsOf(this)[index];
        callback.call(thisArg, value, name, this);
      }
    },
  });
  const iterator = { value: Class.prototype.entries, writable: true, configurable: true };
  Object.defineProperty(Class.prototype, Symbol.iterator, iterator);
}

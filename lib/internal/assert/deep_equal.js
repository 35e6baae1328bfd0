// Deep comparison in its three forms: strict, loose, and partial (`expected` is part of `actual`).

import * as native from 'native:types';
import { load } from '../library.js';
import * as kinds from '../util/kinds.js';
import { shapeOf } from '../util/shapes.js';
import { isCryptoKey, isKeyObject, typedArrayName } from '../util/types.js';
import { isIndex, isSubsequence, sameBytes, sameEntries } from './collections.js';

/** @typedef {'strict' | 'loose' | 'partial'} Mode */

const { propertyIsEnumerable, toString } = Object.prototype;
const ERROR_PARTS = ['message', 'name', 'cause', 'errors'];

/** @type {Set<unknown>} Their instances match across subclass-like prototypes that name them. */
const BUILT_IN_CLASSES = new Set([
  Object,
  Array,
  Error,
  Map,
  Set,
  Date,
  RegExp,
  Uint8Array,
  Function,
]);

/** @type {(object: object, key: PropertyKey) => boolean} */
const isListed = (object, key) => propertyIsEnumerable.call(object, key);

/** @param {object} object */
function listedSymbols(object) {
  const symbols = Object.getOwnPropertySymbols(object);
  return symbols.length === 0 ? symbols : symbols.filter((symbol) => isListed(object, symbol));
}

/** @param {object} object */
function kindOf(object) {
  const kind = native.kindOf(object);
  if (kind === kinds.PROXY && Array.isArray(object)) return kinds.ARRAY;
  return kind === kinds.PROXY || kind === kinds.MODULE ? kinds.ORDINARY : kind;
}

/**
 * The map or the set, or a copy if its prototype has been taken away.
 * @type {(collection: any, kind: number) => any}
 */
function withMethods(collection, kind) {
  if (typeof collection.has === 'function') return collection;
  return kind === kinds.MAP
    ? new Map(Map.prototype.entries.call(collection))
    : new Set(Set.prototype.values.call(collection));
}

export class Comparison {
  /** @type {object[]} The pairs that are being compared, from the outermost in, up to `#depth`. */
  #path = [];
  #depth = 0;

  /**
   * @param {Mode} mode
   * @param {boolean} [skipsPrototypes]
   */
  constructor(mode, skipsPrototypes = false) {
    this.isLoose = mode === 'loose';
    this.isPartial = mode === 'partial';
    this.checksPrototypes = mode === 'strict' && !skipsPrototypes;
  }

  /** @type {(actual: any, expected: any) => boolean} */
  equal(actual, expected) {
    if (actual === expected) return actual !== 0 || this.isLoose || Object.is(actual, expected);
    const isActualObject = typeof actual === 'object' && actual !== null;
    const isExpectedObject = typeof expected === 'object' && expected !== null;
    if (isActualObject && isExpectedObject) return this.#sameObjects(actual, expected);
    if (isActualObject || isExpectedObject) return false;
    // biome-ignore lint/suspicious/noDoubleEquals: this is what loose means.
    return Object.is(actual, expected) || (this.isLoose && actual == expected);
  }

  /** @type {(actual: any, expected: any) => boolean} */
  #sameObjects(actual, expected) {
    const shape = shapeOf(actual);
    const isAlike = shape?.isLiteral && !this.isPartial && shape === shapeOf(expected);
    const kind = isAlike ? kinds.ORDINARY : this.#commonKind(actual, expected);
    if (kind === undefined) return false;

    const depth = this.#depth;
    let [isActualCircular, isExpectedCircular] = [false, false];
    for (let index = 0; index < depth; index += 2) {
      isActualCircular ||= this.#path[index] === actual;
      isExpectedCircular ||= this.#path[index + 1] === expected;
    }
    if (isActualCircular || isExpectedCircular) return isActualCircular && isExpectedCircular;

    this.#path[depth] = actual;
    this.#path[depth + 1] = expected;
    this.#depth = depth + 2;
    const isEqual = isAlike
      ? this.#sameValues(actual, expected, shape)
      : this.#sameContents(actual, expected, kind) && this.#sameProperties(actual, expected, kind);
    this.#depth = depth;
    return isEqual;
  }

  /**
   * For two objects that are known to have the same keys.
   * @type {(actual: any, expected: any, shape: import('../util/shapes.js').Shape) => boolean}
   */
  #sameValues(actual, expected, { isArray, keys }) {
    if (isArray && !this.#sameElements(actual, expected)) return false;
    for (let index = 0; index < keys.length; index++) {
      const key = keys[index];
      if (this.isLoose && typeof key === 'symbol') continue;
      if (!this.equal(actual[key], expected[key])) return false;
    }
    return true;
  }

  /**
   * The kind of both objects, or undefined if their types alone set them apart.
   * @type {(actual: any, expected: any) => number | undefined}
   */
  #commonKind(actual, expected) {
    const hasSamePrototype = Object.getPrototypeOf(actual) === Object.getPrototypeOf(expected);
    if (this.checksPrototypes && !hasSamePrototype) {
      const type = actual.constructor;
      if (type !== expected.constructor || !BUILT_IN_CLASSES.has(type)) return undefined;
    }
    const kind = kindOf(actual);
    if (kind !== kindOf(expected)) return undefined;
    const isTagged = actual[Symbol.toStringTag] !== expected[Symbol.toStringTag];
    if (isTagged && toString.call(actual) !== toString.call(expected)) return undefined;
    return kind;
  }

  /** @type {(actual: any, expected: any, kind: number) => boolean} */
  #sameContents(actual, expected, kind) {
    switch (kind) {
      case kinds.ORDINARY:
        return actual.constructor === Object || this.#sameHiddenState(actual, expected);
      case kinds.ARRAY:
        return this.isPartial
          ? isSubsequence(this, actual, expected)
          : this.#sameElements(actual, expected);
      case kinds.MAP:
      case kinds.SET:
        return sameEntries(
          this,
          withMethods(actual, kind),
          withMethods(expected, kind),
          kind === kinds.MAP,
        );
      case kinds.DATE:
        return Object.is(
          Date.prototype.getTime.call(actual),
          Date.prototype.getTime.call(expected),
        );
      case kinds.REGEXP:
        return ['source', 'flags', 'lastIndex'].every((key) => actual[key] === expected[key]);
      case kinds.ERROR:
        return this.#sameErrors(actual, expected);
      case kinds.TYPED_ARRAY:
        if (typedArrayName(actual) !== typedArrayName(expected)) return false;
        if (this.isLoose && typedArrayName(actual)?.startsWith('Float')) {
          return (
            actual.length === expected.length &&
            Array.prototype.every.call(actual, (item, index) => item === expected[index])
          );
        }
        return sameBytes(this, actual, expected);
      case kinds.DATA_VIEW:
      case kinds.ARRAY_BUFFER:
      case kinds.SHARED_ARRAY_BUFFER:
        return sameBytes(this, actual, expected);
      case kinds.PROMISE:
      case kinds.WEAK_MAP:
      case kinds.WEAK_SET:
        return false;
      default: {
        const unbox = kinds.BOX_TYPES.get(kind)?.prototype.valueOf;
        return unbox === undefined || Object.is(unbox.call(actual), unbox.call(expected));
      }
    }
  }

  /**
   * For the runtime's classes that keep their value in private fields.
   * @type {(actual: any, expected: any) => boolean}
   */
  #sameHiddenState(actual, expected) {
    if (actual instanceof Error || expected instanceof Error) {
      return (
        actual instanceof Error && expected instanceof Error && this.#sameErrors(actual, expected)
      );
    }
    if (actual[Symbol.toStringTag] === 'URL') return actual.href === expected.href;
    if (!isKeyObject(actual) && !isCryptoKey(actual)) return true;
    const { keyObjectMaterials, cryptoKeySlots, materialsEqual } = load(
      'internal/crypto/key_material',
    );
    if (isKeyObject(actual)) {
      return (
        isKeyObject(expected) &&
        materialsEqual(keyObjectMaterials.get(actual), keyObjectMaterials.get(expected))
      );
    }
    const [left, right] = [cryptoKeySlots.get(actual), cryptoKeySlots.get(expected)];
    return (
      right !== undefined &&
      ['extractable', 'algorithm', 'usages'].every((key) => this.equal(left[key], right[key])) &&
      materialsEqual(left.material, right.material)
    );
  }

  /** @type {(actual: any, expected: any) => boolean} */
  #sameErrors(actual, expected) {
    const hasCause = Object.hasOwn(expected, 'cause');
    if (Object.hasOwn(actual, 'cause') !== hasCause && (hasCause || !this.isPartial)) return false;
    return ERROR_PARTS.every((key) => {
      const isUnspecified =
        expected[key] === undefined || (key === 'message' && expected[key] === '');
      return (
        isListed(expected, key) ||
        (this.isPartial && isUnspecified) ||
        this.equal(actual[key], expected[key])
      );
    });
  }

  /** @type {(actual: unknown[], expected: unknown[]) => boolean} */
  #sameElements(actual, expected) {
    if (actual.length !== expected.length) return false;
    for (let index = 0; index < actual.length; index++) {
      const item = actual[index];
      const wanted = expected[index];
      const mayBeHole = item === undefined || wanted === undefined;
      if (mayBeHole && !(Object.hasOwn(actual, index) && Object.hasOwn(expected, index))) {
        // The length of a sparse array may be billions.
        return this.#sameKeys(actual, expected, Object.keys(actual), Object.keys(expected));
      }
      if (!this.equal(item, wanted)) return false;
    }
    return true;
  }

  /** @type {(actual: any, expected: any, kind: number) => boolean} */
  #sameProperties(actual, expected, kind) {
    const [shape, wanted] = [shapeOf(actual), shapeOf(expected)];
    if (shape && wanted && !this.isLoose)
      return this.#sameKeys(actual, expected, shape.keys, wanted.keys);
    if (kind === kinds.ARRAY || kind === kinds.TYPED_ARRAY) {
      return this.#sameKeys(actual, expected, this.#namedKeys(actual), this.#namedKeys(expected));
    }
    return (
      this.#sameKeys(actual, expected, Object.keys(actual), Object.keys(expected)) &&
      (this.isLoose ||
        this.#sameKeys(actual, expected, listedSymbols(actual), listedSymbols(expected)))
    );
  }

  /** @param {object} list */
  #namedKeys(list) {
    const keys = native.namedKeys(list, false);
    if (keys.length === 0) return keys;
    // V8 does not leave out the indices of a proxy.
    return keys.filter((key) => (typeof key === 'symbol' ? !this.isLoose : !isIndex(key)));
  }

  /** @type {(actual: any, expected: any, actualKeys: PropertyKey[], expectedKeys: PropertyKey[]) => boolean} */
  #sameKeys(actual, expected, actualKeys, expectedKeys) {
    if (actualKeys.length !== expectedKeys.length && !this.isPartial) return false;
    for (let index = 0; index < expectedKeys.length; index++) {
      const key = expectedKeys[index];
      if (key !== actualKeys[index] && !isListed(actual, key)) return false;
      if (!this.equal(actual[key], expected[key])) return false;
    }
    return true;
  }
}

/** @type {(actual: unknown, expected: unknown, skipPrototype?: unknown) => boolean} */
export function isDeepStrictEqual(actual, expected, skipPrototype) {
  return new Comparison('strict', Boolean(skipPrototype)).equal(actual, expected);
}

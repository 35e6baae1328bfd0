// What objects with the same hidden class have in common, found once for all of them.

import { SLOT_COUNT, shapeId } from 'native:shapes';
import { namedKeys } from 'native:types';

export class Shape {
  /** @type {string[] | undefined} Kept here by `inspect`: each key as it is printed. */
  prefixes = undefined;

  /**
   * @param {number} id
   * @param {object} sample
   */
  constructor(id, sample) {
    this.id = id;
    this.isArray = Array.isArray(sample);
    /** The enumerable keys, without indices. */
    this.keys = namedKeys(sample, false);
    /** Whether reading the keys runs no getter. */
    this.hasOnlyData = this.keys.every((key) =>
      Object.hasOwn(Object.getOwnPropertyDescriptor(sample, key) ?? {}, 'value'),
    );
    /** Whether it is a direct instance of Object or of Array, as a literal makes. */
    this.isLiteral =
      Object.getPrototypeOf(sample) === (this.isArray ? Array.prototype : Object.prototype) &&
      !Object.hasOwn(sample, 'constructor');
  }
}

/** @type {(Shape | undefined)[]} */
const shapes = Array.from({ length: SLOT_COUNT });
/** For each slot, the last id that came up. A class is studied only when it comes up again. */
const candidates = new Int32Array(SLOT_COUNT);

/**
 * The shape of an ordinary object or an array. Any object may have none.
 * @param {object} object
 */
export function shapeOf(object) {
  const id = shapeId(object);
  if (id === 0) return undefined;
  const slot = id % SLOT_COUNT;
  if (shapes[slot]?.id === id) return shapes[slot];
  if (candidates[slot] !== id) {
    candidates[slot] = id;
    return undefined;
  }
  shapes[slot] = new Shape(id, object);
  return shapes[slot];
}

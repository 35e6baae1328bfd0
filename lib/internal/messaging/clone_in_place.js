// A structured clone that stays in one thread needs no bytes in between. Copying the common
// containers here is several times faster than V8's serializer, which still gets all other values.

import * as native from 'native:messaging';

// What `native.kindOf` answers.
const ORDINARY = 0;
const ARRAY = 1;
const MAP = 2;
const SET = 3;
const DATE = 4;
const ERROR = 5;
const VIEW = 6;

/** Up to this many objects, a search is faster than a Map. */
const MOST_SEARCHED = 16;

/** From about this many objects on, the serializer's table of them beats a Map. */
const MANY_OBJECTS = 8192;
const LEAVE_TO_SERIALIZER = Symbol('leaveToSerializer');

const { forEach: forEachOfMap } = Map.prototype;
const { forEach: forEachOfSet } = Set.prototype;
const { getTime } = Date.prototype;

/** @type {(target: any, key: string, value: unknown) => void} */
function define(target, key, value) {
  Object.defineProperty(target, key, {
    value,
    writable: true,
    enumerable: true,
    configurable: true,
  });
}

/** @param {object} object */
function isInert(object) {
  const properties = Object.values(Object.getOwnPropertyDescriptors(object));
  return native.kindOf(object) === ORDINARY && properties.every((each) => 'value' in each);
}

class Cloner {
  /** Each object that has been met, followed by its clone. @type {object[]} */
  #recent = [];
  /** @type {Map<object, object> | undefined} */
  #clones = undefined;

  /** @param {object} object */
  #find(object) {
    if (this.#clones !== undefined) return this.#clones.get(object);
    const recent = this.#recent;
    for (let index = 0; index < recent.length; index += 2) {
      if (recent[index] === object) return recent[index + 1];
    }
    return undefined;
  }

  /** @type {<T extends object>(object: object, clone: T) => T} */
  #remember(object, clone) {
    if (this.#clones !== undefined) {
      this.#clones.set(object, clone);
    } else if (this.#recent.push(object, clone) > 2 * MOST_SEARCHED) {
      this.#clones = new Map();
      for (let index = 0; index < this.#recent.length; index += 2) {
        this.#clones.set(this.#recent[index], this.#recent[index + 1]);
      }
    }
    return clone;
  }

  /** Whether no getter can have run yet. */
  #canStartOver() {
    return (
      this.#clones === undefined &&
      this.#recent.every((object, index) => index % 2 === 1 || isInert(object))
    );
  }

  /** @type {(value: any) => any} */
  clone(value) {
    if (typeof value === 'object' && value !== null)
      return this.#find(value) ?? this.#cloneObject(value);
    return typeof value === 'function' || typeof value === 'symbol' ? native.clone(value) : value;
  }

  /** @param {any} object */
  #cloneObject(object) {
    switch (native.kindOf(object)) {
      case ORDINARY:
        return this.#cloneProperties(object, this.#remember(object, {}));
      case ARRAY:
        return this.#cloneArray(object);
      case MAP:
        return this.#cloneMap(object);
      case SET:
        return this.#cloneSet(object);
      case DATE:
        return this.#remember(object, new Date(getTime.call(object)));
      case ERROR:
        return this.#cloneError(object);
      case VIEW:
        return this.#cloneView(object);
      default:
        return this.#remember(object, native.clone(object));
    }
  }

  /** @type {(object: any, clone: any) => object} */
  #cloneProperties(object, clone) {
    for (const key in object) {
      // biome-ignore lint/suspicious/noPrototypeBuiltins: V8 makes this form free inside for-in.
      if (!Object.prototype.hasOwnProperty.call(object, key)) continue;
      const value = this.clone(object[key]);
      if (key in clone) define(clone, key, value);
      else clone[key] = value;
    }
    return clone;
  }

  /** @param {unknown[]} array */
  #cloneArray(array) {
    const { length } = array;
    if (
      length >= MANY_OBJECTS &&
      this.#canStartOver() &&
      typeof Object.getOwnPropertyDescriptor(array, 0)?.value === 'object'
    ) {
      throw LEAVE_TO_SERIALIZER;
    }
    /** @type {unknown[]} */
    const clone = this.#remember(array, []);
    for (let index = 0; index < length; index++) {
      const item = array[index];
      if (item === undefined && !(index in array)) {
        // A sparse array may be far longer than it has items.
        clone.length = length;
        return this.#cloneProperties(array, clone);
      }
      clone.push(this.clone(item));
    }
    for (const key of native.namesOf(array) ?? [])
      define(clone, key, this.clone(Reflect.get(array, key)));
    return clone;
  }

  /** @param {Map<unknown, unknown>} map */
  #cloneMap(map) {
    const clone = this.#remember(map, new Map());
    forEachOfMap.call(map, (value, key) => clone.set(this.clone(key), this.clone(value)));
    return clone;
  }

  /** @param {Set<unknown>} set */
  #cloneSet(set) {
    const clone = this.#remember(set, new Set());
    forEachOfSet.call(set, (value) => clone.add(this.clone(value)));
    return clone;
  }

  /**
   * V8 clones the view with its buffer. Only a further view of that buffer is made here.
   * @param {ArrayBufferView} view
   */
  #cloneView(view) {
    const buffer = /** @type {ArrayBuffer | undefined} */ (this.#find(view.buffer));
    if (buffer === undefined) {
      const clone = this.#remember(view, native.clone(view));
      this.#remember(view.buffer, clone.buffer);
      return clone;
    }
    const Type = Reflect.get(globalThis, Reflect.get(view, Symbol.toStringTag));
    const length = view.byteLength / (Type.BYTES_PER_ELEMENT ?? 1);
    const followsEnd = buffer.resizable && view.byteOffset + view.byteLength === buffer.byteLength;
    return this.#remember(view, new Type(buffer, view.byteOffset, followsEnd ? undefined : length));
  }

  /** @param {Error} error */
  #cloneError(error) {
    const clone = this.#remember(error, native.clone(error));
    // The cause may be met elsewhere too.
    if (Object.hasOwn(clone, 'cause')) clone.cause = this.clone(error.cause);
    return clone;
  }
}

/** @type {<T>(value: T) => T} */
export function cloneInPlace(value) {
  try {
    return new Cloner().clone(value);
  } catch (thrown) {
    if (thrown === LEAVE_TO_SERIALIZER) return native.clone(value);
    throw thrown;
  }
}

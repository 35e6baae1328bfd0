const FIRST_CAPACITY = 4;
const LARGEST_IDLE_CAPACITY = 1024;

/** @type {any[]} */
const NO_SLOTS = [];

/**
 * A double-ended queue on a ring, which allocates nothing until it is used.
 * @template T
 */
export class Queue {
  /** @type {any[]} The capacity is a power of two. */
  #slots = NO_SLOTS;
  #head = 0;
  length = 0;

  /** @param {T} item */
  push(item) {
    if (this.length === this.#slots.length) this.#grow();
    const slots = this.#slots;
    slots[(this.#head + this.length++) & (slots.length - 1)] = item;
  }

  /** @param {T} item */
  unshift(item) {
    if (this.length === this.#slots.length) this.#grow();
    this.#head = (this.#head - 1) & (this.#slots.length - 1);
    this.#slots[this.#head] = item;
    this.length++;
  }

  /** @returns {T} The first item of a queue that is not empty. */
  peek() {
    return this.#slots[this.#head];
  }

  /** @returns {T} The first item of a queue that is not empty. */
  shift() {
    const slots = this.#slots;
    const item = slots[this.#head];
    slots[this.#head] = undefined;
    this.#head = (this.#head + 1) & (slots.length - 1);
    if (--this.length === 0 && slots.length > LARGEST_IDLE_CAPACITY) this.clear();
    return item;
  }

  clear() {
    this.#slots = NO_SLOTS;
    this.#head = this.length = 0;
  }

  /** @returns {T[]} */
  toArray() {
    return this.#copy(this.length);
  }

  /** Empties the queue and returns what it held. */
  takeAll() {
    const items = this.toArray();
    this.clear();
    return items;
  }

  #grow() {
    this.#slots = this.#copy(Math.max(FIRST_CAPACITY, this.length * 2));
    this.#head = 0;
  }

  /** @param {number} capacity */
  #copy(capacity) {
    const slots = this.#slots;
    const items = new Array(capacity);
    for (let index = 0; index < this.length; index++) {
      items[index] = slots[(this.#head + index) & (slots.length - 1)];
    }
    return items;
  }
}

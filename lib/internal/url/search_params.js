import { codedError, invalidThis, missingArgs } from '../errors.js';
import { kCustomInspect } from '../symbols.js';
import defer * as inspection from '../util/inspect.js';
import { validateFunction } from '../validators.js';
import { defineInterface } from '../web_interface.js';
import { parseForm, serializeForm } from './form.js';
import { ABSENT } from './record.js';

/** @import { InspectOptions } from '../web_interface.js' */
/** @import { UrlRecord } from './record.js' */

const SURROGATE = /[\ud800-\udfff]/;

/** @param {unknown} value */
function toText(value) {
  const text = `${value}`;
  // `toWellFormed` leaves JavaScript on each call, and costs more than the test does.
  return SURROGATE.test(text) ? text.toWellFormed() : text;
}

/** @type {(value: unknown) => value is object} */
const isObject = (value) =>
  typeof value === 'function' || (typeof value === 'object' && value !== null);

/** @param {Iterable<any>} pairs */
function listOfPairs(pairs) {
  const list = [];
  for (const pair of pairs) {
    const isIterable = isObject(pair) && typeof Reflect.get(pair, Symbol.iterator) === 'function';
    const items = isIterable ? [.../** @type {unknown[]} */ (pair)] : [];
    if (items.length !== 2) {
      const message = 'Each query pair must be an iterable [name, value] tuple';
      throw codedError(TypeError, 'ERR_INVALID_TUPLE', message);
    }
    list.push(toText(items[0]), toText(items[1]));
  }
  return list;
}

/** @param {Record<PropertyKey, unknown>} object */
function listOfProperties(object) {
  /** @type {string[]} */
  const list = [];
  let hasRepairedName = false;
  for (const symbol of Object.getOwnPropertySymbols(object)) {
    // A symbol cannot be a name, and this throws as converting it does.
    if (Object.prototype.propertyIsEnumerable.call(object, symbol)) toText(symbol);
  }
  for (const key of Object.keys(object)) {
    const name = toText(key);
    hasRepairedName ||= name !== key;
    list.push(name, toText(object[key]));
  }
  // Lone surrogates can make two names one, and then the later value wins.
  return hasRepairedName ? [...new Map(pairsOf(list))].flat() : list;
}

/** @param {any} init */
function listOf(init) {
  if (!isObject(init)) {
    const query = toText(init);
    return parseForm(query, query.startsWith('?') ? 1 : 0, query.length);
  }
  const iterate = Reflect.get(init, Symbol.iterator);
  if (iterate === undefined || iterate === null) return listOfProperties(/** @type {any} */ (init));
  if (typeof iterate === 'function') return listOfPairs(/** @type {any} */ (init));
  throw codedError(TypeError, 'ERR_ARG_NOT_ITERABLE', 'Query pairs must be iterable');
}

/** @type {(list: string[]) => [string, string][]} */
function pairsOf(list) {
  return Array.from({ length: list.length / 2 }, (_, index) => [
    list[index * 2],
    list[index * 2 + 1],
  ]);
}

/** @type {(list: string[], name: string, value?: string, from?: number) => number} */
function find(list, name, value, from = 0) {
  for (let index = from; index < list.length; index += 2) {
    if (list[index] === name && (value === undefined || list[index + 1] === value)) return index;
  }
  return -1;
}

/** @type {(list: string[], name: string, value: string | undefined, from: number) => void} */
function removeAll(list, name, value, from) {
  let kept = find(list, name, value, from);
  if (kept < 0) return;
  for (let index = kept; index < list.length; index += 2) {
    if (list[index] === name && (value === undefined || list[index + 1] === value)) continue;
    list[kept++] = list[index];
    list[kept++] = list[index + 1];
  }
  list.length = kept;
}

/** @type {(name: string, items: string[], options: InspectOptions) => string} */
function showItems(name, items, options) {
  const line = items.join(', ');
  const fits = line.length <= options.breakLength && !line.includes('\n');
  return fits ? `${name} { ${line} }` : `${name} {\n  ${items.join(',\n  ')} }`;
}

/** @type {(params: unknown) => string[]} */
let checkedList;

/** @type {(params: URLSearchParams, record: UrlRecord) => void} */
let follow;

/**
 * Makes parameters show a URL's query, and change it.
 * @type {typeof follow}
 */
export const followUrl = (params, record) => follow(params, record);

/** @template T */
class ParamsIterator {
  #params;
  #pick;
  #index = 0;

  /**
   * @param {URLSearchParams} params
   * @param {(name: string, value: string) => T} pick
   */
  constructor(params, pick) {
    checkedList(params);
    this.#params = params;
    this.#pick = pick;
  }

  /** @returns {IteratorResult<T, undefined>} */
  next() {
    if (!isObject(this) || !(#params in this)) throw invalidThis('URLSearchParamsIterator');
    const list = checkedList(this.#params);
    const index = this.#index;
    if (index >= list.length) return { value: undefined, done: true };
    this.#index += 2;
    return { value: this.#pick(list[index], list[index + 1]), done: false };
  }

  [Symbol.iterator]() {
    return this;
  }

  /** @type {(depth: number, options: InspectOptions) => string} */
  [kCustomInspect](depth, options) {
    if (!isObject(this) || !(#params in this)) throw invalidThis('URLSearchParamsIterator');
    if (depth < 0) return options.stylize('[Object]', 'special');
    const rest = pairsOf(checkedList(this.#params).slice(this.#index));
    const items = rest.map((pair) => inspection.inspect(this.#pick(...pair), options));
    return showItems('URLSearchParams Iterator', items, options);
  }
}
Object.setPrototypeOf(ParamsIterator.prototype, Iterator.prototype);
Reflect.deleteProperty(ParamsIterator.prototype, 'constructor');
defineInterface(ParamsIterator, 'URLSearchParams Iterator');

export class URLSearchParams {
  /** @type {string[]} */
  #list;

  /** @type {UrlRecord | undefined} */
  #url;

  static {
    checkedList = (params) => {
      if (!isObject(params) || !(#list in params)) throw invalidThis('URLSearchParams');
      return params.#list;
    };
    follow = (params, record) => {
      const { href, searchStart, searchEnd } = record;
      params.#list = searchStart === ABSENT ? [] : parseForm(href, searchStart + 1, searchEnd);
      params.#url = record;
    };
  }

  /** @param {unknown} [init] */
  constructor(init = undefined) {
    this.#list = init === undefined ? [] : listOf(init);
  }

  get size() {
    return checkedList(this).length / 2;
  }

  /** @type {(name: string, value: string) => void} */
  append(name, value) {
    const list = checkedList(this);
    if (arguments.length < 2) throw missingArgs('name', 'value');
    list.push(toText(name), toText(value));
    this.#changed();
  }

  /** @type {(name: string, value?: string) => void} */
  delete(name, value = undefined) {
    const list = checkedList(this);
    if (arguments.length < 1) throw missingArgs('name');
    removeAll(list, toText(name), value === undefined ? undefined : toText(value), 0);
    this.#changed();
  }

  /** @param {string} name */
  get(name) {
    const list = checkedList(this);
    if (arguments.length < 1) throw missingArgs('name');
    const index = find(list, toText(name));
    return index < 0 ? null : list[index + 1];
  }

  /** @param {string} name */
  getAll(name) {
    const list = checkedList(this);
    if (arguments.length < 1) throw missingArgs('name');
    const wanted = toText(name);
    return list.filter((_, index) => index % 2 === 1 && list[index - 1] === wanted);
  }

  /** @type {(name: string, value?: string) => boolean} */
  has(name, value = undefined) {
    const list = checkedList(this);
    if (arguments.length < 1) throw missingArgs('name');
    return find(list, toText(name), value === undefined ? undefined : toText(value)) >= 0;
  }

  /** @type {(name: string, value: string) => void} */
  set(name, value) {
    const list = checkedList(this);
    if (arguments.length < 2) throw missingArgs('name', 'value');
    const key = toText(name);
    const text = toText(value);
    const index = find(list, key);
    if (index < 0) {
      list.push(key, text);
    } else {
      list[index + 1] = text;
      removeAll(list, key, undefined, index + 2);
    }
    this.#changed();
  }

  sort() {
    const pairs = pairsOf(checkedList(this));
    this.#list = pairs
      .sort(([first], [second]) => (first < second ? -1 : +(first > second)))
      .flat();
    this.#changed();
  }

  entries() {
    return new ParamsIterator(
      this,
      (name, value) => /** @type {[string, string]} */ ([name, value]),
    );
  }

  /** @type {(callback: (value: string, name: string, params: this) => void, thisArg?: unknown) => void} */
  forEach(callback, thisArg = undefined) {
    checkedList(this);
    validateFunction(callback, 'callback');
    for (let index = 0; index < this.#list.length; index += 2) {
      callback.call(thisArg, this.#list[index + 1], this.#list[index], this);
    }
  }

  keys() {
    return new ParamsIterator(this, (name) => name);
  }

  values() {
    return new ParamsIterator(this, (_name, value) => value);
  }

  toString() {
    return serializeForm(checkedList(this));
  }

  /** @type {(depth: number, options: InspectOptions) => string} */
  [kCustomInspect](depth, options) {
    const pairs = pairsOf(checkedList(this));
    if (depth < 0) return options.stylize('[Object]', 'special');
    if (pairs.length === 0) return `${this.constructor.name} {}`;
    const items = pairs.map((pair) =>
      pair.map((text) => inspection.inspect(text, options)).join(' => '),
    );
    return showItems(this.constructor.name, items, options);
  }

  #changed() {
    if (this.#url !== undefined) this.#url.pendingSearch ??= () => serializeForm(this.#list);
  }
}
defineInterface(URLSearchParams);
Object.defineProperty(URLSearchParams.prototype, Symbol.iterator, {
  value: URLSearchParams.prototype.entries,
  writable: true,
  configurable: true,
});

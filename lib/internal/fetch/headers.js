import { invalidThis } from '../errors.js';
import { defineInterface } from '../web_interface.js';
import { headerKey } from '../http/syntax.js';
import { kCustomInspect } from '../symbols.js';
import {
  appendHeader,
  deleteHeader,
  getHeader,
  hasHeader,
  STRIDE,
  sortedPairs,
} from './header_list.js';
import { isObject, makePairIterable, requireArguments } from './web_idl.js';

/** @import { HeaderList } from './header_list.js' */

const NEEDS_CARE = /^[\t ]|[\t ]$|[\0\r\n\u0100-\uffff]/;
const NOT_A_BYTE = /[\u0100-\uffff]/;
const FORBIDDEN = /[\0\r\n]/;
const WHITE_SPACE = '\t\n\r ';

/** Lets this module make a `Headers` around a list that exists. */
const kAdopt = Symbol('adopt');

/** @type {(name: string, where: string) => string} */
function toKey(name, where) {
  const key = headerKey(name);
  if (key === undefined) throw new TypeError(`${where}: "${name}" is an invalid header name.`);
  return key;
}

/** @type {(given: unknown, where: string) => string} */
function toValue(given, where) {
  const text = `${given}`;
  if (!NEEDS_CARE.test(text)) return text;

  const index = text.search(NOT_A_BYTE);
  if (index >= 0) {
    throw new TypeError(
      `Cannot convert argument to a ByteString because the character at index ${index} ` +
        `has a value of ${text.charCodeAt(index)} which is greater than 255.`,
    );
  }
  let [start, end] = [0, text.length];
  while (start < end && WHITE_SPACE.includes(text[start])) start++;
  while (end > start && WHITE_SPACE.includes(text[end - 1])) end--;
  const value = text.slice(start, end);
  if (FORBIDDEN.test(value))
    throw new TypeError(`${where}: "${value}" is an invalid header value.`);
  return value;
}

/** @type {(list: HeaderList, name: unknown, value: unknown) => void} */
function append(list, name, value) {
  const text = `${name}`;
  appendHeader(list, toKey(text, 'Headers.append'), text, toValue(value, 'Headers.append'));
}

/** @type {(value: object) => HeaderList | undefined} */
let listIn;

/** @type {(list: HeaderList, isImmutable: boolean) => Headers} */
let adopt;

/**
 * Converts a `HeadersInit`.
 * @param {unknown} init
 * @returns {HeaderList}
 */
export function toHeaderList(init) {
  if (!isObject(init)) {
    throw new TypeError('Headers constructor: Expected a sequence of pairs or a record.');
  }
  const iterate = init[Symbol.iterator];
  /** @type {HeaderList} */
  const list = [];
  if (iterate === undefined) {
    for (const name of Object.keys(init)) append(list, name, init[name]);
    return list;
  }
  const own = iterate === ownIterator ? listIn(init) : undefined;
  if (own !== undefined) return own.slice();

  for (const item of /** @type {Iterable<any>} */ (init)) {
    const pair = isObject(item) ? [.../** @type {any} */ (item)] : [item];
    if (pair.length !== 2) {
      throw new TypeError(
        `Headers constructor: expected name/value pair to be length 2, found ${pair.length}.`,
      );
    }
    append(list, pair[0], pair[1]);
  }
  return list;
}

/** @type {(list: HeaderList, isImmutable: boolean) => Headers} */
export function headersAround(list, isImmutable) {
  return adopt(list, isImmutable);
}

export class Headers {
  /** @type {HeaderList} */
  #list;
  #isImmutable = false;
  /** @type {[string, string][] | null} */
  #sorted = null;

  /**
   * @param {unknown} [init]
   * @param {HeaderList} [adopted]
   */
  constructor(init = undefined, adopted = undefined) {
    if (init === kAdopt) this.#list = /** @type {HeaderList} */ (adopted);
    else this.#list = init === undefined ? [] : toHeaderList(init);
  }

  /** @param {Headers} receiver */
  static #checked(receiver) {
    if (isObject(receiver) && #list in receiver) return receiver;
    throw invalidThis('Headers');
  }

  #listToChange() {
    if (this.#isImmutable) throw new TypeError('immutable');
    this.#sorted = null;
    return this.#list;
  }

  /** @type {(name: string, value: string) => void} */
  append(name, value) {
    requireArguments(arguments.length, 2, 'Headers.append');
    append(Headers.#checked(this).#listToChange(), name, value);
  }

  /** @param {string} name */
  delete(name) {
    requireArguments(arguments.length, 1, 'Headers.delete');
    deleteHeader(Headers.#checked(this).#listToChange(), toKey(`${name}`, 'Headers.delete'));
  }

  /** @param {string} name */
  get(name) {
    requireArguments(arguments.length, 1, 'Headers.get');
    return getHeader(Headers.#checked(this).#list, toKey(`${name}`, 'Headers.get'));
  }

  /** @param {string} name */
  has(name) {
    requireArguments(arguments.length, 1, 'Headers.has');
    return hasHeader(Headers.#checked(this).#list, toKey(`${name}`, 'Headers.has'));
  }

  /** @type {(name: string, value: string) => void} */
  set(name, value) {
    requireArguments(arguments.length, 2, 'Headers.set');
    const text = `${name}`;
    const key = toKey(text, 'Headers.set');
    const checked = toValue(value, 'Headers.set');
    const list = Headers.#checked(this).#listToChange();
    deleteHeader(list, key);
    list.push(key, text, checked);
  }

  getSetCookie() {
    return Headers.#checked(this)
      .#pairs()
      .filter((pair) => pair[0] === 'set-cookie')
      .map((pair) => pair[1]);
  }

  #pairs() {
    this.#sorted ??= sortedPairs(this.#list);
    return this.#sorted;
  }

  /** @type {(depth: number, options: object, inspect: Function) => string} */
  [kCustomInspect](_depth, options, inspect) {
    const list = this.#list;
    const shown = new Map();
    for (let index = 0; index < list.length; index += STRIDE) {
      shown.set(list[index + 1], getHeader(list, list[index]));
    }
    return `Headers ${inspect(Object.fromEntries(shown), options)}`;
  }

  static {
    listIn = (value) => (#list in value ? value.#list : undefined);
    adopt = (list, isImmutable) => {
      const headers = new Headers(kAdopt, list);
      headers.#isImmutable = isImmutable;
      return headers;
    };
    makePairIterable(Headers, (headers) => Headers.#checked(headers).#pairs());
  }
}
defineInterface(Headers);

const ownIterator = Reflect.get(Headers.prototype, Symbol.iterator);

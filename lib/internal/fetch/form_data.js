import { defineInterface } from '../web_interface.js';
import defer * as blobs from '../blob/globals.js';
import { kCustomInspect } from '../symbols.js';
import { makePairIterable, requireArguments, toUsvString } from './web_idl.js';

/** @import { File } from '../blob/globals.js' */
/** @typedef {[name: string, value: string | File]} Entry */

/**
 * @param {string} where
 * @param {unknown} name
 * @param {unknown} value
 * @param {unknown} filename
 * @returns {Entry}
 */
function makeEntry(where, name, value, filename) {
  const key = toUsvString(name);
  if (!(value instanceof blobs.Blob)) {
    if (filename === undefined) return [key, toUsvString(value)];
    throw new TypeError(`${where}: parameter 2 is not of type 'Blob'.`);
  }
  const file = value instanceof blobs.File ? value : undefined;
  if (file !== undefined && filename === undefined) return [key, file];
  const options = { type: value.type, lastModified: file?.lastModified };
  return [
    key,
    new blobs.File([value], filename === undefined ? 'blob' : toUsvString(filename), options),
  ];
}

export class FormData {
  /** @type {Entry[]} */
  #entries = [];

  /** @param {undefined} [form] */
  constructor(form = undefined) {
    if (form !== undefined) {
      throw new TypeError('FormData constructor: Argument 1 could not be converted to: undefined.');
    }
  }

  /** @type {(name: string, value: unknown, filename?: string) => void} */
  append(name, value, filename = undefined) {
    requireArguments(arguments.length, 2, 'FormData.append');
    this.#entries.push(makeEntry('FormData.append', name, value, filename));
  }

  /** @param {string} name */
  delete(name) {
    requireArguments(arguments.length, 1, 'FormData.delete');
    const key = toUsvString(name);
    this.#entries = this.#entries.filter((entry) => entry[0] !== key);
  }

  /** @param {string} name */
  get(name) {
    requireArguments(arguments.length, 1, 'FormData.get');
    const key = toUsvString(name);
    return this.#entries.find((entry) => entry[0] === key)?.[1] ?? null;
  }

  /** @param {string} name */
  getAll(name) {
    requireArguments(arguments.length, 1, 'FormData.getAll');
    const key = toUsvString(name);
    return this.#entries.filter((entry) => entry[0] === key).map((entry) => entry[1]);
  }

  /** @param {string} name */
  has(name) {
    requireArguments(arguments.length, 1, 'FormData.has');
    const key = toUsvString(name);
    return this.#entries.some((entry) => entry[0] === key);
  }

  /** @type {(name: string, value: unknown, filename?: string) => void} */
  set(name, value, filename = undefined) {
    requireArguments(arguments.length, 2, 'FormData.set');
    const entry = makeEntry('FormData.set', name, value, filename);
    const first = this.#entries.findIndex((each) => each[0] === entry[0]);
    if (first < 0) {
      this.#entries.push(entry);
      return;
    }
    this.#entries[first] = entry;
    this.#entries = this.#entries.filter((each) => each === entry || each[0] !== entry[0]);
  }

  /** @type {(depth: number, options: object, inspect: Function) => string} */
  [kCustomInspect](_depth, options, inspect) {
    const groups = [...Map.groupBy(this.#entries, (entry) => entry[0])];
    const shown = groups.map(([name, all]) => [
      name,
      all.length === 1 ? all[0][1] : all.map((entry) => entry[1]),
    ]);
    return `FormData ${inspect(Object.fromEntries(shown), options)}`;
  }

  static {
    makePairIterable(FormData, (form) => form.#entries);
  }
}
defineInterface(FormData);

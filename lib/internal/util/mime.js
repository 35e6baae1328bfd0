// MIME types, as the WHATWG MIME Sniffing standard parses and writes them.

import { codedError } from '../errors.js';

const NOT_TOKEN = /[^!#$%&'*+\-.^_`|~A-Za-z0-9]/;
const NOT_QUOTABLE = /[^\t\x20-\x7e\x80-\xff]/;
const SPACES = '\t\n\r ';
const PARAMETER = /;[\t\n\r ]*([^;=]*)(?:=(?:"((?:[^"\\]|\\.)*\\?)[^;]*|([^;]*)))?/gs;

/** @param {string} text */
function trimEnd(text) {
  let end = text.length;
  while (end > 0 && SPACES.includes(text[end - 1])) end--;
  return text.slice(0, end);
}

/** @type {(part: string, source: string, index: number) => Error} */
function syntaxError(part, source, index) {
  const message = `The MIME syntax for a ${part} in "${source}" is invalid${index < 0 ? '' : ` at ${index}`}`;
  return codedError(TypeError, 'ERR_INVALID_MIME_SYNTAX', message);
}

/** @param {string} text */
const isToken = (text) => text !== '' && !NOT_TOKEN.test(text);

/** @type {(text: string, part: string, source?: string) => string} */
function toToken(text, part, source = text) {
  if (!isToken(text)) throw syntaxError(part, source, text.search(NOT_TOKEN));
  return text.toLowerCase();
}

/** @param {unknown} name */
const toKey = (name) => `${name}`.replace(/[A-Z]/g, (letter) => letter.toLowerCase());

export class MIMEParams {
  /** @type {Map<string, string>} */
  #values = new Map();

  /** @param {string} name */
  delete(name) {
    this.#values.delete(toKey(name));
  }

  /** @param {string} name */
  get(name) {
    return this.#values.get(toKey(name)) ?? null;
  }

  /** @param {string} name */
  has(name) {
    return this.#values.has(toKey(name));
  }

  /** @type {(name: string, value: string) => void} */
  set(name, value) {
    const [key, text] = [toToken(`${name}`, 'parameter name'), `${value}`];
    if (NOT_QUOTABLE.test(text))
      throw syntaxError('parameter value', text, text.search(NOT_QUOTABLE));
    this.#values.set(key, text);
  }

  entries() {
    return this.#values.entries();
  }

  keys() {
    return this.#values.keys();
  }

  values() {
    return this.#values.values();
  }

  [Symbol.iterator]() {
    return this.entries();
  }

  toString() {
    /** @param {string} value */
    const written = (value) => (isToken(value) ? value : `"${value.replace(/["\\]/g, '\\$&')}"`);
    return [...this.#values].map(([name, value]) => `${name}=${written(value)}`).join(';');
  }

  toJSON() {
    return this.toString();
  }
}

export class MIMEType {
  #type;
  #subtype;
  #params = new MIMEParams();

  /** @param {unknown} input */
  constructor(input) {
    const source = `${input}`;
    const text = trimEnd(source).replace(/^[\t\n\r ]+/, '');
    const slash = text.indexOf('/');
    if (slash < 0) throw syntaxError('type', source, text.search(NOT_TOKEN));
    const [subtype] = text.slice(slash + 1).split(';', 1);
    this.#type = toToken(text.slice(0, slash), 'type', source);
    this.#subtype = toToken(trimEnd(subtype), 'subtype', source);

    for (const [, name, quoted, bare = ''] of text.matchAll(PARAMETER)) {
      const value = quoted?.replace(/\\(.)/gs, '$1') ?? (trimEnd(bare) || undefined);
      if (value === undefined || !isToken(name) || NOT_QUOTABLE.test(value)) continue;
      if (!this.#params.has(name)) this.#params.set(name, value);
    }
  }

  /**
   * Gives null where the constructor throws.
   * @param {unknown} input
   */
  static parse(input) {
    const source = `${input}`;
    try {
      return new MIMEType(source);
    } catch {
      return null;
    }
  }

  get type() {
    return this.#type;
  }

  set type(value) {
    this.#type = toToken(`${value}`, 'type');
  }

  get subtype() {
    return this.#subtype;
  }

  set subtype(value) {
    this.#subtype = toToken(`${value}`, 'subtype');
  }

  get essence() {
    return `${this.#type}/${this.#subtype}`;
  }

  get params() {
    return this.#params;
  }

  toString() {
    const params = this.#params.toString();
    return params === '' ? this.essence : `${this.essence};${params}`;
  }

  toJSON() {
    return this.toString();
  }
}

// Checks of the headers that a program sends, and the methods that edit them.

import { codedError, invalidArgType } from '../errors.js';
import { validateString } from '../validators.js';
import { headersSent, invalidCharacter, invalidToken } from './errors.js';
import { hasInvalidCharacter, headerKey } from './syntax.js';

/** @import { Outbox } from './outbox.js' */

export const kOutbox = Symbol('outbox');

/** `Outbox.fields` has for each header its name in lower case, its name as given, and its value. */
export const STRIDE = 3;

const BREAKS_A_LINE = /[\0\r\n\u0100-\uffff]/;

/**
 * @param {unknown} name
 * @param {string} [label]
 * @returns {string} The name in lower case.
 */
export function checkedKey(name, label = 'Header name') {
  const key = typeof name === 'string' ? headerKey(name) : undefined;
  if (key === undefined) throw invalidToken(label, name);
  return key;
}

/** @type {(name: string, value: unknown, isLenient?: boolean) => void} */
export function checkValue(name, value, isLenient = false) {
  if (typeof value === 'number') return;
  if (value === undefined) {
    const message = `Invalid value "${value}" for header "${name}"`;
    throw codedError(TypeError, 'ERR_HTTP_INVALID_HEADER_VALUE', message);
  }
  const text = `${value}`;
  if (isLenient ? BREAKS_A_LINE.test(text) : hasInvalidCharacter(text)) {
    throw invalidCharacter('header content', name);
  }
}

/** @type {(fields: any[], key: string) => number} */
function find(fields, key) {
  for (let index = 0; index < fields.length; index += STRIDE) {
    if (fields[index] === key) return index;
  }
  return -1;
}

/** @type {(outbox: Outbox, name: string) => number} */
function findName(outbox, name) {
  validateString(name, 'name');
  return outbox.fields === null ? -1 : find(outbox.fields, headerKey(name) ?? '');
}

/** @type {(outbox: Outbox, part: number) => string[]} */
function column(outbox, part) {
  return outbox.fields?.filter((_, index) => index % STRIDE === part) ?? [];
}

/** @type {Record<string, any> & ThisType<any>} */
export const headerMethods = {
  /** @type {(name: string, value: unknown) => unknown} */
  setHeader(name, value) {
    if (this._header) throw headersSent('set');
    const key = checkedKey(name);
    /** @type {Outbox} */
    const outbox = this[kOutbox];
    checkValue(name, value, outbox.isLenient);
    const { fields } = outbox;
    if (fields === null) {
      outbox.fields = [key, name, value];
      return this;
    }
    const index = find(fields, key);
    if (index < 0) {
      fields.push(key, name, value);
    } else {
      fields[index + 1] = name;
      fields[index + 2] = value;
    }
    return this;
  },

  /** @param {any} headers A `Headers` or a `Map`. */
  setHeaders(headers) {
    if (this._header) throw headersSent('set');
    if (
      Array.isArray(headers) ||
      typeof headers?.keys !== 'function' ||
      typeof headers.get !== 'function'
    ) {
      throw invalidArgType('headers', ['Headers', 'Map'], headers);
    }
    const cookies = [];
    for (const [name, value] of headers) {
      if (name === 'set-cookie') cookies.push(value);
      else this.setHeader(name, value);
    }
    if (cookies.length > 0) this.setHeader('set-cookie', cookies.flat());
    return this;
  },

  /** @type {(name: string, value: unknown) => unknown} */
  appendHeader(name, value) {
    if (this._header) throw headersSent('append');
    checkedKey(name);
    const outbox = this[kOutbox];
    const index = findName(outbox, name);
    if (index < 0) return this.setHeader(name, value);
    checkValue(name, value, outbox.isLenient);
    outbox.fields[index + 2] = [outbox.fields[index + 2], value].flat();
    return this;
  },

  /** @param {string} name */
  getHeader(name) {
    const outbox = this[kOutbox];
    const index = findName(outbox, name);
    return index < 0 ? undefined : outbox.fields[index + 2];
  },

  /** @param {string} name */
  hasHeader(name) {
    return findName(this[kOutbox], name) >= 0;
  },

  getHeaderNames() {
    return column(this[kOutbox], 0);
  },

  getRawHeaderNames() {
    return column(this[kOutbox], 1);
  },

  getHeaders() {
    const fields = this[kOutbox].fields ?? [];
    const headers = Object.create(null);
    for (let index = 0; index < fields.length; index += STRIDE)
      headers[fields[index]] = fields[index + 2];
    return headers;
  },

  /** @param {string} name */
  removeHeader(name) {
    const outbox = this[kOutbox];
    const index = findName(outbox, name);
    if (this._header) throw headersSent('remove');
    if (index >= 0) outbox.fields.splice(index, STRIDE);
    const key = headerKey(name) ?? '';
    if (key === 'date') this.sendDate = false;
    else outbox.suppress(key);
  },
};

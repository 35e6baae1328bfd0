import * as native from 'native:url_pattern';
import { codedError, invalidArgType } from '../errors.js';
import { kCustomInspect } from '../symbols.js';
import { defineInterface, inspectFields } from '../web_interface.js';
import { URL } from './globals.js';

/** @typedef {string | Record<string, unknown> | null} Input */

const PARTS = [
  'protocol',
  'username',
  'password',
  'hostname',
  'port',
  'pathname',
  'search',
  'hash',
];
const INIT_KEYS = [...PARTS, 'baseURL'];

const invalidPattern = () =>
  codedError(TypeError, 'ERR_INVALID_URL_PATTERN', 'Failed to construct URLPattern');

/** @type {(input: unknown) => (string | undefined)[]} */
function readInit(input) {
  if (typeof input !== 'object') throw invalidArgType('input', ['string', 'Object'], input);
  return INIT_KEYS.map((key) => {
    const value = input === null ? undefined : Reflect.get(input, key);
    return value === undefined ? undefined : `${value}`;
  });
}

/** @param {unknown} base */
function baseText(base) {
  if (typeof base === 'string' || base === null || base === undefined || base instanceof URL)
    return `${base}`;
  throw invalidArgType('baseURL', 'string', base);
}

/**
 * The value of each part, or undefined if the input is no URL.
 * @type {(input: Input, base: unknown) => string[] | undefined}
 */
function valuesOf(input, base) {
  if (typeof input !== 'string' && !(input instanceof URL)) {
    const init = readInit(input);
    if (base === undefined) return native.canonicalize(init);
    throw codedError(TypeError, 'ERR_OPERATION_FAILED', 'A base URL goes only with a string');
  }
  const url = URL.parse(input, base === undefined ? undefined : baseText(base));
  if (url === null) return undefined;
  const { protocol, username, password, hostname, port, pathname, search, hash } = url;
  return [
    protocol.slice(0, -1),
    username,
    password,
    hostname,
    port,
    pathname,
    search.slice(1),
    hash.slice(1),
  ];
}

/** @type {(component: native.Component, ignoresCase: boolean) => RegExp} */
function toExpression([, source, exact], ignoresCase) {
  try {
    return new RegExp(source ?? `^${RegExp.escape(exact)}$`, ignoresCase ? 'vi' : 'v');
  } catch {
    throw invalidPattern();
  }
}

export class URLPattern {
  #components;
  #expressions;

  /** @param {[input?: Input, baseOrOptions?: any, options?: any]} args */
  constructor(...args) {
    const [input = {}] = args;
    const hasBase = args.length > 2 || typeof args[1] === 'string' || args[1] instanceof URL;
    const options = args[hasBase ? 2 : 1] ?? {};
    const isText = typeof input === 'string';
    const init = isText ? [] : readInit(input);
    const base = hasBase ? baseText(args[1]) : undefined;
    if (typeof options !== 'object') throw invalidArgType('options', 'Object', options);
    const ignoresCase = Boolean(options.ignoreCase);

    const components = native.compile(isText ? input : undefined, base, init);
    if (components === undefined) throw invalidPattern();
    this.#components = components;
    this.#expressions = components.map((component, index) =>
      toExpression(component, ignoresCase && index >= PARTS.indexOf('pathname')),
    );
  }

  static {
    for (const [index, name] of PARTS.entries()) {
      Object.defineProperty(URLPattern.prototype, name, {
        configurable: true,
        /** @this {URLPattern} */
        get() {
          return this.#components[index][0];
        },
      });
    }
  }

  get hasRegExpGroups() {
    return this.#components.some((component) => component[4]);
  }

  /** @type {(input?: Input, baseURL?: string) => boolean} */
  test(input = {}, baseURL = undefined) {
    const values = valuesOf(input, baseURL);
    return (
      values !== undefined &&
      this.#expressions.every((expression, index) => expression.test(values[index]))
    );
  }

  /** @type {(input?: Input, baseURL?: string) => object | null} */
  exec(input = {}, baseURL = undefined) {
    const values = valuesOf(input, baseURL);
    if (values === undefined) return null;
    const results = [];
    for (const [index, expression] of this.#expressions.entries()) {
      const match = expression.exec(values[index]);
      if (match === null) return null;
      const groups = Object.fromEntries(
        this.#components[index][3].map((name, group) => [name, match[group + 1]]),
      );
      results.push({ groups, input: values[index] });
    }
    const [protocol, username, password, hostname, port, pathname, search, hash] = results;
    const inputs = baseURL === undefined ? [input] : [input, baseURL];
    return { hash, hostname, inputs, password, pathname, port, protocol, search, username };
  }

  /** @type {(depth: number, options: object) => string} */
  [kCustomInspect](depth, options) {
    const fields = [...PARTS, 'hasRegExpGroups'].map((name) => [name, Reflect.get(this, name)]);
    return inspectFields(this, Object.fromEntries(fields), depth, options);
  }
}
defineInterface(URLPattern);

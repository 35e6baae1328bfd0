// What an object or a function is called.

import * as native from 'native:types';

/** @typedef {import('./printer.js').Printer} Printer */

const BUILT_IN_NAMES = new Set(
  `Object Function Array Number Boolean String Symbol Date Promise RegExp Error AggregateError
  EvalError RangeError ReferenceError SyntaxError TypeError URIError JSON Math ArrayBuffer Atomics
  Uint8Array Int8Array Uint16Array Int16Array Uint32Array Int32Array BigUint64Array BigInt64Array
  Uint8ClampedArray Float32Array Float64Array DataView Map BigInt Set WeakMap WeakSet Proxy Reflect
  FinalizationRegistry WeakRef Iterator Intl`.split(/\s+/),
);

/** @type {Map<object, string>} Prototypes that keep their name whatever `constructor` says. */
const FIXED_NAMES = new Map(
  [
    Array,
    ArrayBuffer,
    Function,
    Map,
    Set,
    Object,
    RegExp,
    Date,
    DataView,
    String,
    Number,
    Boolean,
    Promise,
    WeakMap,
    WeakSet,
    Error,
    AggregateError,
    RangeError,
    TypeError,
  ].map((type) => [type.prototype, type.name]),
);

/**
 * Whether `prototype` is that of one of the language's classes, in any realm.
 * @param {object} prototype
 */
export function isBuiltInPrototype(prototype) {
  const type = Object.getOwnPropertyDescriptor(prototype, 'constructor')?.value;
  return typeof type === 'function' && BUILT_IN_NAMES.has(type.name);
}

/** @type {(value: object, type: Function) => boolean} */
function isInstance(value, type) {
  try {
    return value instanceof type;
  } catch {
    return false;
  }
}

/**
 * The name of the nearest named class, or null for an object without a prototype.
 * @type {(printer: Printer, value: object, level: number) => string | null}
 */
export function className(printer, value, level) {
  const prototype = Object.getPrototypeOf(value);
  if (prototype === null) return null;
  if (!Object.hasOwn(value, 'constructor')) {
    if (prototype === Object.prototype) return 'Object';
    if (prototype === Array.prototype) return 'Array';
  }
  for (let owner = value; owner !== null; owner = Object.getPrototypeOf(owner)) {
    const fixed = FIXED_NAMES.get(owner);
    if (fixed !== undefined && owner !== value) return fixed;
    const type = Object.getOwnPropertyDescriptor(owner, 'constructor')?.value;
    if (typeof type === 'function' && type.name !== '' && isInstance(value, type)) {
      return String(type.name);
    }
  }

  const own = native.constructorName(value);
  if (level > printer.depth) return `${own} <Complex prototype>`;
  const inherited =
    className(printer, prototype, level + 1) ??
    printer.with({ customInspect: false, depth: -1 }).show(prototype, 0);
  return `${own} <${inherited}>`;
}

/**
 * The object's `Symbol.toStringTag`, unless that is shown among its properties.
 * @type {(printer: Printer, value: any) => string}
 */
export function tagOf(printer, value) {
  let tag;
  try {
    tag = value[Symbol.toStringTag];
  } catch {
    return '';
  }
  if (typeof tag !== 'string') return '';
  const own = Object.getOwnPropertyDescriptor(value, Symbol.toStringTag);
  return own !== undefined && (own.enumerable || printer.showHidden) ? '' : tag;
}

/**
 * Such as "Map(2)", "Foo [Bar]" or "[Object: null prototype]".
 * @type {(name: string | null, tag: string, kindName: string, size?: string) => string}
 */
export function title(name, tag, kindName, size = '') {
  const start = name === null ? `[${kindName}${size}: null prototype]` : name + size;
  if (tag === '' || (name === null ? tag === kindName : containsWord(name, tag))) return start;
  return `${start} [${tag}]`;
}

/** @type {(name: string, word: string) => boolean} */
function containsWord(name, word) {
  const index = name.indexOf(word);
  const next = name.charAt(index + word.length);
  return index >= 0 && (next === '' || next !== next.toLowerCase());
}

/** @param {Function} value */
function isClass(value) {
  const source = Function.prototype.toString.call(value);
  if (!source.startsWith('class') || !source.endsWith('}')) return false;
  // A method may be named `class`, or start with that word.
  return /^class(?:\s|\/\*.*?\*\/|\/\/[^\n]*\n)*(?:\{|(?<!class)[^\s(/])/s.test(source);
}

/** @type {(printer: Printer, value: Function, name: string | null, tag: string) => string} */
export function functionLabel(printer, value, name, tag) {
  const tagged = tag !== '' && tag !== name ? ` [${tag}]` : '';
  if (isClass(value)) {
    const own = (Object.hasOwn(value, 'name') && value.name) || '(anonymous)';
    const type = name === 'Function' || name === null ? '' : ` [${name}]`;
    const parent = name === null ? '[null prototype]' : Object.getPrototypeOf(value).name;
    return `[class ${String(own)}${type}${tagged}${parent ? ` extends ${String(parent)}` : ''}]`;
  }
  const kind = `${native.isAsyncFunction(value) ? 'Async' : ''}${native.isGeneratorFunction(value) ? 'Generator' : ''}Function`;
  const own = typeof value.name === 'string' ? value.name : printer.show(value.name, 0);
  const orphan = name === null ? ' (null prototype)' : '';
  const type = name === kind || name === null ? '' : ` ${name}`;
  return `[${kind}${orphan}${own === '' ? ' (anonymous)' : `: ${own}`}]${type}${tagged}`;
}

// One run of `inspect`: its options, where it is in the value, and the walk through it.

import * as native from 'native:types';
import { kCustomInspect } from '../../symbols.js';
import * as kinds from '../kinds.js';
import { shapeOf } from '../shapes.js';
import { PAIR } from './collections.js';
import { arrange, newLine } from './layout.js';
import { isBuiltInPrototype, title } from './naming.js';
import { outlineOf } from './outline.js';
import { bigIntText, numberText, showString } from './primitives.js';
import {
  addDataProperties,
  showAccessor,
  showExport,
  showInherited,
  showProperty,
} from './properties.js';
import { paint, styles } from './styles.js';

/** @typedef {Record<string, any>} Options */
/** @typedef {import('./outline.js').Outline} Outline */

/** Past this many characters, nothing more is expanded, as a string could not hold the result. */
const LONGEST_OUTPUT = 2 ** 27;

/** @type {Options} */
export const defaultOptions = Object.seal({
  showHidden: false,
  depth: 2,
  colors: false,
  customInspect: true,
  showProxy: false,
  maxArrayLength: 100,
  maxStringLength: 10000,
  breakLength: 80,
  compact: 3,
  sorted: false,
  getters: false,
  numericSeparator: false,
});

/** @type {(text: string, style: string) => string} */
const withoutColor = (text) => text;

/** @type {(text: string, style: string) => string} */
function withColor(text, style) {
  const color = styles[style];
  if (color === undefined) return text;
  return typeof color === 'function' ? color(text) : paint(text, color);
}

/** @param {any} error */
const isStackOverflow = (error) =>
  error?.name === 'RangeError' && error.message === 'Maximum call stack size exceeded';

export class Printer {
  indent = 0;
  /** The level of the object that was opened last. */
  lastLevel = 0;
  /** Goes up whenever a text may hold a line break, so that the others need no search for one. */
  lineBreaks = 0;
  hidesBytes = false;
  /** @type {object[]} */
  ancestors = [];
  /** @type {Map<object, number> | undefined} The numbers of the objects that contain themselves. */
  #cycles = undefined;
  #printedLength = 0;
  #options;
  #inspect;

  /**
   * @param {Options} options With every key of `defaultOptions`.
   * @param {Function} inspect What custom inspectors get to call.
   */
  constructor(options, inspect) {
    this.#options = options;
    this.#inspect = inspect;
    /** @type {boolean} */
    this.showHidden = Boolean(options.showHidden);
    /** @type {boolean} */
    this.colors = Boolean(options.colors);
    /** @type {number} */
    this.depth = options.depth === null ? Infinity : options.depth;
    this.maxArrayLength = Math.max(0, options.maxArrayLength ?? Infinity);
    /** @type {number} */
    this.maxStringLength = options.maxStringLength ?? Infinity;
    /** @type {number} */
    this.breakLength = options.breakLength;
    /** @type {number | boolean} */
    this.compact = options.compact;
    /** @type {boolean | 'get' | 'set'} */
    this.getters = options.getters;
    /** @type {(text: string, style: string) => string} */
    this.stylize = this.colors ? withColor : (options.stylize ?? withoutColor);
    this.isStyled = this.stylize !== withoutColor;
  }

  /** @param {Options} changes */
  with(changes) {
    return new Printer({ ...this.#options, ...changes }, this.#inspect);
  }

  /**
   * @param {any} value
   * @param {number} level How many objects are around it.
   * @returns {string}
   */
  show(value, level) {
    if (typeof value === 'string') return showString(this, value);
    if (typeof value === 'number') {
      return this.stylize(numberText(value, this.#options.numericSeparator), 'number');
    }
    if (value === null) return this.stylize('null', 'null');
    if (typeof value === 'object' || typeof value === 'function')
      return this.#showObject(value, level);
    if (typeof value === 'bigint') {
      return this.stylize(bigIntText(value, this.#options.numericSeparator), 'bigint');
    }
    if (typeof value === 'symbol') this.lineBreaks++;
    return this.stylize(String(value), typeof value);
  }

  /** @type {(value: unknown, level: number) => string} */
  nested(value, level) {
    this.indent += 2;
    const text = this.show(value, level);
    this.indent -= 2;
    return text;
  }

  /** @type {(array: unknown[], index: number, level: number) => string} */
  element(array, index, level) {
    const descriptor = Object.getOwnPropertyDescriptor(array, index) ?? {};
    if (descriptor.value === undefined) return showAccessor(this, array, descriptor, level);
    return this.nested(descriptor.value, level);
  }

  /** @type {(value: any, level: number, receiver?: object) => string} */
  #showObject(value, level, receiver = value) {
    const shape = this.showHidden ? undefined : shapeOf(value);
    const kind =
      shape === undefined ? native.kindOf(value) : shape.isArray ? kinds.ARRAY : kinds.ORDINARY;
    if (kind === kinds.PROXY) return this.#showProxy(value, level, receiver);

    if (this.#options.customInspect) {
      const custom = value[kCustomInspect];
      const text =
        custom === undefined ? undefined : this.#showCustom(custom, value, receiver, level);
      if (text !== undefined) return text;
    }
    if (this.ancestors.includes(value)) {
      this.#cycles ??= new Map();
      if (!this.#cycles.has(value)) this.#cycles.set(value, this.#cycles.size + 1);
      return this.stylize(`[Circular *${this.#cycles.get(value)}]`, 'special');
    }
    return this.#showOutlined(value, kind, level, shape);
  }

  /** @type {(proxy: object, level: number, receiver: object) => string} */
  #showProxy(proxy, level, receiver) {
    const [target, handler] = native.proxyDetails(proxy);
    if (target === null) return this.stylize('<Revoked Proxy>', 'special');
    if (!this.#options.showProxy) {
      const inner = this.#showObject(target, level, receiver);
      const isCustom =
        this.#options.customInspect && !native.isProxy(target) && kCustomInspect in target;
      return isCustom
        ? inner
        : this.stylize('Proxy(', 'special') + inner + this.stylize(')', 'special');
    }
    if (level > this.depth) return this.stylize('Proxy [Array]', 'special');
    const entries = [this.nested(target, level + 1), this.nested(handler, level + 1)];
    return arrange(this, { ...PAIR, open: 'Proxy [' }, entries, this.lastLevel - level - 1);
  }

  /** @type {(custom: unknown, value: object, receiver: object, level: number) => string | undefined} */
  #showCustom(custom, value, receiver, level) {
    if (typeof custom !== 'function' || custom === this.#inspect) return undefined;
    // A class's inspector is for its instances, and would fail on its prototype.
    if (Object.getOwnPropertyDescriptor(value, 'constructor')?.value?.prototype === value) {
      return undefined;
    }
    const depth = this.#options.depth === null ? null : this.depth - level;
    const options = {
      ...this.#options,
      depth,
      maxArrayLength: this.#options.maxArrayLength ?? Infinity,
      maxStringLength: this.maxStringLength,
      stylize: this.stylize,
    };
    const result = custom.call(receiver, depth, options, this.#inspect);
    if (result === receiver) return undefined;
    if (typeof result !== 'string') return this.show(result, level);
    this.lineBreaks++;
    return this.indent === 0 ? result : result.replaceAll('\n', newLine(this.indent));
  }

  /** @type {(value: any, kind: number, level: number, shape?: import('../shapes.js').Shape) => string} */
  #showOutlined(value, kind, level, shape) {
    const outline = outlineOf(this, value, kind, level, shape);
    const { name, tag, kindName, label, labelStyle } = outline;
    const isTooDeep = level > this.depth;
    const inherited = this.showHidden && !isTooDeep ? this.#showInherited(value, level) : undefined;
    const isEmpty =
      !outline.keys?.length && !outline.contents && !outline.getters && !inherited?.length;
    if (isEmpty || (isTooDeep && kind === kinds.REGEXP)) {
      if (label === '') return outline.open + outline.close;
      return labelStyle === undefined ? label : this.stylize(label, labelStyle);
    }
    if (isTooDeep) {
      const heading = title(name, tag, kindName);
      return this.stylize(name === null ? heading : `[${heading}]`, 'special');
    }
    if (kind === kinds.REGEXP) outline.label = this.stylize(label, 'regexp');

    const { indent } = this;
    const ancestorCount = this.ancestors.length;
    const printedBefore = this.#printedLength;
    this.ancestors.push(value);
    this.lastLevel = level + 1;
    let entries;
    try {
      entries = this.#entriesOf(value, kind, outline, level + 1);
    } catch (error) {
      if (!isStackOverflow(error)) throw error;
      this.indent = indent;
      this.ancestors.length = ancestorCount;
      const note = 'Inspection interrupted prematurely. Maximum call stack size exceeded.';
      return this.stylize(`[${title(name, tag, kindName)}: ${note}]`, 'special');
    }
    this.ancestors.pop();
    if (inherited !== undefined) entries.push(...inherited);
    if (this.#options.sorted) entries = this.#sorted(entries, outline);
    if (this.#cycles?.has(value)) this.#markCycle(outline, value);

    const text = arrange(this, outline, entries, this.lastLevel - level - 1);
    this.#printedLength = printedBefore + text.length;
    if (this.#printedLength > LONGEST_OUTPUT) this.depth = -1;
    return text;
  }

  /** @type {(value: object, level: number) => string[] | undefined} */
  #showInherited(value, level) {
    const prototype = Object.getPrototypeOf(value);
    if (prototype === null || isBuiltInPrototype(prototype)) return undefined;
    this.ancestors.push(value);
    const entries = showInherited(this, value, level);
    this.ancestors.pop();
    return entries;
  }

  /** @type {(value: any, kind: number, outline: Outline, level: number) => string[]} */
  #entriesOf(value, kind, { contents, getters, keys = [], list, shape }, level) {
    const entries = contents === undefined ? [] : contents(this, value, level);
    if (shape?.hasOnlyData && !this.isStyled && this.compact !== true)
      return addDataProperties(this, value, shape, level, entries);
    if (getters !== undefined) {
      for (const key of getters) {
        entries.push(`${this.stylize(`[${key}]`, 'string')}: ${this.nested(value[key], level)}`);
      }
    }
    const show = kind === kinds.MODULE ? showExport : showProperty;
    for (let index = 0; index < keys.length; index++) {
      entries.push(show(this, value, keys[index], level, list !== undefined));
    }
    return entries;
  }

  /** @type {(entries: string[], outline: Outline) => string[]} */
  #sorted(entries, { list, keys = [] }) {
    const { sorted } = this.#options;
    const fixed = list === undefined ? 0 : entries.length - keys.length;
    const compare = typeof sorted === 'function' ? sorted : undefined;
    return [...entries.slice(0, fixed), ...entries.slice(fixed).sort(compare)];
  }

  /** @type {(outline: Outline, value: object) => void} */
  #markCycle(outline, value) {
    const mark = this.stylize(`<ref *${this.#cycles?.get(value)}>`, 'special');
    if (this.compact === true) outline.open = `${mark} ${outline.open}`;
    else outline.label = outline.label === '' ? mark : `${mark} ${outline.label}`;
  }
}

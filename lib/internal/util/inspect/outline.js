// Decides, for each kind of object, what goes around its entries and where they come from.

import * as native from 'native:types';
import * as kinds from '../kinds.js';
import { typedArrayName } from '../types.js';
import * as collections from './collections.js';
import defer * as errors from './error_text.js';
import { className, functionLabel, tagOf, title } from './naming.js';

/** @typedef {import('./printer.js').Printer} Printer */

/** @typedef {import('../shapes.js').Shape} Shape */

export class Outline {
  /** What stands for the object itself, such as "[Function: f]". Without entries it is all. */
  label = '';
  /** @type {string | undefined} The style of a label that stands alone. */
  labelStyle = undefined;
  open = '{';
  close = '}';
  /** @type {collections.Contents | undefined} The entries before the properties. */
  contents = undefined;
  /** @type {ArrayLike<unknown> | undefined} Set if the contents are elements, which may form a grid. */
  list = undefined;
  /** @type {(string | symbol)[] | undefined} */
  keys = undefined;
  /** @type {string[] | undefined} Getters of the object's class that are always shown. */
  getters = undefined;
  /** @type {Shape | undefined} Set if `keys` are those of this shape. */
  shape = undefined;
  /** What to call the object if it has no prototype. */
  kindName = 'Object';

  /**
   * @param {string | null} name
   * @param {string} tag
   * @param {number} lineBreaksBefore
   */
  constructor(name, tag, lineBreaksBefore) {
    this.name = name;
    this.tag = tag;
    this.lineBreaksBefore = lineBreaksBefore;
  }

  /** @type {(kindName: string, contents?: collections.Contents, size?: number) => void} */
  entitle(kindName, contents, size) {
    this.kindName = kindName;
    this.contents = size === 0 ? undefined : contents;
    this.open = `${title(this.name, this.tag, kindName, size === undefined ? '' : `(${size})`)} ${this.open}`;
  }

  /** @type {(printer: Printer, list: any) => void} */
  makeList(printer, list) {
    this.open = '[';
    this.close = ']';
    this.list = list;
    this.keys ??= native.namedKeys(list, printer.showHidden);
  }

  /** @type {(text: string, kindName: string, style: string) => void} */
  labelValue(text, kindName, style) {
    const heading = title(this.name, this.tag, kindName);
    this.kindName = kindName;
    this.label = heading === kindName ? text : `${heading} ${text}`;
    this.labelStyle = style;
  }
}

/** @type {(printer: Printer, value: object) => (string | symbol)[]} */
function ownKeys(printer, value) {
  if (printer.showHidden) return Reflect.ownKeys(value);
  /** @type {(string | symbol)[]} */
  const keys = Object.keys(value);
  const symbols = Object.getOwnPropertySymbols(value);
  for (let index = 0; index < symbols.length; index++) {
    if (Object.prototype.propertyIsEnumerable.call(value, symbols[index]))
      keys.push(symbols[index]);
  }
  return keys;
}

/** @type {(outline: Outline, printer: Printer, value: any) => void} */
function outlineError(outline, printer, value) {
  outline.kindName = 'Error';
  outline.shape = undefined;
  outline.keys = ownKeys(printer, value);
  outline.label = errors.errorText(printer, value, outline.name, outline.tag, outline.keys);
}

/** @type {(outline: Outline, printer: Printer, value: any, type: any) => void} */
function outlineBox(outline, printer, value, type) {
  const { name, tag } = outline;
  const primitive = type.prototype.valueOf.call(value);
  const shown = printer.with({ colors: false, stylize: undefined }).show(primitive, 0);
  const subclass = name === type.name ? '' : ` (${name ?? 'null prototype'})`;
  outline.label = `[${type.name}${subclass}: ${shown}]${tag !== '' && tag !== name ? ` [${tag}]` : ''}`;
  outline.labelStyle = typeof primitive;
  if (type === String) outline.keys = ownKeys(printer, value).slice(primitive.length);
}

/** @type {(outline: Outline, value: object, type: string) => void} */
function outlineIterator(outline, value, type) {
  const hasPairs = native.previewEntries(value)[1];
  const { tag } = outline;
  const custom = tag === '' || tag === `${type} Iterator` ? '' : `[${tag}] `;
  outline.open = `${custom}[${type} ${hasPairs ? 'Entries' : 'Iterator'}] {`;
  outline.contents = collections.iteratorContents;
}

/** @type {(outline: Outline, printer: Printer, value: any, kind: number) => void} */
function outlineSpecial(outline, printer, value, kind) {
  const { name, tag } = outline;
  switch (kind) {
    case kinds.FUNCTION:
      outline.kindName = 'Function';
      outline.label = functionLabel(printer, value, name, tag);
      outline.labelStyle = 'special';
      return;
    case kinds.ERROR:
      return outlineError(outline, printer, value);
    case kinds.MAP:
      return outline.entitle(
        'Map',
        collections.mapContents,
        Reflect.get(Map.prototype, 'size', value),
      );
    case kinds.SET:
      return outline.entitle(
        'Set',
        collections.setContents,
        Reflect.get(Set.prototype, 'size', value),
      );
    case kinds.DATE: {
      const isValid = !Number.isNaN(Date.prototype.getTime.call(value));
      const text = isValid ? Date.prototype.toISOString.call(value) : 'Invalid Date';
      return outline.labelValue(text, 'Date', 'date');
    }
    case kinds.REGEXP: {
      const text = RegExp.prototype.toString.call(name === null ? new RegExp(value) : value);
      return outline.labelValue(text, 'RegExp', 'regexp');
    }
    case kinds.TYPED_ARRAY:
      outline.makeList(printer, value);
      outline.entitle(`${typedArrayName(value)}`, undefined, collections.typedLength(value));
      if (printer.showHidden || 0 in value) outline.contents = collections.typedArrayContents;
      return;
    case kinds.DATA_VIEW:
      outline.getters = ['byteLength', 'byteOffset', 'buffer'];
      return outline.entitle('DataView');
    case kinds.ARRAY_BUFFER:
    case kinds.SHARED_ARRAY_BUFFER:
      outline.getters = ['byteLength'];
      return outline.entitle(
        kind === kinds.ARRAY_BUFFER ? 'ArrayBuffer' : 'SharedArrayBuffer',
        printer.hidesBytes ? undefined : collections.bufferContents,
      );
    case kinds.PROMISE:
      return outline.entitle('Promise', collections.promiseContents);
    case kinds.WEAK_MAP:
      return outline.entitle('WeakMap', collections.weakContents);
    case kinds.WEAK_SET:
      return outline.entitle('WeakSet', collections.weakContents);
    case kinds.MAP_ITERATOR:
      return outlineIterator(outline, value, 'Map');
    case kinds.SET_ITERATOR:
      return outlineIterator(outline, value, 'Set');
    case kinds.ARGUMENTS:
      outline.open = '[Arguments] {';
      return;
    case kinds.EXTERNAL:
      outline.label = '[External]';
      outline.labelStyle = 'special';
      return;
    case kinds.MODULE:
      // `Object.keys` throws while an export is uninitialised.
      outline.keys = printer.showHidden
        ? Reflect.ownKeys(value)
        : Object.getOwnPropertyNames(value);
      return outline.entitle('Module');
    default:
      return outlineBox(outline, printer, value, kinds.BOX_TYPES.get(kind));
  }
}

/** @type {(printer: Printer, value: any, kind: number, level: number, shape?: Shape) => Outline} */
export function outlineOf(printer, value, kind, level, shape) {
  const name = shape?.isLiteral
    ? shape.isArray
      ? 'Array'
      : 'Object'
    : className(printer, value, level);
  const tag = tagOf(printer, value);
  const outline = new Outline(name, tag, printer.lineBreaks);
  outline.shape = shape;
  outline.keys = shape?.keys;
  if (kind === kinds.ARRAY) {
    outline.makeList(printer, value);
    if (name !== 'Array' || tag !== '') outline.entitle('Array', undefined, value.length);
    if (value.length > 0)
      outline.contents = shape ? collections.plainArrayContents : collections.arrayContents;
  } else if (kind !== kinds.ORDINARY) {
    outlineSpecial(outline, printer, value, kind);
  } else if (name !== 'Object' && Object.prototype.isPrototypeOf.call(Error.prototype, value)) {
    outlineError(outline, printer, value);
  } else if (name !== 'Object' || tag !== '') {
    outline.entitle(name === null ? native.constructorName(value) : 'Object');
  }
  // A label, a name or a tag is any text.
  if (outline.label !== '' || outline.open.length > 1) printer.lineBreaks++;
  outline.keys ??= ownKeys(printer, value);
  return outline;
}

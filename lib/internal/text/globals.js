import * as codecs from 'native:buffer';
import defer * as icu from 'native:text';
import { writeText } from '../buffer/allocation.js';
import { isBytes } from '../buffer/checks.js';
import { UTF8 } from '../encodings.js';
import { codedError, invalidArgType } from '../errors.js';
import { kCustomInspect } from '../symbols.js';
import defer * as types from '../util/types.js';
import { validateString } from '../validators.js';
import { defineInterface, inspectFields } from '../web_interface.js';
import { ChunkDecoder } from './chunk_decoder.js';
import defer * as labels from './labels.js';

const BYTE_ORDER_MARK = 0xfeff;
const LONGEST_CHARACTER = 4;
const NO_BYTES = new Uint8Array(0);

/** V8 makes a typed array of up to this many bytes far sooner than a larger one. */
const LONGEST_IN_HEAP = 64;
const shortText = new Uint8Array(LONGEST_IN_HEAP * 3);

export class TextEncoder {
  #encoding = 'utf-8';

  get encoding() {
    return this.#encoding;
  }

  /** @param {unknown} [input] */
  encode(input = '') {
    const text = `${input}`;
    if (text.length > LONGEST_IN_HEAP) return new Uint8Array(codecs.decode(text, UTF8));
    const bytes = new Uint8Array(writeText(shortText, text, 0, shortText.length, UTF8));
    for (let index = 0; index < bytes.length; index++) bytes[index] = shortText[index];
    return bytes;
  }

  /** @type {(source: string, destination: Uint8Array) => { read: number, written: number }} */
  encodeInto(source, destination) {
    validateString(source, 'src');
    if (!isBytes(destination)) throw invalidArgType('dest', 'Uint8Array', destination);
    const written = writeText(destination, source, 0, destination.length, UTF8);
    const hadRoomForMore = destination.length - written >= LONGEST_CHARACTER;
    return {
      read: hadRoomForMore ? source.length : icu.unitsInUtf8(destination, written),
      written,
    };
  }

  /** @type {(depth: number, options: object) => string} */
  [kCustomInspect](depth, options) {
    return inspectFields(this, { encoding: this.#encoding }, depth, options);
  }
}
defineInterface(TextEncoder);

/** @param {string} encoding */
function invalidData(encoding) {
  const message = `The encoded data was not valid for encoding ${encoding}`;
  return codedError(TypeError, 'ERR_ENCODING_INVALID_ENCODED_DATA', message);
}

/** @param {string} label */
function unsupported(label) {
  const message = `The "${label}" encoding is not supported`;
  return codedError(RangeError, 'ERR_ENCODING_NOT_SUPPORTED', message);
}

/** @type {(bytes: Uint8Array, start: number, end: number) => string} */
function readValidUtf8(bytes, start, end) {
  const text = codecs.readText(bytes, start, end, UTF8);
  if (text.includes('\ufffd') && !codecs.isUtf8(bytes.subarray(start, end)))
    throw invalidData('utf-8');
  return text;
}

/** @param {any} input */
function toBytes(input) {
  if (input instanceof Uint8Array) return input;
  const isView = ArrayBuffer.isView(input);
  if (!isView && !types.isAnyArrayBuffer(input)) {
    throw invalidArgType('input', ['SharedArrayBuffer', 'ArrayBuffer', 'ArrayBufferView'], input);
  }
  if (input.byteLength === 0) return NO_BYTES;
  return isView
    ? new Uint8Array(input.buffer, input.byteOffset, input.byteLength)
    : new Uint8Array(input);
}

/** @param {unknown} options */
function validateOptions(options) {
  if (options === undefined || typeof options === 'object' || typeof options === 'function') return;
  throw invalidArgType('options', 'Object', options);
}

export class TextDecoder {
  #encoding = 'utf-8';
  #isFatal;
  #keepsMark;
  #isAtStart = true;

  /** For any encoding but UTF-8. @type {import('native:text').Converter | undefined} */
  #converter;

  /** While a stream of UTF-8 is under way. @type {ChunkDecoder | undefined} */
  #chunks;

  /**
   * @param {unknown} [label]
   * @param {{ fatal?: boolean, ignoreBOM?: boolean } | null} [options]
   */
  constructor(label = 'utf-8', options = undefined) {
    const name = `${label}`;
    validateOptions(options);
    this.#isFatal = Boolean(options?.fatal);
    this.#keepsMark = Boolean(options?.ignoreBOM);
    const encoding = name === 'utf-8' || name === 'utf8' ? 'utf-8' : labels.encodingOfLabel(name);
    if (encoding === 'utf-8') return;
    if (encoding)
      this.#converter = icu.openConverter(labels.ICU_NAMES[encoding] ?? encoding, this.#isFatal);
    if (!encoding || !this.#converter) throw unsupported(name);
    this.#encoding = encoding;
  }

  get encoding() {
    return this.#encoding;
  }

  get fatal() {
    return this.#isFatal;
  }

  get ignoreBOM() {
    return this.#keepsMark;
  }

  /** @type {(input?: ArrayBufferView | ArrayBufferLike, options?: { stream?: boolean } | null) => string} */
  decode(input = NO_BYTES, options = undefined) {
    const bytes = toBytes(input);
    validateOptions(options);
    const isLast = !options?.stream;
    const isAtStart = this.#isAtStart;
    this.#isAtStart = true;
    const text = this.#converter
      ? icu.convert(this.#converter, bytes, isLast)
      : this.#readUtf8(bytes, isLast);
    if (text === undefined) throw invalidData(this.#encoding);

    this.#isAtStart = isLast || (isAtStart && text === '');
    const hasMark =
      isAtStart && text.charCodeAt(0) === BYTE_ORDER_MARK && this.#encoding.startsWith('utf');
    return hasMark && !this.#keepsMark ? text.slice(1) : text;
  }

  /** @type {(depth: number, options: object) => string} */
  [kCustomInspect](depth, options) {
    const { encoding, fatal, ignoreBOM } = this;
    return inspectFields(this, { encoding, fatal, ignoreBOM }, depth, options);
  }

  /** @type {(bytes: Uint8Array, isLast: boolean) => string} */
  #readUtf8(bytes, isLast) {
    const read = this.#isFatal ? readValidUtf8 : codecs.readText;
    if (isLast && this.#chunks === undefined) return read(bytes, 0, bytes.length, UTF8);
    // The stream starts afresh if this throws.
    const chunks = this.#chunks ?? new ChunkDecoder(UTF8, read);
    this.#chunks = undefined;
    const text = chunks.write(bytes);
    if (isLast) return text + chunks.flush();
    this.#chunks = chunks;
    return text;
  }
}
defineInterface(TextDecoder);

import {
  codedError,
  invalidArgType,
  invalidArgValue,
  invalidThis,
  missingArgs,
} from '../errors.js';
import { kClone, kCustomInspect } from '../symbols.js';
import defer * as text from '../text/globals.js';
import defer * as types from '../util/types.js';
import { defineInterface, inspectFields } from '../web_interface.js';
import defer * as webStreams from '../web_streams/globals.js';
import { chunksOf, joinParts, sliceParts } from './parts.js';

/** @import { Part } from './parts.js' */
/** @typedef {{ type?: unknown, endings?: unknown, lastModified?: unknown } | null} Options */

/** Stands in for the sources of a Blob whose parts are ready. */
class ReadyParts {
  /** @param {Part[]} parts */
  constructor(parts) {
    this.parts = parts;
  }
}

/** @param {unknown} type */
function mediaType(type) {
  const name = type === undefined ? '' : `${type}`;
  return /[^ -~]/.test(name) ? '' : name.toLowerCase();
}

/**
 * Web IDL's clamping, which rounds a half to the even number, and then counting from the end.
 * @type {(value: any, size: number) => number}
 */
function toPosition(value, size) {
  const number = +value || 0;
  const whole = Math.abs(number % 1) === 0.5 ? 2 * Math.round(number / 2) : Math.round(number);
  return whole < 0 ? Math.max(size + whole, 0) : Math.min(whole, size);
}

/** @type {(value: unknown) => value is Blob} */
let hasBlobState;

/** @type {(blob: unknown) => Part[]} */
let checkedParts;

/** @type {(source: any, endings: string) => Part | Part[]} */
function partsOfSource(source, endings) {
  if (hasBlobState(source)) return checkedParts(source);
  const isView = ArrayBuffer.isView(source);
  if (!isView && (typeof source !== 'object' || !types.isAnyArrayBuffer(source))) {
    const content = endings === 'native' ? `${source}`.replace(/\r\n?/g, '\n') : `${source}`;
    return new text.TextEncoder().encode(content);
  }
  if (source.byteLength === 0) return [];
  if (!isView) return new Uint8Array(source).slice();
  return new Uint8Array(source.buffer, source.byteOffset, source.byteLength).slice();
}

/** @type {(sources: any, options?: Options) => Part[]} */
function partsOfSources(sources, options) {
  if (typeof sources !== 'object' || typeof sources?.[Symbol.iterator] !== 'function') {
    throw invalidArgType('sources', 'a sequence', sources);
  }
  if (options !== undefined && typeof options !== 'object' && typeof options !== 'function') {
    throw invalidArgType('options', 'a dictionary', options);
  }
  const { endings: given = 'transparent' } = options ?? {};
  const endings = `${given}`;
  if (endings !== 'transparent' && endings !== 'native')
    throw invalidArgValue('options.endings', endings);
  return Array.from(sources, (source) => partsOfSource(source, endings)).flat();
}

export class Blob {
  #parts;
  #size = 0;
  #type;

  static {
    hasBlobState = (value) => typeof value === 'object' && value !== null && #parts in value;
    checkedParts = (blob) => {
      if (!hasBlobState(blob)) throw invalidThis('Blob');
      return blob.#parts;
    };
  }

  /**
   * @param {Iterable<unknown> | ReadyParts} [sources]
   * @param {Options} [options]
   */
  constructor(sources = [], options = undefined) {
    const parts = sources instanceof ReadyParts ? sources.parts : partsOfSources(sources, options);
    this.#parts = parts.filter((part) => part.length > 0);
    for (const part of parts) this.#size += part.length;
    this.#type = mediaType(options?.type);
  }

  get size() {
    checkedParts(this);
    return this.#size;
  }

  get type() {
    checkedParts(this);
    return this.#type;
  }

  /** @type {(start?: number, end?: number, type?: string) => Blob} */
  slice(start = 0, end = undefined, type = '') {
    const { size } = this;
    const parts = sliceParts(
      this.#parts,
      toPosition(start, size),
      end === undefined ? size : toPosition(end, size),
    );
    return blobOfParts(parts, type);
  }

  async arrayBuffer() {
    return (await joinParts(checkedParts(this), this.#size)).buffer;
  }

  async bytes() {
    return joinParts(checkedParts(this), this.#size);
  }

  async text() {
    const parts = checkedParts(this);
    const isOnePiece = parts.length === 1 && parts[0] instanceof Uint8Array;
    const bytes = isOnePiece
      ? /** @type {Uint8Array} */ (parts[0])
      : await joinParts(parts, this.#size);
    return new text.TextDecoder().decode(bytes);
  }

  stream() {
    const chunks = chunksOf(checkedParts(this));
    return new webStreams.ReadableStream({
      type: 'bytes',
      async pull(/** @type {any} */ controller) {
        const { done, value } = await chunks.next();
        // The stream takes the memory of what it is given.
        if (!done) return controller.enqueue(new Uint8Array(value));
        controller.close();
        controller.byobRequest?.respond(0);
      },
      async cancel() {
        await chunks.return();
      },
    });
  }

  textStream() {
    return this.stream().pipeThrough(new webStreams.TextDecoderStream());
  }

  [kClone]() {
    const parts = checkedParts(this);
    if (!parts.every((part) => part instanceof Uint8Array)) {
      throw codedError(
        TypeError,
        'ERR_INVALID_STATE',
        'Invalid state: File-backed Blobs are not cloneable',
      );
    }
    // A slice would take the whole of its buffer along.
    const copies = parts.map((part) =>
      part.length < part.buffer.byteLength ? part.slice() : part,
    );
    /** @type {Record<string, unknown>} */
    const data = { parts: copies, type: this.#type };
    return { module: 'internal/blob/globals', revive: 'reviveBlob', data };
  }

  /** @type {(depth: number, options: object) => string} */
  [kCustomInspect](depth, options) {
    return inspectFields(this, { size: this.size, type: this.type }, depth, options);
  }
}
defineInterface(Blob);

export class File extends Blob {
  #name;
  #lastModified;

  /**
   * @param {Iterable<unknown> | ReadyParts} fileBits
   * @param {string} fileName
   * @param {Options} [options]
   */
  constructor(fileBits, fileName, options = undefined) {
    if (arguments.length < 2) throw missingArgs('fileBits', 'fileName');
    super(fileBits, options);
    const lastModified = options?.lastModified;
    this.#name = `${fileName}`.toWellFormed();
    this.#lastModified =
      lastModified === undefined ? Date.now() : +(/** @type {number} */ (lastModified)) || 0;
  }

  get name() {
    return this.#name;
  }

  get lastModified() {
    return this.#lastModified;
  }

  [kClone]() {
    const clone = super[kClone]();
    Object.assign(clone.data, { name: this.#name, lastModified: this.#lastModified });
    return clone;
  }

  /** @type {(depth: number, options: object) => string} */
  [kCustomInspect](depth, options) {
    const { size, type, name, lastModified } = this;
    return inspectFields(this, { size, type, name, lastModified }, depth, options);
  }
}
defineInterface(File);

/** @type {(value: unknown) => value is Blob} */
export function isBlob(value) {
  return hasBlobState(value);
}

/**
 * A Blob that takes its parts as they are. Nothing may change them afterwards.
 * @type {(parts: Part[], type?: unknown) => Blob}
 */
export function blobOfParts(parts, type) {
  return new Blob(new ReadyParts(parts), { type });
}

/** @param {{ parts: Uint8Array[], type: string, name?: string, lastModified?: number }} data */
export function reviveBlob({ parts, type, name, lastModified }) {
  if (name === undefined) return blobOfParts(parts, type);
  return new File(new ReadyParts(parts), name, { type, lastModified });
}

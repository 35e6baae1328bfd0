import * as native from 'native:buffer';
import { BASE64, BASE64URL, UTF8, UTF16LE } from '../encodings.js';

/** @param {number} byte */
const isContinuation = (byte) => (byte & 0xc0) === 0x80;

/** @param {number} highByte Of a UTF-16 unit. */
const isLeadSurrogate = (highByte) => (highByte & 0xfc) === 0xd8;

/**
 * The length of the UTF-8 sequence that a byte starts.
 * @param {number} byte
 */
function sequenceLength(byte) {
  if (byte < 0xc0 || byte >= 0xf8) return 1;
  if (byte < 0xe0) return 2;
  return byte < 0xf0 ? 3 : 4;
}

/**
 * How many bytes at the end of a range belong to a character that is not complete.
 * @type {(bytes: Uint8Array, start: number, end: number, encoding: number) => number}
 */
function unfinishedCount(bytes, start, end, encoding) {
  const size = end - start;
  if (encoding === UTF8) {
    for (let count = 1; count <= 3 && count <= size; count++) {
      const byte = bytes[end - count];
      if (!isContinuation(byte)) return sequenceLength(byte) > count ? count : 0;
    }
  } else if (encoding === UTF16LE) {
    const odd = size % 2;
    return size >= 2 && isLeadSurrogate(bytes[end - odd - 1]) ? odd + 2 : odd;
  } else if (encoding === BASE64 || encoding === BASE64URL) {
    return size % 3;
  }
  return 0;
}

/** Turns chunks into text in one of Buffer's encodings, and holds back a split character. */
export class ChunkDecoder {
  held = new Uint8Array(4);
  heldCount = 0;
  #encoding;
  #read;

  /**
   * @param {number} encoding
   * @param {(bytes: Uint8Array, start: number, end: number, encoding: number) => string} [read]
   *   What turns whole characters into text.
   */
  constructor(encoding, read = native.readText) {
    this.#encoding = encoding;
    this.#read = read;
  }

  /** How many more bytes the held character needs. */
  get missing() {
    const count = this.heldCount;
    if (count === 0) return 0;
    if (this.#encoding === UTF8) return sequenceLength(this.held[0]) - count;
    if (this.#encoding === UTF16LE) return (count === 1 ? 2 : 4) - count;
    return 3 - count;
  }

  /** @param {ArrayBufferView} chunk */
  write(chunk) {
    const bytes =
      chunk instanceof Uint8Array
        ? chunk
        : new Uint8Array(chunk.buffer, chunk.byteOffset, chunk.byteLength);
    const { length } = bytes;
    let text = '';
    let start = 0;
    while (this.heldCount > 0 && start < length) {
      if (this.#encoding === UTF8 && !isContinuation(bytes[start])) {
        text += this.flush();
      } else {
        this.held[this.heldCount++] = bytes[start++];
        text += this.#take(this.held, 0, this.heldCount);
      }
    }
    return start < length ? text + this.#take(bytes, start, length) : text;
  }

  /** The text of what is held, which then is forgotten. */
  flush() {
    const count = this.heldCount;
    this.heldCount = 0;
    return count === 0 ? '' : this.#read(this.held, 0, count, this.#encoding);
  }

  /**
   * Returns the text of the whole characters in a range, and holds the rest.
   * @param {Uint8Array} bytes
   * @param {number} start
   * @param {number} end
   */
  #take(bytes, start, end) {
    const count = unfinishedCount(bytes, start, end, this.#encoding);
    const cut = end - count;
    const text = start < cut ? this.#read(bytes, start, cut, this.#encoding) : '';
    for (let index = 0; index < count; index++) this.held[index] = bytes[cut + index];
    this.heldCount = count;
    return text;
  }
}

import { Buffer } from './internal/buffer/globals.js';
import { encodingNumber, normalizeEncoding } from './internal/encodings.js';
import { invalidArgType, invalidThis, unknownEncoding } from './internal/errors.js';
import { ChunkDecoder } from './internal/text/chunk_decoder.js';

const kDecoder = Symbol('decoder');

/**
 * Turns chunks of bytes into text without splitting a character. It is a function, because
 * packages inherit from it with `StringDecoder.call(this)`.
 * @this {{ encoding: string, [kDecoder]: ChunkDecoder }}
 * @param {string} [encoding]
 */
function initialize(encoding) {
  const name = normalizeEncoding(encoding);
  if (name === undefined) throw unknownEncoding(encoding);
  this.encoding = name;
  this[kDecoder] = new ChunkDecoder(/** @type {number} */ (encodingNumber(name)));
}

/** @type {(self: any) => ChunkDecoder} */
function decoderOf(self) {
  const decoder = self?.[kDecoder];
  if (decoder === undefined) throw invalidThis('StringDecoder');
  return decoder;
}

/** @typedef {string | ArrayBufferView} Chunk */

const methods = {
  /** @param {Chunk} chunk */
  write(chunk) {
    if (typeof chunk === 'string') return chunk;
    if (!ArrayBuffer.isView(chunk)) {
      throw invalidArgType('buf', ['Buffer', 'TypedArray', 'DataView'], chunk);
    }
    return decoderOf(this).write(chunk);
  },

  /** @param {Chunk} [chunk] */
  end(chunk) {
    const text = chunk === undefined ? '' : this.write(chunk);
    return text + decoderOf(this).flush();
  },

  /** @type {(chunk: Uint8Array, offset: number) => string} */
  text(chunk, offset) {
    decoderOf(this).flush();
    return this.write(chunk.subarray(offset));
  },

  get lastChar() {
    return Buffer.from(decoderOf(this).held);
  },

  get lastNeed() {
    return decoderOf(this).missing;
  },

  get lastTotal() {
    return decoderOf(this).heldCount + decoderOf(this).missing;
  },
};

/** @typedef {typeof methods & { encoding: string }} StringDecoder */

/** @type {new (encoding?: string) => StringDecoder} */
export const StringDecoder = /** @type {any} */ (initialize);
Object.defineProperty(StringDecoder, 'name', { value: 'StringDecoder' });
Object.defineProperties(StringDecoder.prototype, Object.getOwnPropertyDescriptors(methods));

export default { StringDecoder };

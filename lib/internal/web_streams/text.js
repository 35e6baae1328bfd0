import { invalidArgType } from '../errors.js';
import defer * as texts from '../text/globals.js';
import { coreOf, defineInterface, kCore } from './support.js';
import { TransformStream } from './transform.js';

/** @import { TransformStreamDefaultController as Controller } from './transform.js' */

const LEAD_SURROGATE = /[\uD800-\uDBFF]/;

class Encoding {
  encoder = new texts.TextEncoder();
  stream = new TransformStream(this);
  /** The first half of a character whose second half may open the next chunk. */
  #held = '';

  /** @type {(chunk: unknown, controller: Controller) => void} */
  transform(chunk, controller) {
    let text = `${this.#held}${chunk}`;
    this.#held = LEAD_SURROGATE.test(text.slice(-1)) ? text.slice(-1) : '';
    if (this.#held !== '') text = text.slice(0, -1);
    if (text !== '') controller.enqueue(this.encoder.encode(text));
  }

  /** @param {Controller} controller */
  flush(controller) {
    if (this.#held !== '') controller.enqueue(this.encoder.encode(this.#held));
  }
}

class Decoding {
  stream = new TransformStream(this);

  /** @param {any} decoder */
  constructor(decoder) {
    this.decoder = decoder;
  }

  /** @type {(chunk: unknown, controller: Controller) => void} */
  transform(chunk, controller) {
    if (chunk === undefined) throw invalidArgType('chunk', ['ArrayBuffer', 'TypedArray'], chunk);
    const text = this.decoder.decode(chunk, { stream: true });
    if (text !== '') controller.enqueue(text);
  }

  /** @param {Controller} controller */
  flush(controller) {
    const text = this.decoder.decode();
    if (text !== '') controller.enqueue(text);
  }
}

/** @param {unknown} shell */
const encodingOf = (shell) => coreOf(shell, Encoding, 'TextEncoderStream');
/** @param {unknown} shell */
const decodingOf = (shell) => coreOf(shell, Decoding, 'TextDecoderStream');

export class TextEncoderStream {
  [kCore] = new Encoding();

  get encoding() {
    return encodingOf(this).encoder.encoding;
  }

  get readable() {
    return encodingOf(this).stream.readable;
  }

  get writable() {
    return encodingOf(this).stream.writable;
  }
}

export class TextDecoderStream {
  /** @type {Decoding} */
  [kCore];

  constructor(label = 'utf-8', /** @type {any} */ options = undefined) {
    this[kCore] = new Decoding(new texts.TextDecoder(label, options));
  }

  get encoding() {
    return decodingOf(this).decoder.encoding;
  }

  get fatal() {
    return decodingOf(this).decoder.fatal;
  }

  get ignoreBOM() {
    return decodingOf(this).decoder.ignoreBOM;
  }

  get readable() {
    return decodingOf(this).stream.readable;
  }

  get writable() {
    return decodingOf(this).stream.writable;
  }
}

defineInterface(TextEncoderStream, (stream) => {
  encodingOf(stream);
  const { encoding, readable, writable } = stream;
  return { encoding, readable, writable };
});
defineInterface(TextDecoderStream, (stream) => {
  decodingOf(stream);
  const { encoding, fatal, ignoreBOM, readable, writable } = stream;
  return { encoding, fatal, ignoreBOM, readable, writable };
});

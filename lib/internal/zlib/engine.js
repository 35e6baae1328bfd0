import * as native from 'native:zlib';
import { Buffer } from '../buffer/globals.js';
import { trailingGarbage, withExactCode } from './errors.js';

/** @import { Settings } from './settings.js' */

/**
 * @typedef {object} Sink
 * @property {(chunk: Uint8Array) => boolean} push Returns false to pause until `resume`.
 * @property {(error: unknown, consumed: number) => void} done
 */

/** Output goes into slabs that grow to this size, so that a long stream takes few trips to the pool. */
const LARGEST_SLAB = 512 * 1024;
const GROWTH = 4;
const NO_BYTES = new Uint8Array(0);

/** Runs a stream's input through its codec, one piece at a time. */
export class Engine {
  #settings;
  #stream;

  /** @type {Uint8Array} */
  #slab = NO_BYTES;
  #used = 0;

  #isBusy = false;
  #isClosed = false;

  /** @type {(() => void) | undefined} */
  #paused;

  /** Results of `writeSync`: the room and the input that are left. */
  writeState = new Uint32Array(2);

  /** @param {Settings} settings */
  constructor(settings) {
    this.#settings = settings;
    this.#stream = native.open(settings.prepared);
  }

  /**
   * The sink hears nothing more once the engine is closed.
   * @type {(input: Uint8Array, flush: number, sink: Sink) => void}
   */
  feed(input, flush, sink) {
    let consumed = 0;
    let unsent = 0;
    const step = () => {
      this.#isBusy = true;
      native.step(this.#stream, input.subarray(consumed), this.#freeRoom(), flush, onStep);
    };
    /** @type {(error: unknown, progress: native.Progress) => void} */
    const onStep = (error, progress) => {
      this.#isBusy = false;
      if (this.#isClosed) return this.close();
      if (error) return sink.done(withExactCode(error), consumed);
      consumed += progress[0];
      unsent = progress[1];
      send();
    };
    const send = () => {
      let wantsMore = true;
      while (unsent > 0 && wantsMore) {
        const chunk = this.#takeChunk(unsent);
        unsent -= chunk.length;
        wantsMore = sink.push(chunk);
        if (this.#isClosed) return;
      }
      const isOver = unsent === 0 && this.#used < this.#slab.length;
      if (isOver) sink.done(this.#leftoverError(input, consumed), consumed);
      else if (wantsMore) step();
      else this.#paused = send;
    };
    step();
  }

  /**
   * Returns how much of the input was used.
   * @type {(input: Uint8Array, flush: number, push: (chunk: Uint8Array) => void) => number}
   */
  feedSync(input, flush, push) {
    let consumed = 0;
    do {
      const progress = this.#stepSync(input.subarray(consumed), this.#freeRoom(), flush);
      consumed += progress[0];
      for (let unsent = progress[1]; unsent > 0; unsent -= this.#settings.chunkSize)
        push(this.#takeChunk(unsent));
    } while (this.#used === this.#slab.length);
    const error = this.#leftoverError(input, consumed);
    if (error) throw error;
    return consumed;
  }

  /**
   * One step into the caller's buffer. Packages such as pngjs drive a stream's handle this way.
   * @type {(flush: number, input: Uint8Array, inputStart: number, inputSize: number,
   *   output: Uint8Array, outputStart: number, outputSize: number) => void}
   */
  writeSync(flush, input, inputStart, inputSize, output, outputStart, outputSize) {
    const [consumed, produced] = this.#stepSync(
      input.subarray(inputStart, inputStart + inputSize),
      output.subarray(outputStart, outputStart + outputSize),
      flush,
    );
    this.writeState.set([outputSize - produced, inputSize - consumed]);
  }

  /** Returns whether it was paused. */
  resume() {
    const step = this.#paused;
    this.#paused = undefined;
    step?.();
    return step !== undefined;
  }

  /** @type {(level: number, strategy: number) => void} */
  tune(level, strategy) {
    this.#requireIdle('change');
    native.tune(this.#stream, level, strategy);
  }

  reset() {
    this.#requireIdle('reset');
    native.close(this.#stream);
    this.#stream = native.open(this.#settings.prepared);
  }

  close() {
    this.#isClosed = true;
    this.#paused = undefined;
    this.#slab = NO_BYTES;
    if (!this.#isBusy) native.close(this.#stream);
  }

  /** @param {string} action */
  #requireIdle(action) {
    if (this.#isBusy) throw new Error(`Cannot ${action} zlib stream while a write is in progress`);
  }

  /** @type {(input: Uint8Array, output: Uint8Array, flush: number) => native.Progress} */
  #stepSync(input, output, flush) {
    this.#requireIdle('write to');
    try {
      return native.stepSync(this.#stream, input, output, flush);
    } catch (error) {
      throw withExactCode(error);
    }
  }

  #freeRoom() {
    if (this.#used < this.#slab.length) return this.#slab.subarray(this.#used);
    const grown = Math.min(this.#slab.length * GROWTH, LARGEST_SLAB);
    this.#slab = Buffer.allocUnsafeSlow(Math.max(grown, this.#settings.chunkSize));
    this.#used = 0;
    return this.#slab;
  }

  /** @param {number} available How much output is waiting in the slab. */
  #takeChunk(available) {
    const start = this.#used;
    this.#used += Math.min(available, this.#settings.chunkSize);
    return this.#slab.subarray(start, this.#used);
  }

  /** @type {(input: Uint8Array, consumed: number) => Error | undefined} */
  #leftoverError(input, consumed) {
    return consumed < input.length && this.#settings.rejectsGarbage ? trailingGarbage() : undefined;
  }
}

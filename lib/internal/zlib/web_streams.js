import { Buffer } from '../buffer/globals.js';
import { codedError, invalidArgType, invalidArgValue } from '../errors.js';
import { kCustomInspect } from '../symbols.js';
import defer * as types from '../util/types.js';
import { defineInterface, inspectFields } from '../web_interface.js';
import { ReadableStream, WritableStream } from '../web_streams/globals.js';
import { Engine } from './engine.js';
import { Format, settingsFor } from './settings.js';

const FORMATS = new Map([
  ['deflate', Format.zlib],
  ['deflate-raw', Format.raw],
  ['gzip', Format.gzip],
  ['brotli', Format.brotli],
]);

const OPTIONS = { rejectGarbageAfterEnd: true, chunkSize: 64 * 1024 };

/** @param {any} chunk */
function toBytes(chunk) {
  if (typeof chunk === 'string') return Buffer.from(chunk);
  const isView = ArrayBuffer.isView(chunk);
  if (!types.isArrayBuffer(isView ? chunk.buffer : chunk)) {
    throw invalidArgType('chunk', ['ArrayBuffer', 'Buffer', 'TypedArray', 'DataView'], chunk);
  }
  return isView
    ? new Uint8Array(chunk.buffer, chunk.byteOffset, chunk.byteLength)
    : new Uint8Array(chunk);
}

/**
 * The web reports bad data as a TypeError.
 * @param {any} cause
 */
function asTypeError(cause) {
  return cause instanceof TypeError
    ? cause
    : codedError(TypeError, cause.code, cause.message, { cause });
}

/**
 * The two ends of a codec. Unlike a TransformStream, it pauses within a chunk that expands a lot.
 * @param {unknown} name
 * @param {boolean} compresses
 */
function createEnds(name, compresses) {
  const format = FORMATS.get(`${name}`);
  if (format === undefined) throw invalidArgValue('format', name);
  const settings = settingsFor({ format, compresses }, OPTIONS);
  const engine = new Engine(settings);
  /** @type {any} */
  let output;
  /** @type {any} */
  let input;
  /** @type {PromiseWithResolvers<void> | undefined} */
  let writing;

  /** @param {unknown} reason */
  function fail(reason) {
    engine.close();
    output.error(reason);
    input.error(reason);
    writing?.reject(reason);
  }

  /** @type {import('./engine.js').Sink} */
  const sink = {
    push(chunk) {
      output.enqueue(new Uint8Array(chunk));
      return output.desiredSize > 0;
    },
    done: (error) => (error ? fail(asTypeError(error)) : writing?.resolve()),
  };

  /** @type {(chunk: unknown, flush: number) => Promise<void>} */
  function feed(chunk, flush) {
    writing = Promise.withResolvers();
    try {
      engine.feed(toBytes(chunk), flush, sink);
    } catch (error) {
      fail(error);
    }
    return writing.promise;
  }

  /** @type {(() => void) | undefined} */
  let onDemand;

  const readable = new ReadableStream(
    {
      start(/** @type {unknown} */ controller) {
        output = controller;
      },
      pull() {
        engine.resume();
        onDemand?.();
      },
      cancel(/** @type {unknown} */ reason) {
        fail(reason);
        onDemand?.();
      },
    },
    { highWaterMark: OPTIONS.chunkSize, size: (/** @type {Uint8Array} */ chunk) => chunk.length },
  );

  const writable = new WritableStream({
    start(/** @type {unknown} */ controller) {
      input = controller;
    },
    async write(/** @type {unknown} */ chunk) {
      await feed(chunk, settings.flush);
      if (output.desiredSize > 0) return;
      await new Promise((resolve) => {
        onDemand = () => resolve(undefined);
      });
    },
    async close() {
      await feed('', settings.finishFlush);
      engine.close();
      output.close();
    },
    abort: fail,
  });
  return { readable, writable };
}

/** @type {(name: string, compresses: boolean) => new (format: string) => ReturnType<typeof createEnds>} */
function defineClass(name, compresses) {
  const Class = class {
    #ends;

    /** @param {string} format */
    constructor(format) {
      this.#ends = createEnds(format, compresses);
    }

    get readable() {
      return this.#ends.readable;
    }

    get writable() {
      return this.#ends.writable;
    }

    /** @type {(depth: number, options: object) => string} */
    [kCustomInspect](depth, options) {
      return inspectFields(this, this.#ends, depth, options);
    }
  };
  defineInterface(Object.defineProperty(Class, 'name', { value: name }));
  return Class;
}

export const CompressionStream = defineClass('CompressionStream', true);
export const DecompressionStream = defineClass('DecompressionStream', false);

import defer * as webStreams from '../web_streams/globals.js';

/**
 * @typedef {object} Tap Where an `Inflow` comes from.
 * @property {() => void} pause
 * @property {() => void} resume
 * @property {(reason: unknown) => void} cancel
 * @property {(start: Uint8Array) => boolean} [gather] Asks for the whole body as one chunk that begins
 *   with `start`, and returns whether it will come so.
 */

/**
 * @typedef {object} Drain Where it goes.
 * @property {(chunk: Uint8Array<ArrayBuffer>) => void} write
 * @property {() => void} end
 * @property {(error: unknown) => void} fail
 */

/** How much of a body that nobody reads yet is taken from the peer. */
const MAX_WAITING_BYTES = 256 * 1024;

/** @param {Uint8Array<ArrayBuffer>[]} chunks */
export function joinChunks(chunks) {
  if (chunks.length === 1) return chunks[0];
  const whole = new Uint8Array(chunks.reduce((size, chunk) => size + chunk.length, 0));
  let offset = 0;
  for (const chunk of chunks) {
    whole.set(chunk, offset);
    offset += chunk.length;
  }
  return whole;
}

/** A body that is arriving from a peer. Reading it whole needs no stream. */
export class Inflow {
  /** @type {Uint8Array<ArrayBuffer>[]} */
  #waiting = [];
  #waitingBytes = 0;
  /** @type {Drain | null} */
  #drain = null;
  /** @type {Tap | null} Null once nothing more will come. */
  #tap;
  /** @type {{ error: unknown } | null} */
  #failure = null;

  /** @param {Tap} tap */
  constructor(tap) {
    this.#tap = tap;
  }

  /** Whether nothing more will come. */
  get isComplete() {
    return this.#tap === null;
  }

  get isBeingRead() {
    return this.#drain !== null;
  }

  /** @param {Uint8Array<ArrayBuffer>} chunk Not empty, and alone in its buffer. */
  write(chunk) {
    if (this.#tap === null) return;
    if (this.#drain !== null) return this.#drain.write(chunk);
    this.#waiting.push(chunk);
    this.#waitingBytes += chunk.length;
    if (this.#waitingBytes > MAX_WAITING_BYTES) this.#tap.pause();
  }

  end() {
    if (this.#tap === null) return;
    this.#tap = null;
    this.#drain?.end();
  }

  /** @param {unknown} error */
  fail(error) {
    if (this.#tap === null) return;
    this.#tap = null;
    this.#failure = { error };
    this.#waiting = [];
    this.#drain?.fail(error);
  }

  pause() {
    this.#tap?.pause();
  }

  resume() {
    this.#tap?.resume();
  }

  /** @param {unknown} reason */
  cancel(reason) {
    const tap = this.#tap;
    this.#tap = null;
    tap?.cancel(reason);
  }

  /** @param {Drain} drain */
  drainInto(drain) {
    if (this.#failure !== null) return drain.fail(this.#failure.error);
    this.#drain = drain;
    this.resume();
    for (const chunk of this.#waiting.splice(0)) drain.write(chunk);
    if (this.#tap === null) drain.end();
  }

  discard() {
    this.drainInto({ write() {}, end() {}, fail() {} });
  }

  /** @returns {Uint8Array<ArrayBuffer> | Promise<Uint8Array<ArrayBuffer>>} */
  readAll() {
    if (this.#tap === null && this.#failure === null) return joinChunks(this.#waiting);
    const start = joinChunks(this.#waiting);
    this.#waiting = this.#tap?.gather?.(start) || start.length === 0 ? [] : [start];
    return new Promise((resolve, reject) => {
      /** @type {Uint8Array<ArrayBuffer>[]} */
      const chunks = [];
      this.drainInto({
        write: (chunk) => void chunks.push(chunk),
        end: () => resolve(joinChunks(chunks.splice(0))),
        fail: reject,
      });
    });
  }

  toStream() {
    /** @param {any} controller */
    const start = (controller) =>
      this.drainInto({
        write: (chunk) => {
          controller.enqueue(chunk);
          if (controller.desiredSize < -MAX_WAITING_BYTES) this.pause();
        },
        end: () => closeByteStream(controller),
        fail: (error) => controller.error(error),
      });
    return new webStreams.ReadableStream({
      type: 'bytes',
      start,
      pull: () => this.resume(),
      cancel: (/** @type {unknown} */ reason) => this.cancel(reason),
    });
  }
}

/** @param {any} controller */
export function closeByteStream(controller) {
  try {
    controller.close();
    controller.byobRequest?.respond(0);
  } catch {
    // A reader's view was left with part of an element, and the stream has told that reader.
  }
}

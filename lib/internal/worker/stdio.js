// The standard streams of a worker, which run over its control port in both directions.

import stream from '../../stream.js';
import { Buffer } from '../buffer/globals.js';
import { atExit } from '../process/exit.js';
import { Control } from './thread.js';

/** @typedef {import('native:messaging').Port} Port */

/** A writer sends this much before it waits to hear that the reader wants more. */
const WINDOW = 256 * 1024;

export class PortReadable extends stream.Readable {
  #port;
  #fd;
  #owesAnswer = false;

  /** Called when the stream is first read. @type {(() => void) | undefined} */
  onFirstRead;

  /**
   * @param {Port} port
   * @param {number} fd
   */
  constructor(port, fd) {
    super();
    this.#port = port;
    this.#fd = fd;
  }

  /**
   * @param {string | Uint8Array | null} chunk
   * @param {boolean} [isWaiting] Whether the writer waits for an answer.
   */
  accept(chunk, isWaiting = false) {
    if (this._readableState.ended) return;
    this.#owesAnswer ||= isWaiting;
    if (this.push(chunk)) this.#answer();
  }

  #answer() {
    if (this.#owesAnswer) this.#port.post([Control.STDIO_READ, this.#fd]);
    this.#owesAnswer = false;
  }

  _read() {
    this.onFirstRead?.();
    this.onFirstRead = undefined;
    this.#answer();
  }
}

export class PortWritable extends stream.Writable {
  #port;
  #fd;
  #hold;
  #room = WINDOW;
  /** @type {(() => void) | undefined} */
  #onRoom;

  /**
   * @param {Port} port
   * @param {number} fd
   * @param {(change: number) => void} hold Keeps the loop alive while the stream waits.
   */
  constructor(port, fd, hold) {
    super({ decodeStrings: false });
    this.#port = port;
    this.#fd = fd;
    this.#hold = hold;
  }

  /** Has all that is still buffered when the thread ends sent then. */
  flushAtExit() {
    atExit(() => this.resumeWriting(Number.POSITIVE_INFINITY));
    return this;
  }

  resumeWriting(room = WINDOW) {
    const onRoom = this.#onRoom;
    this.#room = room;
    this.#onRoom = undefined;
    if (onRoom === undefined) return;
    this.#hold(-1);
    onRoom();
  }

  /** @type {(chunk: any, encoding: string, callback: () => void) => void} */
  _write(chunk, encoding, callback) {
    const isText = typeof chunk === 'string' && /^utf-?8$/i.test(encoding);
    // A copy, because a view would take all of its buffer along.
    const data = isText ? chunk : new Uint8Array(Buffer.from(chunk, encoding));
    this.#room -= data.length;
    this.#port.post([Control.STDIO, this.#fd, data, this.#room <= 0]);
    if (this.#room > 0) return callback();
    this.#onRoom = callback;
    this.#hold(1);
  }

  /** @param {() => void} callback */
  _final(callback) {
    this.#port.post([Control.STDIO, this.#fd, null]);
    callback();
  }
}

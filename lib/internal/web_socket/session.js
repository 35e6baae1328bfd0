// An open WebSocket connection: messages in both directions, and the closing handshake.

import * as native from 'native:http';
import bufferModule from '../../buffer.js';
import defer * as zlib from '../../zlib.js';
import { Buffer } from '../buffer/globals.js';
import { clearTimeout, setTimeout } from '../loop/timers.js';
import { Queue } from '../queue.js';
import {
  BINARY,
  CLOSE,
  encodeFrame,
  FrameError,
  FrameReader,
  INVALID_DATA,
  MAX_MESSAGE_BYTES,
  PING,
  PONG,
  PROTOCOL_ERROR,
  TEXT,
  TOO_BIG,
} from './frames.js';

/** @import { Blob } from '../blob/globals.js' */
/** @import { Socket } from '../http/link.js' */
/** @import { Message } from './frames.js' */
/** @typedef {{ code: number, reason: string }} Closure */

/**
 * @typedef {object} SessionListener
 * @property {(data: string | Uint8Array) => void} onMessage
 * @property {() => void} onClosing
 * @property {(outcome: Closure | Error) => void} onClosed
 */

const NO_STATUS = 1005;
const CLOSING_TIMEOUT = 30_000;
const DEFLATE_TAIL = new Uint8Array([0, 0, 0xff, 0xff]);
const DEFLATE_WINDOW = 32 * 1024;

/** @param {number} code */
const isSendableCode = (code) =>
  (code >= 1000 && code <= 1014 && (code < 1004 || code > 1006)) || (code >= 3000 && code <= 4999);

/** @param {Uint8Array} bytes */
function decodeStrictly(bytes) {
  if (!bufferModule.isUtf8(bytes)) throw new FrameError(INVALID_DATA, 'A text is not valid UTF-8');
  return native.decodeText(bytes);
}

export class Session {
  bufferedAmount = 0;
  #socket;
  #listener;
  #reader;
  /** @type {Queue<() => void | Promise<void>>} What is sent after a Blob waits until it is read. */
  #outgoing = new Queue();
  /** @type {Uint8Array} The end of what has been inflated, which later messages refer to. */
  #window = new Uint8Array(0);
  /** @type {Uint8Array | null} The latest ping that could not be answered at once. */
  #owedPong = null;
  #hasSentClose = false;
  /** @type {Closure | Error | null} */
  #outcome = null;
  /** @type {any} */
  #closingTimer;

  /**
   * @param {Socket} socket
   * @param {boolean} allowsCompression
   * @param {SessionListener} listener
   */
  constructor(socket, allowsCompression, listener) {
    this.#socket = socket;
    this.#listener = listener;
    this.#reader = new FrameReader(allowsCompression);
    socket.on('data', (/** @type {Uint8Array} */ chunk) => this.receive(chunk));
    socket.on('drain', () => this.#owedPong && this.#answerPing(this.#owedPong));
    socket.on('close', () => {
      clearTimeout(this.#closingTimer);
      listener.onClosed(this.#outcome ?? socket.errored ?? new Error('The connection was lost'));
    });
  }

  /** @param {Uint8Array} chunk */
  receive(chunk) {
    if (this.#outcome !== null) return;
    this.#reader.push(chunk);
    try {
      while (this.#outcome === null) {
        const message = this.#reader.next();
        if (message === null) return;
        this.#handle(message);
      }
    } catch (error) {
      if (!(error instanceof FrameError)) throw error;
      this.#outcome = error;
      this.#writeClose(error.closeCode, '');
      this.#socket.destroySoon();
    }
  }

  /** @param {Message} message */
  #handle({ opcode, isCompressed, payload }) {
    if (opcode === TEXT || opcode === BINARY) {
      const bytes = isCompressed ? this.#inflate(payload) : payload;
      this.#listener.onMessage(opcode === TEXT ? decodeStrictly(bytes) : bytes);
    } else if (opcode === PING) {
      this.#answerPing(payload);
    } else if (opcode === CLOSE) {
      const code = payload.length === 0 ? NO_STATUS : (payload[0] << 8) | payload[1];
      if (payload.length === 1 || (payload.length > 0 && !isSendableCode(code))) {
        throw new FrameError(PROTOCOL_ERROR, 'A close frame has an invalid code');
      }
      this.#outcome = { code, reason: decodeStrictly(payload.subarray(2)) };
      this.#writeClose(code === NO_STATUS ? undefined : code, '');
      this.#socket.end();
    }
  }

  /** @param {Uint8Array} payload */
  #answerPing(payload) {
    this.#owedPong = this.#socket.writableNeedDrain ? payload : null;
    if (this.#owedPong === null) this.#write(PONG, payload, payload.length);
  }

  /** @param {Uint8Array} payload */
  #inflate(payload) {
    const { inflateRawSync, constants } = zlib.default;
    const dictionary = this.#window.length > 0 ? this.#window : undefined;
    const options = {
      dictionary,
      finishFlush: constants.Z_SYNC_FLUSH,
      maxOutputLength: MAX_MESSAGE_BYTES,
    };
    try {
      const bytes = inflateRawSync(Buffer.concat([payload, DEFLATE_TAIL]), options);
      this.#window = Buffer.concat([this.#window, bytes.subarray(-DEFLATE_WINDOW)]).subarray(
        -DEFLATE_WINDOW,
      );
      return bytes;
    } catch (error) {
      if (error instanceof RangeError) throw new FrameError(TOO_BIG, 'A message is too large');
      throw new FrameError(INVALID_DATA, 'A compressed message is corrupt');
    }
  }

  /** @type {(opcode: number, payload: string | Uint8Array, size: number, callback?: (error?: unknown) => void) => void} */
  #write(opcode, payload, size, callback) {
    if (!this.#hasSentClose && this.#socket.writable)
      this.#socket.write(encodeFrame(opcode, payload, size), callback);
  }

  /** @type {(data: string | Uint8Array | Blob, size: number) => void} */
  send(data, size) {
    this.bufferedAmount += size;
    /** @param {string | Uint8Array} payload */
    const write = (payload) =>
      this.#write(typeof payload === 'string' ? TEXT : BINARY, payload, size, (error) => {
        if (!error) this.bufferedAmount -= size;
      });
    if (typeof data !== 'string' && !(data instanceof Uint8Array)) {
      this.#inTurn(async () => write(await data.bytes()));
    } else if (this.#outgoing.length === 0) {
      write(data);
    } else {
      const copy = data.slice();
      this.#inTurn(() => write(copy));
    }
  }

  /** @type {(code: number | undefined, reason: string) => void} */
  close(code, reason) {
    this.#inTurn(() => this.#writeClose(code, reason));
  }

  /** @param {() => void | Promise<void>} step */
  async #inTurn(step) {
    this.#outgoing.push(step);
    if (this.#outgoing.length > 1) return;
    try {
      for (; this.#outgoing.length > 0; this.#outgoing.shift()) await this.#outgoing.peek()();
    } catch (error) {
      this.#socket.destroy(error);
    }
  }

  /** @type {(code: number | undefined, reason: string) => void} */
  #writeClose(code, reason) {
    if (this.#hasSentClose) return;
    const payload = Buffer.from(code === undefined ? '' : `\0\0${reason}`);
    if (code !== undefined) payload.writeUInt16BE(code);
    this.#write(CLOSE, payload, payload.length);
    this.#hasSentClose = true;
    this.#closingTimer = setTimeout(() => this.#socket.destroy(), CLOSING_TIMEOUT).unref();
    this.#listener.onClosing();
  }
}

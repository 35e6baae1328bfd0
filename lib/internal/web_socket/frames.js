// The framing of RFC 6455, as a client needs it.

import * as native from 'native:http';
import defer * as crypto from '../../crypto.js';
import { Buffer } from '../buffer/globals.js';

export const CONTINUATION = 0;
export const TEXT = 1;
export const BINARY = 2;
export const CLOSE = 8;
export const PING = 9;
export const PONG = 10;

export const PROTOCOL_ERROR = 1002;
export const INVALID_DATA = 1007;
export const TOO_BIG = 1009;

export const MAX_MESSAGE_BYTES = 128 * 1024 * 1024;
const MAX_CONTROL_BYTES = 125;
const FINAL = 0x80;
const COMPRESSED = 0x40;
const MASKED = 0x80;
const EMPTY = new Uint8Array(0);

/** A peer's breach of the protocol. */
export class FrameError extends Error {
  /**
   * @param {number} closeCode
   * @param {string} message
   */
  constructor(closeCode, message) {
    super(message);
    this.closeCode = closeCode;
  }
}

const keys = new Uint32Array(1024);
let keysLeft = 0;

function nextMaskingKey() {
  if (keysLeft === 0) keysLeft = crypto.default.randomFillSync(keys).length;
  return keys[--keysLeft];
}

/** @type {(opcode: number, payload: string | Uint8Array, size: number) => Buffer} */
export function encodeFrame(opcode, payload, size) {
  const lengthBytes = size <= MAX_CONTROL_BYTES ? 0 : size <= 0xffff ? 2 : 8;
  const start = 2 + lengthBytes + 4;
  const frame = Buffer.allocUnsafe(start + size);
  frame[0] = FINAL | opcode;
  frame[1] = MASKED | (lengthBytes === 0 ? size : lengthBytes === 2 ? 126 : 127);
  if (lengthBytes === 2) frame.writeUInt16BE(size, 2);
  if (lengthBytes === 8) frame.writeBigUInt64BE(BigInt(size), 2);
  const key = nextMaskingKey();
  frame.writeUInt32LE(key, start - 4);
  if (typeof payload === 'string') frame.write(payload, start);
  else frame.set(payload, start);
  native.mask(frame.subarray(start), key);
  return frame;
}

/** Bytes that grow by doubling, so that many small pieces cost no more than one large. */
class Collector {
  /** @type {Uint8Array} */
  #room = EMPTY;
  length = 0;

  /** @param {Uint8Array} piece */
  add(piece) {
    const length = this.length + piece.length;
    if (this.length === 0) {
      this.#room = piece;
    } else {
      if (length > this.#room.length) {
        const larger = new Uint8Array(
          Math.max(length, Math.min(this.length * 2, MAX_MESSAGE_BYTES)),
        );
        larger.set(this.#room.subarray(0, this.length));
        this.#room = larger;
      }
      this.#room.set(piece, this.length);
    }
    this.length = length;
  }

  take() {
    const bytes = this.#room.subarray(0, this.length);
    this.#room = EMPTY;
    this.length = 0;
    return bytes;
  }
}

/** @typedef {{ opcode: number, isCompressed: boolean, payload: Uint8Array }} Message */

/** Puts a server's frames together into messages. */
export class FrameReader {
  /** @type {Uint8Array} */
  #input = EMPTY;
  #offset = 0;
  /** The first byte of the frame whose payload is being read, or -1. */
  #frame = -1;
  #missing = 0;
  /** The first byte of the message's first frame, or zero between messages. */
  #opening = 0;
  #message = new Collector();
  #control = new Collector();
  #allowsCompression;

  /** @param {boolean} allowsCompression */
  constructor(allowsCompression) {
    this.#allowsCompression = allowsCompression;
  }

  /** @param {Uint8Array} chunk */
  push(chunk) {
    const rest = this.#input.subarray(this.#offset);
    this.#input = rest.length === 0 ? chunk : Buffer.concat([rest, chunk]);
    this.#offset = 0;
  }

  /**
   * The next message or control frame, or null if it is not all there. Throws a `FrameError`.
   * @returns {Message | null}
   */
  next() {
    while (this.#frame >= 0 || this.#readHeader()) {
      const frame = this.#frame;
      const isControl = (frame & 0x0f) >= CLOSE;
      const piece = this.#input.subarray(this.#offset, this.#offset + this.#missing);
      (isControl ? this.#control : this.#message).add(piece);
      this.#offset += piece.length;
      this.#missing -= piece.length;
      if (this.#missing > 0) return null;

      this.#frame = -1;
      if (isControl)
        return { opcode: frame & 0x0f, isCompressed: false, payload: this.#control.take() };
      if (!(frame & FINAL)) continue;
      const opening = this.#opening;
      this.#opening = 0;
      return {
        opcode: opening & 0x0f,
        isCompressed: (opening & COMPRESSED) !== 0,
        payload: this.#message.take(),
      };
    }
    return null;
  }

  #readHeader() {
    const input = this.#input;
    const start = this.#offset;
    if (input.length - start < 2) return false;
    if (input[start + 1] & MASKED)
      throw new FrameError(PROTOCOL_ERROR, 'A frame from the server is masked');
    let length = input[start + 1];
    const end = start + (length === 127 ? 10 : length === 126 ? 4 : 2);
    if (end > input.length) return false;
    if (length > MAX_CONTROL_BYTES)
      length = input.subarray(start + 2, end).reduce((sum, byte) => sum * 256 + byte, 0);

    this.#check(input[start], length);
    this.#frame = input[start];
    this.#missing = length;
    this.#offset = end;
    return true;
  }

  /** @type {(first: number, length: number) => void} */
  #check(first, length) {
    const opcode = first & 0x0f;
    const opensMessage = opcode === TEXT || opcode === BINARY;
    const reserved = opensMessage && this.#allowsCompression ? 0x30 : 0x70;
    if (first & reserved) throw new FrameError(PROTOCOL_ERROR, 'A frame has reserved bits set');
    if (opcode >= CLOSE && opcode <= PONG) {
      if (first & FINAL && length <= MAX_CONTROL_BYTES) return;
      throw new FrameError(PROTOCOL_ERROR, 'A control frame is fragmented or too long');
    }
    if (opcode !== CONTINUATION && !opensMessage)
      throw new FrameError(PROTOCOL_ERROR, 'A frame has an unknown opcode');
    if (opensMessage !== (this.#opening === 0))
      throw new FrameError(PROTOCOL_ERROR, 'A fragment is out of place');
    if (this.#message.length + length > MAX_MESSAGE_BYTES)
      throw new FrameError(TOO_BIG, 'A message is too large');
    if (opensMessage) this.#opening = first;
  }
}

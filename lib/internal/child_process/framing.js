// How messages travel on a channel. A reader is given each chunk, and returns the messages that
// it completes.

import { Buffer } from '../buffer/globals.js';
import defer * as v8 from '../v8/serialization.js';

/**
 * @typedef {object} Framing
 * @property {(message: unknown) => (string | Uint8Array)[]} encode
 * @property {(chunk: any) => unknown[]} read
 */

const NEWLINE = 10;
const HEADER_SIZE = 4;

/**
 * One line of JSON for each message.
 * @returns {Framing}
 */
function jsonFraming() {
  /** @type {Uint8Array[]} */
  let partial = [];
  return {
    encode: (message) => [`${JSON.stringify(message)}\n`],
    read(chunk) {
      const end = chunk.lastIndexOf(NEWLINE);
      if (end < 0) {
        partial.push(chunk);
        return [];
      }
      const whole = partial.length === 0 ? chunk : Buffer.concat([...partial, chunk]);
      const text = whole.toString('utf8', 0, whole.length - chunk.length + end);
      partial = end + 1 < chunk.length ? [chunk.subarray(end + 1)] : [];
      return text.split('\n').map((/** @type {string} */ line) => JSON.parse(line));
    },
  };
}

/**
 * A length, and then the message as `v8.serialize` writes it.
 * @returns {Framing}
 */
function advancedFraming() {
  /** @type {Uint8Array[]} */
  let partial = [];
  let available = 0;
  let needed = HEADER_SIZE;
  return {
    encode(message) {
      const body = v8.serialize(message);
      const header = Buffer.allocUnsafe(HEADER_SIZE);
      header.writeUInt32BE(body.length);
      return [header, body];
    },
    read(chunk) {
      partial.push(chunk);
      available += chunk.length;
      if (available < needed) return [];
      let rest = partial.length === 1 ? chunk : Buffer.concat(partial);
      const messages = [];
      for (;;) {
        needed = HEADER_SIZE + (rest.length < HEADER_SIZE ? 0 : rest.readUInt32BE(0));
        if (rest.length < needed) break;
        messages.push(v8.deserialize(rest.subarray(HEADER_SIZE, needed)));
        rest = rest.subarray(needed);
      }
      partial = rest.length > 0 ? [rest] : [];
      available = rest.length;
      return messages;
    },
  };
}

/** @param {string} serialization */
export function createFraming(serialization) {
  return serialization === 'advanced' ? advancedFraming() : jsonFraming();
}

import defer * as blobs from '../internal/blob/globals.js';
import { Buffer } from '../internal/buffer/globals.js';
import defer * as texts from '../internal/text/globals.js';

/** @typedef {AsyncIterable<any>} Source */

/** @param {Source} stream */
async function blob(stream) {
  const chunks = [];
  for await (const chunk of stream) chunks.push(chunk);
  return new blobs.Blob(chunks);
}

/**
 * Reads a chunk as a Blob would.
 * @param {any} chunk
 * @returns {Promise<Uint8Array>}
 */
async function bytesOfChunk(chunk) {
  return new Uint8Array(await new blobs.Blob([chunk]).arrayBuffer());
}

/** @param {Source} stream */
async function bytes(stream) {
  const parts = [];
  let size = 0;
  for await (const chunk of stream) {
    let part = typeof chunk === 'string' ? Buffer.from(chunk) : chunk;
    if (!(part instanceof Uint8Array)) part = await bytesOfChunk(part);
    parts.push(part);
    size += part.length;
  }
  const whole = new Uint8Array(size);
  let offset = 0;
  for (const part of parts) {
    whole.set(part, offset);
    offset += part.length;
  }
  return whole;
}

/** @param {Source} stream */
async function arrayBuffer(stream) {
  return (await bytes(stream)).buffer;
}

/** @param {Source} stream */
async function buffer(stream) {
  return Buffer.from(await arrayBuffer(stream));
}

/** @param {Source} stream */
async function text(stream) {
  const decoder = new texts.TextDecoder();
  let whole = '';
  for await (const chunk of stream) {
    whole += typeof chunk === 'string' ? chunk : decoder.decode(chunk, { stream: true });
  }
  return whole + decoder.decode();
}

/** @param {Source} stream */
async function json(stream) {
  return JSON.parse(await text(stream));
}

export default { arrayBuffer, blob, buffer, bytes, text, json };

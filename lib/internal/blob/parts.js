// What a Blob is made of: bytes that never change, in memory or read on demand.

/**
 * @typedef {object} LazyPart Such as a range of a file.
 * @property {number} length
 * @property {(start: number, end: number) => LazyPart} subarray
 * @property {() => AsyncIterable<Uint8Array>} read
 */

/** @typedef {Uint8Array | LazyPart} Part */

/** Reading a large Blob as a stream copies no more than this at once. */
const LARGEST_CHUNK = 1024 * 1024;

/** @type {(parts: Part[], start: number, end: number) => Part[]} */
export function sliceParts(parts, start, end) {
  const sliced = [];
  let offset = 0;
  for (const part of parts) {
    const from = Math.max(start - offset, 0);
    const to = Math.min(end - offset, part.length);
    if (from < to) sliced.push(part.subarray(from, to));
    offset += part.length;
  }
  return sliced;
}

/** @type {(parts: Part[]) => AsyncGenerator<Uint8Array, void>} */
export async function* chunksOf(parts) {
  for (const part of parts) {
    if (part instanceof Uint8Array) {
      for (let start = 0; start < part.length; start += LARGEST_CHUNK) {
        yield part.subarray(start, start + LARGEST_CHUNK);
      }
    } else {
      yield* part.read();
    }
  }
}

/** @type {(parts: Part[], size: number) => Promise<Uint8Array<ArrayBuffer>>} */
export async function joinParts(parts, size) {
  const joined = new Uint8Array(size);
  let filled = 0;
  /** @param {Uint8Array} chunk */
  const append = (chunk) => {
    joined.set(chunk, filled);
    filled += chunk.length;
  };
  for (const part of parts) {
    if (part instanceof Uint8Array) append(part);
    else for await (const chunk of part.read()) append(chunk);
  }
  return joined;
}

// Strings of bits that need not fill their last byte.

/** @type {(bits: number) => number} */
export const bytesFor = (bits) => Math.ceil(bits / 8);

/**
 * Clears what lies past the first `bits` bits.
 * @param {Uint8Array} bytes As many as it takes to hold them.
 * @param {number} bits
 */
export function clearSpareBits(bytes, bits) {
  if (bits % 8 !== 0) bytes[bytes.length - 1] &= 0xff << (8 - (bits % 8));
}

/** @type {(buffer: ArrayBuffer, bits: number) => ArrayBuffer} */
export function firstBits(buffer, bits) {
  const kept = buffer.byteLength === bytesFor(bits) ? buffer : buffer.slice(0, bytesFor(bits));
  clearSpareBits(new Uint8Array(kept), bits);
  return kept;
}

// Buffer's methods that read and write numbers.

import { invalidArgType, outOfRange } from '../errors.js';
import { outOfBounds } from './checks.js';

/** @typedef {Uint8Array} Bytes */

/** Floats and BigInts pass through here, in little-endian order. */
const scratch = new DataView(new ArrayBuffer(8));

/**
 * @param {unknown} value
 * @param {string} name
 * @param {number} min
 * @param {number} max
 */
function wrongPosition(value, name, min, max) {
  if (typeof value !== 'number') return invalidArgType(name, 'number', value);
  if (Math.floor(value) !== value) return outOfRange(name, 'an integer', value);
  return max < 0 ? outOfBounds() : outOfRange(name, `>= ${min} and <= ${max}`, value);
}

/** @type {(bytes: Bytes, offset: number, size: number) => void} */
function checkOffset(bytes, offset, size) {
  if (typeof offset !== 'number' || bytes[offset] === undefined || offset + size > bytes.length) {
    throw wrongPosition(offset, 'offset', 0, bytes.length - size);
  }
}

/** @param {number} size */
function checkSize(size) {
  if (!Number.isInteger(size) || size < 1 || size > 6)
    throw wrongPosition(size, 'byteLength', 1, 6);
}

/** @type {(value: number | bigint, min: number | bigint, max: number | bigint, size: number) => Error} */
function wrongValue(value, min, max, size) {
  if (size <= 4) return outOfRange('value', `>= ${min} and <= ${max}`, value);
  const n = typeof min === 'bigint' ? 'n' : '';
  const limit = `2${n} ** ${min < 0 ? size * 8 - 1 : size * 8}${n}`;
  return outOfRange('value', `>= ${min < 0 ? `-(${limit})` : `0${n}`} and < ${limit}`, value);
}

/** @type {(bytes: Bytes, value: any, offset: number, size: number, min: number, max: number) => number} */
function checkedInteger(bytes, value, offset, size, min, max) {
  const number = +value;
  if (number < min || number > max) throw wrongValue(number, min, max, size);
  checkOffset(bytes, offset, size);
  return number;
}

/** @type {(bytes: Bytes, at: number) => number} */
const getLittle32 = (bytes, at) =>
  bytes[at] | (bytes[at + 1] << 8) | (bytes[at + 2] << 16) | (bytes[at + 3] << 24);

/** @type {(bytes: Bytes, at: number) => number} */
const getBig32 = (bytes, at) =>
  (bytes[at] << 24) | (bytes[at + 1] << 16) | (bytes[at + 2] << 8) | bytes[at + 3];

/** @type {(bytes: Bytes, at: number, value: number) => number} */
function putLittle16(bytes, at, value) {
  bytes[at] = value;
  bytes[at + 1] = value >>> 8;
  return at + 2;
}

/** @type {(bytes: Bytes, at: number, value: number) => number} */
function putBig16(bytes, at, value) {
  bytes[at] = value >>> 8;
  bytes[at + 1] = value;
  return at + 2;
}

/** @type {(bytes: Bytes, at: number, value: number) => number} */
const putLittle32 = (bytes, at, value) =>
  putLittle16(bytes, putLittle16(bytes, at, value), value >>> 16);

/** @type {(bytes: Bytes, at: number, value: number) => number} */
const putBig32 = (bytes, at, value) => putBig16(bytes, putBig16(bytes, at, value >>> 16), value);

/** @type {(bytes: Bytes, offset: number) => number} */
function read8(bytes, offset) {
  checkOffset(bytes, offset, 1);
  return bytes[offset];
}

/** @type {(bytes: Bytes, offset: number, isLittle: boolean) => number} */
function read16(bytes, offset, isLittle) {
  checkOffset(bytes, offset, 2);
  const first = bytes[offset];
  const second = bytes[offset + 1];
  return isLittle ? first | (second << 8) : (first << 8) | second;
}

/** @type {(bytes: Bytes, offset: number, isLittle: boolean) => number} */
function read32(bytes, offset, isLittle) {
  checkOffset(bytes, offset, 4);
  return isLittle ? getLittle32(bytes, offset) : getBig32(bytes, offset);
}

/** @type {(bytes: Bytes, offset: number, isLittle: boolean) => DataView} */
function load64(bytes, offset, isLittle) {
  checkOffset(bytes, offset, 8);
  scratch.setInt32(0, isLittle ? getLittle32(bytes, offset) : getBig32(bytes, offset + 4), true);
  scratch.setInt32(4, isLittle ? getLittle32(bytes, offset + 4) : getBig32(bytes, offset), true);
  return scratch;
}

/** @type {(bytes: Bytes, offset: number, isLittle: boolean) => number} */
function store64(bytes, offset, isLittle) {
  checkOffset(bytes, offset, 8);
  const low = scratch.getInt32(0, true);
  const high = scratch.getInt32(4, true);
  if (isLittle) return putLittle32(bytes, putLittle32(bytes, offset, low), high);
  return putBig32(bytes, putBig32(bytes, offset, high), low);
}

/** @type {(bytes: Bytes, offset: number, size: number, isLittle: boolean, isSigned: boolean) => number} */
function readInteger(bytes, offset, size, isLittle, isSigned) {
  if (offset === undefined) throw invalidArgType('offset', 'number', offset);
  checkSize(size);
  checkOffset(bytes, offset, size);
  const step = isLittle ? -1 : 1;
  let at = isLittle ? offset + size - 1 : offset;
  let value = isSigned ? (bytes[at] << 24) >> 24 : bytes[at];
  for (let left = size - 1; left > 0; left--) {
    at += step;
    value = value * 256 + bytes[at];
  }
  return value;
}

/** @type {(bytes: Bytes, value: number, offset: number, size: number, isLittle: boolean, isSigned: boolean) => number} */
function writeInteger(bytes, value, offset, size, isLittle, isSigned) {
  checkSize(size);
  const limit = 2 ** (isSigned ? size * 8 - 1 : size * 8);
  let rest = Math.trunc(
    checkedInteger(bytes, value, offset, size, isSigned ? -limit : 0, limit - 1),
  );
  for (let index = 0; index < size; index++) {
    bytes[isLittle ? offset + index : offset + size - 1 - index] = rest;
    rest = Math.floor(rest / 256);
  }
  return offset + size;
}

/** @type {(bytes: Bytes, value: bigint, offset: number, isLittle: boolean, min: bigint, max: bigint) => number} */
function writeBigInteger(bytes, value, offset, isLittle, min, max) {
  if (value < min || value > max) throw wrongValue(value, min, max, 8);
  if (typeof value !== 'bigint') throw invalidArgType('value', 'bigint', value);
  scratch.setBigUint64(0, value, true);
  return store64(bytes, offset, isLittle);
}

/** @param {number} bits */
function floatFromBits(bits) {
  scratch.setInt32(0, bits, true);
  return scratch.getFloat32(0, true);
}

/** @type {(bytes: Bytes, value: number, offset: number) => number} */
function checkedFloatBits(bytes, value, offset) {
  scratch.setFloat32(0, value, true);
  checkOffset(bytes, offset, 4);
  return scratch.getInt32(0, true);
}

const MIN_INT32 = -(2 ** 31);
const MAX_INT32 = 2 ** 31 - 1;
const MAX_UINT32 = 2 ** 32 - 1;
const MIN_INT64 = -(2n ** 63n);
const MAX_INT64 = 2n ** 63n - 1n;
const MAX_UINT64 = 2n ** 64n - 1n;

// Each method is written out, so that V8 compiles each for its own width and order.

/** @type {Record<string, (this: Bytes, ...args: any[]) => number | bigint>} */
export const numberMethods = {
  readUInt8(offset = 0) {
    return read8(this, offset);
  },
  readInt8(offset = 0) {
    return (read8(this, offset) << 24) >> 24;
  },
  readUInt16LE(offset = 0) {
    return read16(this, offset, true);
  },
  readInt16LE(offset = 0) {
    return (read16(this, offset, true) << 16) >> 16;
  },
  readUInt32LE(offset = 0) {
    return read32(this, offset, true) >>> 0;
  },
  readInt32LE(offset = 0) {
    return read32(this, offset, true);
  },
  readUIntLE(offset, byteLength) {
    return readInteger(this, offset, byteLength, true, false);
  },
  readIntLE(offset, byteLength) {
    return readInteger(this, offset, byteLength, true, true);
  },
  readBigUInt64LE(offset = 0) {
    return load64(this, offset, true).getBigUint64(0, true);
  },
  readBigInt64LE(offset = 0) {
    return load64(this, offset, true).getBigInt64(0, true);
  },
  readFloatLE(offset = 0) {
    return floatFromBits(read32(this, offset, true));
  },
  readDoubleLE(offset = 0) {
    return load64(this, offset, true).getFloat64(0, true);
  },
  readUInt16BE(offset = 0) {
    return read16(this, offset, false);
  },
  readInt16BE(offset = 0) {
    return (read16(this, offset, false) << 16) >> 16;
  },
  readUInt32BE(offset = 0) {
    return read32(this, offset, false) >>> 0;
  },
  readInt32BE(offset = 0) {
    return read32(this, offset, false);
  },
  readUIntBE(offset, byteLength) {
    return readInteger(this, offset, byteLength, false, false);
  },
  readIntBE(offset, byteLength) {
    return readInteger(this, offset, byteLength, false, true);
  },
  readBigUInt64BE(offset = 0) {
    return load64(this, offset, false).getBigUint64(0, true);
  },
  readBigInt64BE(offset = 0) {
    return load64(this, offset, false).getBigInt64(0, true);
  },
  readFloatBE(offset = 0) {
    return floatFromBits(read32(this, offset, false));
  },
  readDoubleBE(offset = 0) {
    return load64(this, offset, false).getFloat64(0, true);
  },

  writeUInt8(value, offset = 0) {
    this[offset] = checkedInteger(this, value, offset, 1, 0, 0xff);
    return offset + 1;
  },
  writeInt8(value, offset = 0) {
    this[offset] = checkedInteger(this, value, offset, 1, -0x80, 0x7f);
    return offset + 1;
  },
  writeUInt16LE(value, offset = 0) {
    return putLittle16(this, offset, checkedInteger(this, value, offset, 2, 0, 0xffff));
  },
  writeInt16LE(value, offset = 0) {
    return putLittle16(this, offset, checkedInteger(this, value, offset, 2, -0x8000, 0x7fff));
  },
  writeUInt32LE(value, offset = 0) {
    return putLittle32(this, offset, checkedInteger(this, value, offset, 4, 0, MAX_UINT32));
  },
  writeInt32LE(value, offset = 0) {
    return putLittle32(this, offset, checkedInteger(this, value, offset, 4, MIN_INT32, MAX_INT32));
  },
  writeUIntLE(value, offset, byteLength) {
    return writeInteger(this, value, offset, byteLength, true, false);
  },
  writeIntLE(value, offset, byteLength) {
    return writeInteger(this, value, offset, byteLength, true, true);
  },
  writeBigUInt64LE(value, offset = 0) {
    return writeBigInteger(this, value, offset, true, 0n, MAX_UINT64);
  },
  writeBigInt64LE(value, offset = 0) {
    return writeBigInteger(this, value, offset, true, MIN_INT64, MAX_INT64);
  },
  writeFloatLE(value, offset = 0) {
    return putLittle32(this, offset, checkedFloatBits(this, value, offset));
  },
  writeDoubleLE(value, offset = 0) {
    scratch.setFloat64(0, value, true);
    return store64(this, offset, true);
  },
  writeUInt16BE(value, offset = 0) {
    return putBig16(this, offset, checkedInteger(this, value, offset, 2, 0, 0xffff));
  },
  writeInt16BE(value, offset = 0) {
    return putBig16(this, offset, checkedInteger(this, value, offset, 2, -0x8000, 0x7fff));
  },
  writeUInt32BE(value, offset = 0) {
    return putBig32(this, offset, checkedInteger(this, value, offset, 4, 0, MAX_UINT32));
  },
  writeInt32BE(value, offset = 0) {
    return putBig32(this, offset, checkedInteger(this, value, offset, 4, MIN_INT32, MAX_INT32));
  },
  writeUIntBE(value, offset, byteLength) {
    return writeInteger(this, value, offset, byteLength, false, false);
  },
  writeIntBE(value, offset, byteLength) {
    return writeInteger(this, value, offset, byteLength, false, true);
  },
  writeBigUInt64BE(value, offset = 0) {
    return writeBigInteger(this, value, offset, false, 0n, MAX_UINT64);
  },
  writeBigInt64BE(value, offset = 0) {
    return writeBigInteger(this, value, offset, false, MIN_INT64, MAX_INT64);
  },
  writeFloatBE(value, offset = 0) {
    return putBig32(this, offset, checkedFloatBits(this, value, offset));
  },
  writeDoubleBE(value, offset = 0) {
    scratch.setFloat64(0, value, true);
    return store64(this, offset, false);
  },
};

for (const name of Object.keys(numberMethods)) {
  if (name.includes('UInt')) numberMethods[name.replace('UInt', 'Uint')] = numberMethods[name];
}

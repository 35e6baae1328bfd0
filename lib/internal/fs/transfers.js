// Reading and writing through a descriptor. These are operations as forms.js describes them, whose
// result is the number of bytes.

import { encodingNumber, HEX } from '../encodings.js';
import { invalidArgType, invalidArgValue, outOfRange } from '../errors.js';
import { validateBuffer, validateInt32, validateInteger, validateObject } from '../validators.js';
import { NO_OPTIONS, toData, toDescriptor } from './arguments.js';
import { blocking, deliver, runSteps } from './forms.js';

/** @typedef {import('./forms.js').Operation} Operation */

const CURRENT_POSITION = -1;

/**
 * @param {unknown} position
 * @param {number} length
 */
function toReadPosition(position, length) {
  if (position === undefined || position === null) return CURRENT_POSITION;
  if (typeof position === 'number') {
    validateInteger(position, 'position', -1);
  } else if (typeof position === 'bigint') {
    const last = 2n ** 63n - 1n - BigInt(length);
    if (position < -1n || position > last)
      throw outOfRange('position', `>= -1 && <= ${last}`, position);
  } else {
    throw invalidArgType('position', ['integer', 'bigint'], position);
  }
  return position;
}

/** @param {any} position */
function toWritePosition(position) {
  return Number.isSafeInteger(position) || typeof position === 'bigint'
    ? position
    : CURRENT_POSITION;
}

/** @type {(value: unknown) => asserts value is ArrayBufferView[]} */
function validateBuffers(value) {
  if (!Array.isArray(value) || value.findIndex((item) => !ArrayBuffer.isView(item)) !== -1) {
    throw invalidArgType('buffers', 'ArrayBufferView[]', value);
  }
}

/** @type {Operation} */
export const read = (io, done, fd, buffer, offset, length, position) => {
  toDescriptor(fd);
  validateBuffer(buffer, 'buffer');
  offset ??= 0;
  validateInteger(offset, 'offset', 0);
  const count = length | 0;
  const from = toReadPosition(position, count);
  if (count === 0) return io === blocking ? 0 : deliver(done, Promise.resolve(0));

  const size = buffer.byteLength;
  if (size === 0) throw invalidArgValue('buffer', buffer, 'is empty and cannot be written');
  if (count < 0) throw outOfRange('length', '>= 0', count);
  if (offset + count > size) throw outOfRange('length', `<= ${size - offset}`, count);
  return io.read(fd, buffer, offset, count, from, done);
};

/**
 * As `read`, with offset, length and position in an object.
 * @type {Operation}
 */
export const readWithOptions = (io, done, fd, buffer, options) => {
  if (options !== undefined && options !== null) validateObject(options, 'options');
  const { offset = 0, length = buffer?.byteLength - offset, position } = options ?? NO_OPTIONS;
  return read(io, done, fd, buffer, offset, length, position);
};

/** @type {(io: import('./forms.js').Io, fd: number, buffers: ArrayBufferView[], position: number) => Generator<unknown, number, number>} */
function* scatterSteps(io, fd, buffers, position) {
  const whole = new Uint8Array(buffers.reduce((sum, part) => sum + part.byteLength, 0));
  const count = yield io.read(fd, whole, 0, whole.length, position);
  let start = 0;
  for (const { buffer, byteOffset, byteLength } of buffers) {
    const part = whole.subarray(start, Math.min(start + byteLength, count));
    if (part.length > 0) new Uint8Array(buffer, byteOffset).set(part);
    start += byteLength;
  }
  return count;
}

/** @type {Operation} */
export const readv = (io, done, fd, buffers, position) => {
  toDescriptor(fd);
  validateBuffers(buffers);
  return runSteps(io, done, scatterSteps(io, fd, buffers, toWritePosition(position)));
};

/** @type {Operation} */
const writeText = (io, done, fd, text, position, encoding) => {
  const number = encodingNumber(encoding);
  if (number === HEX && text?.length % 2 === 1) {
    throw invalidArgValue('encoding', encoding, `is invalid for data of length ${text.length}`);
  }
  const data = toData(text, number === undefined ? undefined : encoding, 'buffer');
  return io.writeData(fd, data, toWritePosition(position), done);
};

/**
 * Takes bytes with offset, length and position, apart or in an object; or text with position and
 * encoding.
 * @type {Operation}
 */
export const write = (io, done, fd, data, offset, length, position) => {
  toDescriptor(fd);
  if (!ArrayBuffer.isView(data)) return writeText(io, done, fd, data, offset, length);

  if (typeof offset === 'object' && offset !== null) ({ offset, length, position } = offset);
  offset ??= 0;
  validateInteger(offset, 'offset', 0);
  const size = data.byteLength;
  if (typeof length !== 'number') length = size - offset;
  if (offset > size) throw outOfRange('offset', `<= ${size}`, offset);
  if (length > size - offset) throw outOfRange('length', `<= ${size - offset}`, length);
  if (length < 0) throw outOfRange('length', '>= 0', length);
  validateInt32(length, 'length', 0);
  return io.write(fd, data, offset, length, toWritePosition(position), done);
};

/** @type {Operation} */
export const writev = (io, done, fd, buffers, position) => {
  toDescriptor(fd);
  validateBuffers(buffers);
  return io.writev(fd, buffers, toWritePosition(position), done);
};

import { Buffer } from '../buffer/globals.js';
import { codedError, invalidArgType, invalidArgValue } from '../errors.js';
import { toPort } from '../net/arguments.js';
import { isIP } from '../net/ip.js';
import { received } from '../error_messages.js';
import { validateString } from '../validators.js';

const DATA_TYPES = ['Buffer', 'TypedArray', 'DataView', 'string'];

/**
 * A port to send to, which cannot be zero.
 * @param {unknown} value
 */
export function toRemotePort(value) {
  const port = typeof value === 'number' || typeof value === 'string' ? Number(value) : 0;
  if (Number.isInteger(port) && port > 0 && port <= 0xffff) return toPort(value);
  const message = `Port should be > 0 and < 65536. Received ${received(value)}.`;
  throw codedError(RangeError, 'ERR_SOCKET_BAD_PORT', message);
}

/** @type {(value: unknown, name: string) => asserts value is string} */
export function validateIp(value, name) {
  validateString(value, name);
  if (!isIP(value)) throw invalidArgValue(name, value, 'must be a numeric IP address');
}

/** @param {unknown} data */
function bytesOf(data) {
  if (typeof data === 'string') return Buffer.from(data);
  return ArrayBuffer.isView(data)
    ? new Uint8Array(data.buffer, data.byteOffset, data.byteLength)
    : undefined;
}

/** @param {string} name */
const outsideBuffer = (name) =>
  codedError(RangeError, 'ERR_BUFFER_OUT_OF_BOUNDS', `"${name}" is outside of buffer bounds`);

/** @type {(data: unknown, offset: any, length: any) => Uint8Array} */
export function sliceMessage(data, offset, length) {
  const bytes = bytesOf(data);
  if (bytes === undefined) throw invalidArgType('buffer', DATA_TYPES, data);
  const start = offset >>> 0;
  const end = start + (length >>> 0);
  if (start > bytes.length) throw outsideBuffer('offset');
  if (end > bytes.length) throw outsideBuffer('length');
  return bytes.subarray(start, end);
}

/**
 * @param {unknown} data Text, bytes, or a list of them.
 * @returns {string | ArrayBufferView}
 */
export function toMessage(data) {
  if (typeof data === 'string' || ArrayBuffer.isView(data)) return data;
  if (!Array.isArray(data)) throw invalidArgType('buffer', DATA_TYPES, data);
  const parts = Array.from(data, bytesOf);
  if (parts.includes(undefined)) throw invalidArgType('buffer list arguments', DATA_TYPES, data);
  return Buffer.concat(/** @type {Uint8Array[]} */ (parts));
}

import * as native from 'native:serialization';
import { Buffer, FastBuffer } from '../buffer/globals.js';
import { codedError } from '../errors.js';
import defer * as inspection from '../util/inspect.js';
import { isAnyArrayBuffer, isArrayBuffer } from '../util/types.js';

/** A view's place in this list is its type in the wire format. */
const VIEW_TYPES = [
  'Int8Array',
  'Uint8Array',
  'Uint8ClampedArray',
  'Int16Array',
  'Uint16Array',
  'Int32Array',
  'Uint32Array',
  'Float32Array',
  'Float64Array',
  'DataView',
  'Buffer',
  'BigInt64Array',
  'BigUint64Array',
  'Float16Array',
];
const BUFFER = VIEW_TYPES.indexOf('Buffer');

/** @param {string} message */
const wrongType = (message) => codedError(TypeError, 'ERR_INVALID_ARG_TYPE', message);

export class Serializer {
  #stream = native.createSerializer(this);

  writeHeader() {
    this.#stream.writeHeader();
  }

  /** @param {unknown} value */
  writeValue(value) {
    return this.#stream.writeValue(value);
  }

  releaseBuffer() {
    return new FastBuffer(this.#stream.release());
  }

  /** @type {(id: number, arrayBuffer: ArrayBuffer) => void} */
  transferArrayBuffer(id, arrayBuffer) {
    const number = id >>> 0;
    if (!isArrayBuffer(arrayBuffer)) throw wrongType('arrayBuffer must be an ArrayBuffer');
    this.#stream.transfer(number, arrayBuffer);
  }

  /** @param {number} value */
  writeUint32(value) {
    this.#stream.writeUint32(value >>> 0);
  }

  /** @type {(high: number, low: number) => void} */
  writeUint64(high, low) {
    this.#stream.writeUint64(high >>> 0, low >>> 0);
  }

  /** @param {number} value */
  writeDouble(value) {
    this.#stream.writeDouble(+value);
  }

  /** @param {ArrayBufferView} source */
  writeRawBytes(source) {
    if (!ArrayBuffer.isView(source)) throw wrongType('source must be a TypedArray or a DataView');
    this.#stream.writeBytes(source);
  }

  /** @param {boolean} flag */
  _setTreatArrayBufferViewsAsHostObjects(flag) {
    this.#stream.setViewsAreHostObjects(Boolean(flag));
  }
}
Object.assign(Serializer.prototype, { _getDataCloneError: Error });

/** @type {(deserializer: Deserializer) => void} */
let forgetValues;

export class Deserializer {
  #stream;

  static {
    forgetValues = (deserializer) => deserializer.#stream.rewind();
  }

  /** @param {ArrayBufferView} buffer */
  constructor(buffer) {
    if (!ArrayBuffer.isView(buffer)) throw wrongType('buffer must be a TypedArray or a DataView');
    this.buffer = buffer;
    this.#stream = native.createDeserializer(this, buffer);
  }

  readHeader() {
    return this.#stream.readHeader();
  }

  readValue() {
    return this.#stream.readValue();
  }

  getWireFormatVersion() {
    return this.#stream.version();
  }

  /** @type {(id: number, arrayBuffer: ArrayBufferLike) => void} */
  transferArrayBuffer(id, arrayBuffer) {
    const number = id >>> 0;
    if (!isAnyArrayBuffer(arrayBuffer))
      throw wrongType('arrayBuffer must be an ArrayBuffer or SharedArrayBuffer');
    this.#stream.transfer(number, arrayBuffer);
  }

  readUint32() {
    return this.#stream.readUint32();
  }

  readUint64() {
    return this.#stream.readUint64();
  }

  readDouble() {
    return this.#stream.readDouble();
  }

  /** @param {number} length */
  readRawBytes(length) {
    const size = Math.trunc(length) || 0;
    return new FastBuffer(
      this.buffer.buffer,
      this.buffer.byteOffset + this.#stream.skip(size),
      size,
    );
  }
}

export class DefaultSerializer extends Serializer {
  constructor() {
    super();
    this._setTreatArrayBufferViewsAsHostObjects(true);
  }

  /** @param {any} view */
  _writeHostObject(view) {
    const type =
      view.constructor === Buffer ? BUFFER : VIEW_TYPES.indexOf(view[Symbol.toStringTag]);
    if (type === -1 || !ArrayBuffer.isView(view)) {
      throw new Error(`Unserializable host object: ${inspection.inspect(view)}`);
    }
    this.writeUint32(type);
    this.writeUint32(view.byteLength);
    this.writeRawBytes(view);
  }
}

export class DefaultDeserializer extends Deserializer {
  _readHostObject() {
    const type = this.readUint32();
    const bytes = this.readRawBytes(this.readUint32());
    if (type === BUFFER) return bytes;
    const Type = /** @type {any} */ (globalThis)[VIEW_TYPES[type]];
    if (Type === undefined) throw new Error('Unable to deserialize cloned data.');
    const size = Type.BYTES_PER_ELEMENT ?? 1;
    const aligned = bytes.byteOffset % size === 0 ? bytes : new Uint8Array(bytes);
    return new Type(aligned.buffer, aligned.byteOffset, aligned.length / size);
  }
}

/** @param {unknown} value */
export function serialize(value) {
  const serializer = new DefaultSerializer();
  serializer.writeHeader();
  serializer.writeValue(value);
  return serializer.releaseBuffer();
}

/** @param {ArrayBufferView} buffer */
export function deserialize(buffer) {
  const deserializer = new DefaultDeserializer(buffer);
  deserializer.readHeader();
  const value = deserializer.readValue();
  forgetValues(deserializer);
  return value;
}

export interface Serializer {
  writeHeader(): void;
  writeValue(value: unknown): boolean;
  writeUint32(value: number): void;
  writeUint64(high: number, low: number): void;
  writeDouble(value: number): void;
  writeBytes(bytes: ArrayBufferView): void;
  transfer(id: number, buffer: ArrayBuffer): void;
  setViewsAreHostObjects(on: boolean): void;
  release(): ArrayBuffer;
}

export interface Deserializer {
  readHeader(): boolean;
  readValue(): any;
  readUint32(): number;
  readUint64(): [high: number, low: number];
  readDouble(): number;
  /** Returns where in the input the bytes start. */
  skip(size: number): number;
  transfer(id: number, buffer: ArrayBufferLike): void;
  version(): number;
  rewind(): void;
}

/** `owner` may have the methods `_writeHostObject`, `_getDataCloneError` and so on. */
export function createSerializer(owner: object): Serializer;
export function createDeserializer(owner: object, input: ArrayBufferView): Deserializer;

/** Numbers that methods return are libuv's statuses. See src/bindings/stream/byte_stream.h. */
export interface ByteStream {
  /** The socket that `process._getActiveHandles()` lists for it. */
  owner?: object;
  /** The events are in internal/net/stream_events.js. */
  onEvent(handler: (event: number, value: any, detail?: any) => void): void;
  setReading(reading: boolean): number;
  /** A string goes as UTF-8. Returns WRITTEN, or QUEUED and then DRAIN follows, or an error. */
  write(chunk: string | ArrayBufferView): number;
  writeList(chunks: (string | ArrayBufferView)[]): number;
  shutDown(): void;
  setRef(ref: boolean): void;
  close(): void;
  isOpen(): boolean;
  /** Whether C++ takes the input. */
  hasListener(): boolean;
  dropListener(): void;
  queuedBytes(): number;
  totalRead(): number;
  totalWritten(): number;
  /** When it last read or wrote, by the loop's clock. */
  lastActive(): number;
}

export interface DuplexStream extends ByteStream {
  takeWishes(): [reading: boolean, output: ArrayBuffer | undefined, ending: boolean];
  push(bytes: ArrayBufferView): void;
  pushEnd(status: number): void;
  finishWrite(status: number): void;
  finishOutput(status: number): void;
}

export function createDuplexStream(serve: () => void): DuplexStream;
export function isByteStream(value: unknown): value is ByteStream;

export type Prepared = { readonly prepared: unique symbol };
export type Stream = { readonly stream: unique symbol };
export type Progress = [consumed: number, produced: number];
export type Converted = [output: ArrayBuffer, consumed: number];

type Input = string | ArrayBufferView | ArrayBufferLike;
type Callback<T> = (error: any, result: T) => void;

export interface Settings {
  format: number;
  compresses: boolean;
  level?: number;
  windowBits?: number;
  memLevel?: number;
  strategy?: number;
  dictionary?: ArrayBufferView | ArrayBufferLike;
  /** Keys and values in turn. */
  parameters?: number[];
  pledgedSrcSize?: number;
  joinsMembers?: boolean;
}

export function prepare(settings: Settings): Prepared;
export function open(settings: Prepared): Stream;
export function close(stream: Stream): void;
export function tune(stream: Stream, level: number, strategy: number): void;
export function stepSync(
  stream: Stream,
  input: Uint8Array,
  output: Uint8Array,
  flush: number,
): Progress;
export function step(
  stream: Stream,
  input: Uint8Array,
  output: Uint8Array,
  flush: number,
  callback: Callback<Progress>,
): void;
export function convertSync(
  settings: Prepared,
  input: Input,
  flush: number,
  limit: number,
): Converted;
export function convert(
  settings: Prepared,
  input: Input,
  flush: number,
  limit: number,
  callback: Callback<Converted>,
): void;
export function crc32(data: Input, previous: number): number;

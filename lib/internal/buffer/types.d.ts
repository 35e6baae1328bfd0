// Buffer as the rest of lib/ sees it.

type Width = '16' | '32';
type Order = 'LE' | 'BE';
type Sign = 'Int' | 'UInt' | 'Uint';
type Fixed = `${Sign}8` | `${Sign}${Width}${Order}` | `${'Float' | 'Double'}${Order}`;
type Big = `Big${Sign}64${Order}`;
type Codec = 'ascii' | 'base64' | 'base64url' | 'latin1' | 'hex' | 'ucs2' | 'utf8';

type Families = Record<`read${Fixed}`, (offset?: number) => number> &
  Record<`write${Fixed}`, (value: number, offset?: number) => number> &
  Record<`read${Big}`, (offset?: number) => bigint> &
  Record<`write${Big}`, (value: bigint, offset?: number) => number> &
  Record<`read${Sign}${Order}`, (offset: number, size: number) => number> &
  Record<`write${Sign}${Order}`, (value: number, offset: number, size: number) => number> &
  Record<`${Codec}Slice`, (start?: number, end?: number) => string> &
  Record<`${Codec}Write`, (text: string, offset?: number, length?: number) => number> &
  Record<`swap${Width | '64'}`, () => Buffer>;

type Needle = string | number | Uint8Array;

export interface Buffer extends Uint8Array<ArrayBuffer>, Families {
  toString(encoding?: string, start?: number, end?: number): string;
  write(
    text: string,
    offset?: number | string,
    length?: number | string,
    encoding?: string,
  ): number;
  subarray(start?: number, end?: number): Buffer;
  slice(start?: number, end?: number): Buffer;
  copy(target: Uint8Array, targetStart?: number, start?: number, end?: number): number;
  fill(value: Needle, start?: number, end?: number, encoding?: string): this;
  equals(other: Uint8Array): boolean;
  compare(other: Uint8Array, ...range: number[]): number;
  indexOf(value: Needle, start?: number, encoding?: string): number;
  lastIndexOf(value: Needle, start?: number, encoding?: string): number;
  includes(value: Needle, start?: number, encoding?: string): boolean;
}

export interface FastBufferConstructor {
  new (
    source?: number | ArrayLike<number> | ArrayBufferLike,
    offset?: number,
    length?: number,
  ): Buffer;
  prototype: Buffer;
}

export interface BufferConstructor extends FastBufferConstructor {
  poolSize: number;
  from(value: unknown, encodingOrOffset?: string | number | null, length?: number): Buffer;
  alloc(size: number, fill?: Needle, encoding?: string): Buffer;
  allocUnsafe(size: number): Buffer;
  allocUnsafeSlow(size: number): Buffer;
  concat(list: readonly Uint8Array[], length?: number): Buffer;
  byteLength(value: string | ArrayBufferView | ArrayBufferLike, encoding?: string): number;
  compare(first: Uint8Array, second: Uint8Array): number;
  isBuffer(value: unknown): value is Buffer;
  isEncoding(encoding: unknown): encoding is string;
}

type Source = ArrayBufferView | ArrayBufferLike;

export const MAX_STRING_LENGTH: number;

/** Memory that is not cleared. */
export function allocate(size: number): ArrayBuffer;
export function forbidDetaching(buffer: ArrayBuffer): void;
export function decodedSize(text: string, encoding: number): number;
export function decode(text: string, encoding: number): ArrayBuffer;
/** Returns the number of bytes written. */
export function writeText(
  bytes: Source,
  text: string,
  start: number,
  end: number,
  encoding: number,
): number;
export function readText(bytes: Source, start: number, end: number, encoding: number): string;
export function compare(first: Source, second: Source): -1 | 0 | 1;
export function copy(
  source: Source,
  start: number,
  end: number,
  target: Source,
  targetStart: number,
): void;
export function fill(bytes: Source, start: number, end: number, pattern: Source): void;
export function findByte(bytes: Source, start: number, end: number, byte: number): number;
export function findFirst(
  bytes: Source,
  start: number,
  end: number,
  needle: Source | string,
  unit: number,
): number;
export function findLast(bytes: Source, end: number, needle: Source | string, unit: number): number;
export function swap16(bytes: Source): void;
export function swap32(bytes: Source): void;
export function swap64(bytes: Source): void;
export function isUtf8(bytes: Source): boolean;
export function isAscii(bytes: Source): boolean;
/** 0 stands for a wrong character and 1 for a wrong length. */
export function base64ToLatin1(text: string): string | 0 | 1;
export function latin1ToBase64(text: string): string | undefined;

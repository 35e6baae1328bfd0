import type { Bytes, Data } from '../internal/crypto/types.js';

export interface Hash {
  /** With a key, begins an HMAC. */
  begin(digest: number, key?: Data): void;
  copyFrom(other: Hash): void;
  update(data: Data): void;
  finishInto(output: Uint8Array): void;
  finish(size: number, encoding: number): string | ArrayBuffer;
}

export function loadLegacyProvider(): void;
export function initialize(): void;
export function findDigest(name: string): [id: number, size: number, isXof: boolean] | undefined;
export function digestNames(): string[];
export function createHash(): Hash;
export function hash(
  digest: number,
  key: Data | undefined,
  data: Data,
  size: number,
): Promise<ArrayBuffer>;
export function timingSafeEqual(left: Bytes, right: Bytes): boolean;
export const OPENSSL_VERSION_NUMBER: number;
export function turboShake(
  isWide: boolean,
  message: Bytes,
  domain: number,
  size: number,
): Promise<ArrayBuffer>;
export function kangarooTwelve(
  isWide: boolean,
  message: Bytes,
  customization: Bytes,
  size: number,
): Promise<ArrayBuffer>;
/** Starts a collection if this many bytes are a fair share of the heap. */
export function collectIfWorthIt(bytes: number): boolean;

import type { Bytes, Data, Later, NamedValue } from '../internal/crypto/types.js';

export type Key = object;

/** A copy that is wiped when it is freed. */
export function protect(bytes: Bytes): ArrayBuffer;
/** Reads PEM, or DER if a structure is given. */
export function decode(
  encoded: Data,
  wantsPrivate: boolean,
  structure?: number,
  passphrase?: Data,
): Key;
export function encode(
  key: Key,
  isPrivate: boolean,
  structure: number,
  asPem: boolean,
  cipher?: number,
  passphrase?: Data,
): ArrayBuffer;
export function assemble(algorithm: string, isPrivate: boolean, parts: NamedValue[]): Key;
export function generateSync(
  algorithm: string,
  recipe: number,
  settings: NamedValue[],
  domain: Key | undefined,
): Key;
export function withPublicPart(domain: Key, encoded: Bytes): Key;
export const generate: Later<typeof generateSync>;
export function algorithmOf(key: Key): string;
export function bitsOf(key: Key): number;
export function bignumPart(key: Key, name: string, width: number): ArrayBuffer | undefined;
export function bytesPart(key: Key, name: string): ArrayBuffer | undefined;
export function textPart(key: Key, name: string): string | undefined;
export function integerPart(key: Key, name: string): number | undefined;
export function equals(left: Key, right: Key): boolean;
export function isSound(key: Key, isPrivate: boolean): boolean;
export function digestLongName(name: string): string;

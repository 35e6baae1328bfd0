import type { Bytes, Data, Later, NamedValue } from '../internal/crypto/types.js';
import type { Key } from './key.js';

export type SignatureScheme = {
  digest?: number;
  isDigested?: boolean;
  padding?: number;
  saltLength?: number;
  isConcatenated?: boolean;
  context?: Bytes;
};

export function signSync(key: Key, scheme: SignatureScheme, data: Data): ArrayBuffer;
export function verifySync(
  key: Key,
  scheme: SignatureScheme,
  data: Data,
  signature: Bytes,
): boolean;
export function applyRsaSync(
  key: Key,
  operation: number,
  padding: number,
  settings: NamedValue[],
  data: Data,
): ArrayBuffer;
export function agreeSync(key: Key, peer: Key): ArrayBuffer;
export function encapsulateSync(key: Key): [sharedKey: ArrayBuffer, ciphertext: ArrayBuffer];
export function decapsulateSync(key: Key, ciphertext: Data): ArrayBuffer;

export const sign: Later<typeof signSync>;
export const verify: Later<typeof verifySync>;
export const applyRsa: Later<typeof applyRsaSync>;
export const agree: Later<typeof agreeSync>;
export const encapsulate: Later<typeof encapsulateSync>;
export const decapsulate: Later<typeof decapsulateSync>;

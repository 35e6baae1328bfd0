import type { Bytes, Later } from '../internal/crypto/types.js';

export function fillSync(output: Bytes): void;
export function checkPrimeConstraints(bits: number, add: Bytes, remainder?: Bytes): void;
export function generatePrimeSync(
  bits: number,
  isSafe: boolean,
  add: Bytes | undefined,
  remainder: Bytes | undefined,
): ArrayBuffer;
export function isPrimeSync(candidate: Bytes): boolean;

export const fill: Later<typeof fillSync>;
export const generatePrime: Later<typeof generatePrimeSync>;
export const isPrime: Later<typeof isPrimeSync>;

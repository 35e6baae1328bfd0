import type { Bytes, Data } from '../internal/crypto/types.js';

export function curveNames(): string[];
export function describeCurve(
  name: string,
): [name: string, nistName: string | undefined, keySize: number];
export function convertPoint(curve: string, point: Data, form: number): ArrayBuffer;
export function publicPoint(curve: string, privateKey: Bytes): ArrayBuffer;
export function namedPrime(name: string): ArrayBuffer;
export function generateDhPrime(bits: number, generator: number): ArrayBuffer;
export function dhFaults(prime: Bytes, generator: Bytes): number;
export function dhKeyPair(
  prime: Bytes,
  generator: Bytes,
  privateKey?: Bytes,
): [privateKey: ArrayBuffer, publicKey: ArrayBuffer];
export function dhSecret(
  prime: Bytes,
  generator: Bytes,
  privateKey: Bytes,
  peer: Data,
): ArrayBuffer;
export function rejectGenerator(): never;

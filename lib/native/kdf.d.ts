import type { Data, Later } from '../internal/crypto/types.js';

export type ScryptCost = { N: number; r: number; p: number; maxmem: number };

export function pbkdf2Sync(
  digest: number,
  password: Data,
  salt: Data,
  iterations: number,
  size: number,
): ArrayBuffer;
export function hkdfSync(
  digest: number,
  key: Data,
  salt: Data,
  info: Data,
  size: number,
): ArrayBuffer;
export function checkScrypt(cost: ScryptCost): void;
export function scryptSync(password: Data, salt: Data, cost: ScryptCost, size: number): ArrayBuffer;
export function argon2Sync(
  variant: string,
  password: Data,
  salt: Data,
  secret: Data,
  associatedData: Data,
  lanes: number,
  memory: number,
  passes: number,
  size: number,
): ArrayBuffer;

export const pbkdf2: Later<typeof pbkdf2Sync>;
export const hkdf: Later<typeof hkdfSync>;
export const scrypt: Later<typeof scryptSync>;
export const argon2: Later<typeof argon2Sync>;

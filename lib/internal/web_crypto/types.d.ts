import type { AsymmetricMaterial, Bytes, Material } from '../crypto/types.js';

export type Converter<T = any> = (value: any, name: string) => T;
/** The members of a dictionary, each with its converter. */
export type Members = Record<string, Converter>;

/** An algorithm's parameters after conversion. A `hash` among them is such an object too. */
export type Params = { name: string; definition: Definition } & Record<string, any>;

/** What a CryptoKey holds. */
export type Slots = {
  material: Material;
  algorithm: { name: string } & Record<string, any>;
  extractable: boolean;
  usages: string[];
};

type Result = Promise<ArrayBuffer>;

/** How an algorithm's keys look. */
export interface KeyRules {
  /** The usages that a key of each type can have. */
  usages: { secret?: string[]; public?: string[]; private?: string[] };
  /** Checks a key, and returns the members of its `algorithm` other than the name. */
  describe?(material: any, params: Params): object;
  /** The values that a JWK's "alg" may have. The first is exported, unless `omitsAlg`. */
  jwkAlgs?(algorithm: Slots['algorithm']): (string | undefined)[];
  omitsAlg?: boolean;
  /** Whether the format "raw" stands for "raw-secret" or "raw-public". */
  hasPlainRaw?: boolean;
  /** For a secret key: its length in bits. Absent where a key of any length will do. */
  length?(params: Params): number;
  /** For a key pair: its kind in node:crypto, and the options that generate one. */
  kind?: string;
  generation?(params: Params): object;
}

export interface Definition {
  name: string;
  /** The operations that the algorithm has, each with the members of its parameters. */
  operations: Record<string, Members>;
  keys?: KeyRules;
  /** For a hash function that other algorithms can use: the size of its blocks. */
  blockBits?: number;
  digest?(params: Params, data: Bytes): Result;
  crypt?(params: Params, key: any, data: Bytes, encrypts: boolean): Result;
  sign?(params: Params, key: any, data: Bytes): Result;
  /** Absent for a MAC, which is verified by signing again. */
  verify?(params: Params, key: any, data: Bytes, signature: Bytes): Promise<boolean>;
  /** Throws if the algorithm cannot derive this many bits. */
  checkDerivation?(params: Params, length: number | null): void;
  deriveBits?(params: Params, key: any, length: any): Result;
}

export type SecretKey = Slots & { material: { bytes: Uint8Array } };
export type AsymmetricKey = Slots & { material: AsymmetricMaterial };

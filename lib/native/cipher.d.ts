import type { Bytes, Data, NamedValue } from '../internal/crypto/types.js';

export type Cipher = {
  id: number;
  name: string;
  nid: number;
  mode: number;
  keySize: number;
  blockSize: number;
  ivSize: number;
};

export interface CipherState {
  begin(cipher: number, encrypts: boolean, key: Data, iv: Data, tagSize?: number): void;
  /** Forgets the key, which a finished state may keep for the next message. */
  wipe(): void;
  setPadding(isOn: boolean): boolean;
  setText(name: string, value: string): boolean;
  setTag(tag: Data): boolean;
  addAssociatedData(data: Data, messageSize?: number): boolean;
  /** Returns the output, or its size if it is in `transit`. */
  update(input: Data, transit: Uint8Array): number | ArrayBuffer;
  /** Writes the tag's size, 16 bytes for the tag, and the output, whose size it returns. */
  finish(transit: Uint8Array): number;
}

export function findCipher(name: string): Cipher | undefined;
export function nameOfNid(nid: number): string;
export function cipherNames(): string[];
export function acceptsIv(cipher: number, size: number): boolean;
export function createState(): CipherState;
export function transform(
  cipher: number,
  encrypts: boolean,
  key: Bytes,
  iv: Bytes,
  tagSize: number | undefined,
  associatedData: Bytes,
  input: Bytes,
): Promise<ArrayBuffer>;

export function macNames(): string[];
export function beginMac(name: string, key: Bytes, settings: NamedValue[]): object;
export function updateMac(mac: object, data: Data): void;
export function finishMac(mac: object): ArrayBuffer;

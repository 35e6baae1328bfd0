export type Bytes = ArrayBufferView | ArrayBufferLike;
/** C++ takes a string as its UTF-8. */
export type Data = string | Bytes;
export type Callback<T = any> = (error: Error | null, value?: T) => void;

/** The asynchronous form of a native operation, given its synchronous one. */
export interface Later<Now extends (...args: any[]) => unknown> {
  (...args: Parameters<Now>): Promise<ReturnType<Now>>;
  (...args: [...Parameters<Now>, Callback<ReturnType<Now>>]): void;
}

export type SecretMaterial = { type: 'secret'; bytes: Uint8Array };
export type AsymmetricMaterial = {
  type: 'public' | 'private';
  /** OpenSSL's key. That of a public key may hold the private part too. */
  handle: object;
  /** Such as "rsa" or "ed25519". */
  kind: string;
};
export type Material = SecretMaterial | AsymmetricMaterial;

/** One of OpenSSL's parameters. */
export type NamedValue = {
  name: string;
  text?: string;
  integer?: number;
  bytes?: Bytes;
  bignum?: Bytes;
};

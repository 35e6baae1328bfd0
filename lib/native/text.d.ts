export type Converter = { readonly converter: unique symbol };

export function openConverter(name: string, isFatal: boolean): Converter | undefined;
/** Undefined if a fatal converter meets invalid input. */
export function convert(
  converter: Converter,
  bytes: Uint8Array,
  isLast: boolean,
): string | undefined;
/** The length of the string that the first `size` bytes, valid UTF-8, stand for. */
export function unitsInUtf8(bytes: Uint8Array, size: number): number;

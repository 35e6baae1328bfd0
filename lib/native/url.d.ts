// `offsets` receives eight 32-bit integers, and undefined stands for an invalid URL.

export function parse(offsets: ArrayBuffer, input: string, base?: string): string | undefined;
export function canParse(input: string, base?: string): boolean;
export function update(
  offsets: ArrayBuffer,
  href: string,
  part: number,
  value: string,
): string | undefined;
/** Empty if the domain is invalid. */
export function domainToAscii(domain: string): string;
/** IDNA alone, without the other rules for a host. */
export function labelsToAscii(domain: string): string;
export function labelsToUnicode(domain: string): string;
export function percentDecode(text: string, encoding: 0): string;
export function percentDecode(text: string, encoding: 7): ArrayBuffer;
export function formEncode(text: string): string;

/** Without `decode`, "+" is a space and percent escapes are UTF-8. */
export function parse(
  text: string,
  separator: string,
  equals: string,
  maxKeys: number,
  decode?: (text: string) => unknown,
): Record<string, string | string[]>;

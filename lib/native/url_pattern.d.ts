/** From the protocol to the hash, and then the base URL. */
type Parts = (string | undefined)[];

/** Without a `source`, the component matches `exact` alone. */
export type Component = [
  pattern: string,
  source: string | undefined,
  exact: string,
  names: string[],
  hasRegExpGroups: boolean,
];

export function compile(
  text: string | undefined,
  base: string | undefined,
  parts: Parts,
): Component[] | undefined;
export function canonicalize(parts: Parts): string[] | undefined;

export function parse(text: string): Record<string, string>;

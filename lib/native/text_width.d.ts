export function textWidth(text: string): number;

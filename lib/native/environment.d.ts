/** An object whose properties are the instance's environment variables. */
export function makeVariables(): Record<string, string | undefined>;
export function directory(): string;
export function changeDirectory(path: string): void;

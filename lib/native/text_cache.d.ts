export function open(directory: string): void;
export function read(key: string): string | undefined;
export function write(key: string, text: string): void;
/** Brings the folder back under its size limit. */
export function trim(): void;

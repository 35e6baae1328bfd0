// `access` is read 0, write 1, network 2, child processes 3 or workers 4.

export function has(access: number, path?: string): boolean;
export function drop(access: number, path?: string): void;

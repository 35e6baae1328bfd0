/** Writes to stdout or stderr, waiting for a slow reader. Returns a libuv status. */
export function writeAll(fd: number, data: string | ArrayBufferView): number;
export function descriptorKind(fd: number): 'TCP' | 'TTY' | 'UDP' | 'FILE' | 'PIPE' | 'UNKNOWN';
export function windowSize(fd: number): [columns: number, rows: number] | undefined;

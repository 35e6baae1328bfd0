// The numbers returned are libuv statuses.

export function watch(signal: number): number;
export function unwatch(signal: number): void;
export function send(pid: number, signal: number): number;

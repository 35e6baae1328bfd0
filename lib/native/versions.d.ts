export function libraries(): [name: string, version: string][];
export function architecture(): string;
export function glibc(): [atRunTime: string, atCompileTime: string];
export function sharedObjects(): string[];

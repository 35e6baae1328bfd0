// What `ModuleRecord.status()` returns.

export const UNLINKED = 0;
export const EVALUATED = 4;
export const ERRORED = 5;

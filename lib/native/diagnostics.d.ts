export function start(
  traceFile: string | undefined,
  blockedLimit: number | undefined,
  reportsOnInterrupt: boolean,
  hasVirtualTime: boolean,
): void;
export function catchSignals(): void;
/** Lets `--warn-blocked` take the stack now, if it is waiting for one. */
export function offerStack(): void;
export function writeTrace(): void;
/** Negative if more than `farthest` frames of built-in modules lie between it and the caller. */
export function captureSite(farthest: number): number;
/** Milliseconds since the trace began. */
export function now(): number;
export function runningSpan(): number;
/** Ties the next job on the pool to this task. */
export function expectJob(task: number): void;
export function beginTask(
  queue: number,
  name: string,
  site: number,
  task: number,
  cause: number,
  scheduled: number,
  ready: number,
): void;
export function endTask(): void;
export function nameOf(callback: Function): string;
export function describeSite(site: number): [position: string, api: string];
export function requestSites(): number[];
export function openResources(): [kind: string, keepsAlive: boolean, site: number][];

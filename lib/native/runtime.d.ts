export interface SourcePosition {
  file: string;
  sourceLine: string;
  line: number;
  startColumn: number;
  endColumn: number;
}

/** Whole milliseconds on the loop's clock. */
export function loopTime(): number;
export function runMicrotasks(): void;
export function queueMicrotask(job: () => void): void;
/** Has C++ pass the callbacks that it keeps through `watch` of lib/internal/loop/tasks.js. */
export function watchCallbacks(isOn: boolean): void;
/** In the order init, before, after, settled. */
export function setPromiseHooks(...hooks: (Function | undefined)[]): void;
export function stop(exitCode: number): void;
export function stopOutOfMemory(): void;
/** The bytes that an instance with a limit of time or of memory may use. Zero for any other. */
export function guardedMemory(): number;
export function errorPosition(error: unknown): SourcePosition | undefined;
export function isTerminal(fd: number): boolean;
/** Writes to the instance's stderr, past any stream. */
export function printError(text: string): void;
export function startUpFacts(): [
  argv0: string,
  args: string[],
  execArgv: string[],
  flags: [name: string, value: string][],
  ownsProcess: boolean,
];

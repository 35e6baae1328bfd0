// Times are in milliseconds.

/** Measures from the first call, or from `resetTurns`. */
export function readTurns(): [
  turns: number,
  elapsed: number,
  work: number,
  lastTurn: number,
  longestTurn: number,
];
export function resetTurns(): void;
export function readPool(): [
  threads: number,
  queued: number,
  running: number,
  started: number,
  totalWait: number,
  longestWait: number,
];
export function requestCount(): number;

/** Nanoseconds since the process started. */
export function elapsed(): number;
/** The monotonic clock, in nanoseconds. */
export function now(): bigint;
/** What that clock read when the process started. */
export function start(): [seconds: number, nanoseconds: number];
/** When the process started, in milliseconds since 1970. */
export function startDate(): number;

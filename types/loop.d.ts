/** What the event loop is doing. Times are in milliseconds. */
declare module 'devir:loop' {
  export interface Stats {
    /** Turns of the loop since the module was first imported, or since `reset()`. */
    turns: number;
    /** The share of that time, from 0 to 1, in which the loop worked rather than waited. */
    utilization: number;
    /** How long a turn worked, which is how long an event could have had to wait. */
    lag: { last: number; mean: number; max: number };
    queues: { ticks: number; immediates: number; timers: number; requests: number };
    /** The thread pool, which all runtimes and workers of the process share, since it started. */
    pool: {
      threads: number;
      queued: number;
      running: number;
      started: number;
      /** How long jobs waited for a thread. */
      wait: { mean: number; max: number };
    };
  }

  export interface Handle {
    /** Such as "timer", "interval", "server", "socket", "child process" or "pool job". */
    type: string;
    keepsAlive: boolean;
    /** "file:line:column" of the line that created it, under `--why-alive` or `--trace-loop`. */
    site?: string;
    /** The function that this line called, such as "fs.readFile". */
    api?: string;
    /** A timer's delay. */
    delay?: number;
  }

  export function stats(): Stats;
  export function handles(): Handle[];
  /** Starts `turns`, `utilization` and `lag` afresh. */
  export function reset(): void;
}

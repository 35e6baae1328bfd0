import type { Socket } from 'native:net';

export interface Command {
  args: string[];
  envPairs: string[];
  cwd?: string;
  /** For each of the child's descriptors, one of ours, or IGNORE, PIPE or CHANNEL. */
  stdio: number[];
  uid?: number | null;
  gid?: number | null;
  detached: boolean;
}

export interface Process {
  id(): number;
  kill(signal: number): number;
  setRef(ref: boolean): void;
}

export function spawn(
  program: string,
  command: Command,
  onExit: (code: number, signal: number) => void,
): [childOrStatus: Process | number, pipes: (Socket | undefined)[]];

export function spawnSync(
  program: string,
  command: Command,
  limits: { timeout?: number; maxBuffer?: number; killSignal?: number },
  input?: ArrayBufferView,
): {
  status: number;
  pid: number;
  code: number;
  signal: number;
  output: (ArrayBuffer | undefined)[];
};

export const IGNORE: number;
export const PIPE: number;
export const CHANNEL: number;

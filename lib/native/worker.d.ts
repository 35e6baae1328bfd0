import type { Port } from 'native:messaging';

export interface Thread {
  stop(): void;
  setReferenced(referenced: boolean): void;
  loopTimes(): [age: number, idle: number] | undefined;
  cpuUsage(): Promise<[user: number, system: number]>;
  heapStatistics(): Promise<[name: string, value: number][]>;
  heapSnapshot(withInternals: boolean, withNumbers: boolean): Promise<ArrayBuffer[]>;
}

export interface ThreadOptions {
  args: string[];
  flags: string[];
  /** Names and values in turn. */
  variables?: string[];
  sharesVariables: boolean;
  oldGeneration: number;
  youngGeneration: number;
  stackSize: number;
}

export function startWorker(
  options: ThreadOptions,
  control: Port,
  onExit: (code: number, error?: Error) => void,
): [thread: Thread, threadId: number];
export function splitNodeOptions(text: string): string[];
export function processWideFlags(words: string[]): string[];
export function defaultLimits(): {
  maxYoungGenerationSizeMb: number;
  maxOldGenerationSizeMb: number;
};

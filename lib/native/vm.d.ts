import type { ModuleRecord } from 'native:compiler';

export interface Context {
  global(): any;
  /** Runs the context's promise jobs, if it has a queue of its own. */
  runJobs(): void;
  hasOwnJobs(): boolean;
}

export interface Script {
  run(context: Context | undefined, showsPosition: boolean): any;
  createCache(): ArrayBuffer;
  sourceMapUrl(): string | undefined;
  isCacheRejected(): boolean;
}

export type Source = [
  code: string,
  filename: string,
  line: number,
  column: number,
  referrer: symbol | undefined,
  cache: ArrayBufferView | undefined,
];

export function createContext(
  sandbox: object | undefined,
  allowsEval: boolean,
  allowsWasm: boolean,
  hasOwnJobs: boolean,
): Context;
export function compileScript(source: Source): Script;
export function compileFunction(
  source: Source,
  context: Context | undefined,
  parameters: string[],
  extensions: object[],
): [compiled: Function, isCacheRejected: boolean, sourceMapUrl: string | undefined];
export function createFunctionCache(compiled: Function): ArrayBuffer;
export function compileModule(source: Source, context: Context | undefined): ModuleRecord;
export function createSyntheticModule(
  identifier: string,
  names: string[],
  context: Context | undefined,
): ModuleRecord;
export function createModuleCache(record: ModuleRecord): ArrayBuffer;
export function runInterruptibly<T>(
  body: () => T,
  timeout: number | undefined,
  breaksOnSigint: boolean,
): T;
export function measureMemory(isDetailed: boolean, isEager: boolean): Promise<object>;

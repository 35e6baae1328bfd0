import type { SourcePosition } from 'native:runtime';

/** `attributes` holds names and values in turn. */
export type ImportRequest = [specifier: string, attributes: string[], wantsSource: boolean];

export interface ModuleRecord {
  /** Sets a synthetic module's exports. */
  onEvaluate?: () => void;
  /** Fills `import.meta` in place of the loader. */
  onImportMeta?: (meta: any) => void;
  /** What `import source` gives. */
  sourceObject?: object;

  requests(): ImportRequest[];
  link(dependencies: ModuleRecord[]): void;
  instantiate(): void;
  evaluate(): Promise<void>;
  /** Unlinked 0, linking 1, linked 2, evaluating 3, evaluated 4, errored 5. */
  status(): number;
  exception(): unknown;
  namespace(): any;
  hasTopLevelAwait(): boolean;
  isGraphAsync(): boolean;
  setExport(name: string, value: unknown): void;
  stalledAwaits(): SourcePosition[];
}

export function installHostHooks(): void;
export function compileCommonJs(source: string, filename: string): Function;
export function createModule(source: string, url: string): ModuleRecord;
export function createSyntheticModule(url: string, names: string[]): ModuleRecord;
export function runScript(source: string, name: string): unknown;
export function enableCodeCache(folder: string): void;
export function saveCodeCache(): void;

export type Figures = [name: string, value: number][];
export type Spaces = [name: string, figures: Figures][];
export type Heap = [Figures, Spaces];
export type Collection = [type: number, microseconds: number, before: Heap, after: Heap];

export function setFlags(flags: string): void;
export function cachedDataVersion(): number;
export function isOneByte(text: string): boolean;
export function heapStatistics(): Figures;
export function codeStatistics(): Figures;
export function spaceStatistics(): Spaces;
export function cppHeapStatistics(): Figures;
export function heapSnapshot(withInternals: boolean, withNumbers: boolean): ArrayBuffer[];
export function findHeirs(prototype: unknown): object[];
/** Returns the collections since the last call. */
export function recordCollections(recording: boolean): Collection[];

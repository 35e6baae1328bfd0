export function executable(): string | undefined;
export function ownId(): number;
export function parentId(): number;
export function setTitle(title: string): void;
export function readUmask(): number;
/** Returns the old mask. */
export function setUmask(mask: number): number;
export function abort(): never;
export function replace(program: string, args: string[], variables: string[]): never;
export function residentSize(): number;
export function heapUsage(): [total: number, used: number, external: number, limit: number];
export function constrainedMemory(): number;
export function availableMemory(): number;
/** The fields of getrusage(2) in their order, with times in microseconds. */
export function resourceUsage(ofThisThread: boolean): number[];
export function activeResources(): [kind: string, resource: { owner?: object }][];
export function requestCount(): number;

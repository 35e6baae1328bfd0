export interface Watcher {
  stop(): void;
  setRef(ref: boolean): void;
}

export function start(
  path: string | Uint8Array,
  encoding: number,
  onChange: (isRename: boolean, name: any) => void,
): Watcher;

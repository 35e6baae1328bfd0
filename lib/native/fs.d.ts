type Path = string | Uint8Array;
type File = Path | number | [path: Path, flags: number];
type Stats = import('../internal/fs/values.js').Stats;

export type Done = (error: Error | null, value?: any) => void;
export type Cancellation = { readonly kind: 'cancellation' };
export type AwaitableWrite = { readonly kind: 'write' };
export type OpenFolder = { readonly kind: 'folder' };

/** Each has a sync form, and a form that returns a promise unless its last argument is a `Done`. */
export interface Operations {
  stat(path: Path, followsLink: boolean, bigint: boolean, mustExist: boolean): Stats | undefined;
  fstat(fd: number, bigint: boolean): Stats;
  statfs(path: Path, bigint: boolean): object;
  access(path: Path, mode: number): void;
  exists(path: Path): boolean;
  readlink(path: Path, encoding: number): Path;
  realpath(path: Path, encoding: number, namesStep: boolean): Path;
  open(file: File, mode: number): number;
  close(fd: number, isIdle: boolean): void;
  read(
    fd: number,
    buffer: ArrayBufferView,
    offset: number,
    length: number,
    position: number | bigint,
  ): number;
  write(
    fd: number,
    buffer: ArrayBufferView,
    offset: number,
    length: number,
    position: number | bigint,
  ): number;
  writeData(fd: number, data: string | ArrayBufferView, position: number | bigint): number;
  writev(fd: number, buffers: ArrayBufferView[], position: number | bigint): number;
  readFile(file: File, encoding: number, cancellation: Cancellation | undefined): Path;
  writeFile(
    file: File,
    data: string | ArrayBufferView,
    mode: number,
    flush: boolean,
    cancellation: Cancellation | undefined,
  ): void;
  rename(from: Path, to: Path): void;
  link(existing: Path, path: Path): void;
  symlink(target: Path, path: Path): void;
  unlink(path: Path): void;
  copyFile(from: Path, to: Path, flags: number): void;
  copyFiles(from: Path[], to: Path[], flags: number): void;
  chmod(path: Path, mode: number): void;
  chown(path: Path, user: number, group: number, followsLink: boolean): void;
  utimes(path: Path, accessed: number, modified: number, followsLink: boolean): void;
  truncate(path: Path, size: number): void;
  fchmod(fd: number, mode: number): void;
  fchown(fd: number, user: number, group: number): void;
  futimes(fd: number, accessed: number, modified: number): void;
  ftruncate(fd: number, size: number): void;
  fsync(fd: number): void;
  fdatasync(fd: number): void;
  mkdir(path: Path, mode: number, recursive: boolean): string | undefined;
  mkdtemp(pattern: Path, encoding: number): Path;
  rmdir(path: Path): void;
  rm(path: Path, recursive: boolean, force: boolean, retries: number, retryDelay: number): boolean;
  readdir(path: Path, encoding: number, withTypes: boolean, recursive: boolean): unknown[];
  openFolder(path: Path): OpenFolder;
  readFolder(folder: OpenFolder, encoding: number, count: number): unknown[];
}

export function makeCancellation(): Cancellation;
export function cancel(cancellation: Cancellation): void;
export function prepareWrite(fd: number, data: string | ArrayBufferView): AwaitableWrite;
export function performWrite(write: AwaitableWrite, done: Done): void;
export function finishWrite(write: AwaitableWrite): number;
export function release(fd: number): void;
export function adopt(fd: number): number;
export function closeFolder(folder: OpenFolder): void;

export const O_DIRECTORY: number;
export const O_NOFOLLOW: number;
export const O_DIRECT: number;

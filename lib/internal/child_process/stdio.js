// The `stdio` option.

import * as native from 'native:child_process';
import { codedError, invalidArgValue } from '../errors.js';

/**
 * @param {unknown} stdio
 * @returns {any[]} At least three entries.
 */
export function expandStdio(stdio) {
  if (Array.isArray(stdio))
    return Array.from({ length: Math.max(stdio.length, 3) }, (_, fd) => stdio[fd]);
  if (stdio === 'inherit') return [0, 1, 2];
  if (stdio === 'ignore' || stdio === 'pipe' || stdio === 'overlapped')
    return [stdio, stdio, stdio];
  throw invalidArgValue('stdio', stdio);
}

/** @type {(entry: any, fd: number) => number} */
function toSource(entry, fd) {
  entry ??= fd < 3 ? 'pipe' : 'ignore';
  if (entry === 'ignore') return native.IGNORE;
  if (entry === 'pipe' || entry === 'overlapped' || (typeof entry === 'number' && entry < 0))
    return native.PIPE;
  if (entry === 'ipc') return native.CHANNEL;
  if (entry === 'inherit') return fd;
  const source =
    typeof entry === 'number' ? entry : (entry.fd ?? (entry._handle ?? entry.handle)?.fd);
  if (Number.isInteger(source) && source >= 0) return source;
  if (typeof entry !== 'string' && !ArrayBuffer.isView(entry))
    throw invalidArgValue('stdio', entry);
  const message = `Asynchronous forks do not support Buffer, TypedArray, DataView or string input: ${entry}`;
  throw codedError(TypeError, 'ERR_INVALID_SYNC_FORK_INPUT', message);
}

/**
 * What each of the child's descriptors is to be, as the binding takes it.
 * @param {any[]} entries
 */
export function toSources(entries) {
  const sources = entries.map(toSource);
  if (sources.indexOf(native.CHANNEL) !== sources.lastIndexOf(native.CHANNEL)) {
    throw codedError(Error, 'ERR_IPC_ONE_PIPE', 'Child process can have only one IPC pipe');
  }
  return sources;
}

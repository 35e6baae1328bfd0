// `writeFile` of node:fs/promises with an iterable or a stream as its data.

import { Buffer } from '../buffer/globals.js';
import { toBoolean, toOptions } from './arguments.js';
import { pooled, throwIfAborted } from './forms.js';
import { descriptorOperations } from './operations.js';

/** @param {any} data */
export function isIterable(data) {
  return typeof (data?.[Symbol.asyncIterator] ?? data?.[Symbol.iterator]) === 'function';
}

/** @type {(fd: number, chunks: AsyncIterable<any>, options: unknown) => Promise<void>} */
export async function writeChunks(fd, chunks, options) {
  const { encoding, flush, signal } = toOptions(options);
  const flushes = toBoolean(flush ?? undefined, 'options.flush');
  throwIfAborted(signal);
  for await (const chunk of chunks) {
    throwIfAborted(signal);
    const data = ArrayBuffer.isView(chunk) ? chunk : Buffer.from(chunk, encoding || 'utf8');
    await pooled.writeFile(fd, data, 0, false, undefined);
    throwIfAborted(signal);
  }
  if (flushes) await pooled.fsync(fd);
}

/** @type {(path: unknown, chunks: any, options: unknown, usualFlag: string) => Promise<void>} */
export async function writeChunksToPath(path, chunks, options, usualFlag) {
  const { flag, mode, signal } = toOptions(options);
  throwIfAborted(signal);
  // A stream that fails while the file opens has no reader yet; iterating it finds the error.
  const ignore = () => {};
  chunks.on?.('error', ignore);
  const opening = descriptorOperations.open(pooled, undefined, path, flag || usualFlag, mode);
  const fd = await opening.finally(() => chunks.off?.('error', ignore));
  try {
    await writeChunks(fd, chunks, options);
  } finally {
    await pooled.close(fd, true);
  }
}

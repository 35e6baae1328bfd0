// `openAsBlob`: a Blob whose bytes stay in their file until they are read.

import paths from '../../path.js';
import { blobOfParts } from '../blob/globals.js';
import { invalidArgValue } from '../errors.js';
import { DOMException } from '../events/dom_exception.js';
import { validateObject, validateString } from '../validators.js';
import { toPathText } from './arguments.js';
import { constants } from './constants.js';
import { blocking, pooled } from './forms.js';

/** @typedef {import('./values.js').Stats} Stats */

const CHUNK_SIZE = 64 * 1024;

const unreadable = () => new DOMException('The blob could not be read', 'NotReadableError');

class FileRange {
  #path;
  #stats;
  #start;

  /** @param {string} path @param {Stats} stats @param {number} start @param {number} length */
  constructor(path, stats, start, length) {
    this.#path = path;
    this.#stats = stats;
    this.#start = start;
    this.length = length;
  }

  /** @type {(start: number, end: number) => FileRange} */
  subarray(start, end) {
    return new FileRange(this.#path, this.#stats, this.#start + start, end - start);
  }

  /** A Blob never changes, so it cannot be read once its file has. */
  async *read() {
    const fd = await pooled
      .open([this.#path, constants.O_RDONLY], 0)
      .catch(() => Promise.reject(unreadable()));
    try {
      for (let done = 0; done < this.length; ) {
        const chunk = new Uint8Array(Math.min(CHUNK_SIZE, this.length - done));
        const count = await pooled.read(fd, chunk, 0, chunk.length, this.#start + done);
        const { size, mtimeMs } = await pooled.fstat(fd, false);
        if (count === 0 || size !== this.#stats.size || mtimeMs !== this.#stats.mtimeMs)
          throw unreadable();
        done += count;
        yield chunk.subarray(0, count);
      }
    } finally {
      await pooled.close(fd, true);
    }
  }
}

/** @type {(path: unknown, options: unknown) => object} */
export function openAsBlob(given, options = {}) {
  validateObject(options, 'options');
  const type = options.type || '';
  validateString(type, 'options.type');
  const path = paths.resolve(toPathText(given));
  const stats = blocking.stat(path, true, false, false);
  if (stats === undefined)
    throw invalidArgValue('path', given, 'names no file that can be opened as a Blob');
  return blobOfParts([new FileRange(path, stats, 0, stats.size)], type);
}

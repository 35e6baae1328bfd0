// `readFile` with the option `buffer`: memory of the caller's, or a function that supplies it.

import { Buffer } from '../buffer/globals.js';
import { BYTES, encodingName } from '../encodings.js';
import { invalidArgValue } from '../errors.js';
import { validateBuffer } from '../validators.js';
import { blocking, throwIfAborted } from './forms.js';

/** @typedef {import('./forms.js').Io} Io */

/** @type {(io: Io, fd: number, options: Record<string, any>, signal: any) => Generator<unknown, Buffer, any>} */
function* fill(io, fd, { buffer }, signal) {
  const stats = yield io.fstat(fd, false);
  const view = typeof buffer === 'function' ? buffer(stats.isFile() ? stats.size : 0) : buffer;
  validateBuffer(view, 'options.buffer');
  const room = Buffer.from(view.buffer, view.byteOffset, view.byteLength);

  let used = 0;
  while (used < room.length) {
    throwIfAborted(signal);
    const count = yield io.read(fd, room, used, room.length - used, -1);
    if (count === 0) return room.subarray(0, used);
    used += count;
  }
  if ((yield io.read(fd, new Uint8Array(1), 0, 1, -1)) === 0) return room;
  throw invalidArgValue('options.buffer', view, 'is too small for the file');
}

/** @type {(io: Io, file: Parameters<Io['open']>[0], encoding: number, options: Record<string, any>) => Generator<unknown, unknown, any>} */
export function* readSteps(io, file, encoding, options) {
  const fd = typeof file === 'number' ? file : yield io.open(file, 0o666);
  try {
    const content = yield* fill(io, fd, options, io === blocking ? undefined : options.signal);
    return encoding === BYTES ? content : content.toString(encodingName(encoding));
  } finally {
    if (fd !== file) yield io.close(fd, true);
  }
}

// `fs.read`, `fs.write` and their kin, whose callbacks also get back the buffer.

import defer * as buffers from '../buffer/globals.js';
import { kPromisifyNames } from '../symbols.js';
import { validateFunction, validateObject } from '../validators.js';
import { toDescriptor } from './arguments.js';
import { blocking, pooled } from './forms.js';
import * as transfers from './transfers.js';

export const DEFAULT_READ_SIZE = 16 * 1024;

/**
 * Takes the callback off the end of `args`.
 * @param {any[]} args
 * @param {() => unknown} getBuffer
 * @returns {import('native:fs').Done}
 */
function takeCallback(args, getBuffer) {
  while (args.length > 0 && args[args.length - 1] === undefined) args.pop();
  const callback = args.pop();
  validateFunction(callback, 'cb');
  return (error, count) => callback(error, count ?? 0, getBuffer());
}

/** @type {(fd: unknown, ...args: any[]) => void} */
export function read(fd, ...args) {
  toDescriptor(fd);
  let [buffer, options] = args;
  const done = takeCallback(args, () => buffer);
  if (args.length > 2) {
    transfers.read(pooled, done, fd, buffer, args[1], args[2], args[3]);
    return;
  }
  if (args.length < 2) {
    options = ArrayBuffer.isView(buffer) ? undefined : args[0];
    if (options !== undefined && options !== null) validateObject(options, 'options');
    if (!ArrayBuffer.isView(buffer))
      ({ buffer = buffers.Buffer.alloc(DEFAULT_READ_SIZE) } = options ?? {});
  }
  transfers.readWithOptions(pooled, done, fd, buffer, options);
}

/** @type {(fd: unknown, buffer: unknown, ...args: unknown[]) => number} */
export function readSync(fd, buffer, ...args) {
  if (args.length <= 1 || typeof args[0] === 'object') {
    return transfers.readWithOptions(blocking, undefined, fd, buffer, args[0]);
  }
  return transfers.read(blocking, undefined, fd, buffer, args[0], args[1], args[2]);
}

/** @type {(operation: import('./forms.js').Operation, fd: unknown, data: unknown, args: unknown[]) => void} */
function transfer(operation, fd, data, args) {
  toDescriptor(fd);
  operation(
    pooled,
    takeCallback(args, () => data),
    fd,
    data,
    args[0],
    args[1],
    args[2],
  );
}

/** @type {(fd: unknown, buffers: unknown, ...args: unknown[]) => void} */
export function readv(fd, buffers, ...args) {
  transfer(transfers.readv, fd, buffers, args);
}

/** @type {(fd: unknown, data: unknown, ...args: unknown[]) => void} */
export function write(fd, data, ...args) {
  transfer(transfers.write, fd, data, args);
}

/** @type {(fd: unknown, buffers: unknown, ...args: unknown[]) => void} */
export function writev(fd, buffers, ...args) {
  transfer(transfers.writev, fd, buffers, args);
}

Object.defineProperty(read, kPromisifyNames, { value: ['bytesRead', 'buffer'] });
Object.defineProperty(readv, kPromisifyNames, { value: ['bytesRead', 'buffers'] });
Object.defineProperty(write, kPromisifyNames, { value: ['bytesWritten', 'buffer'] });
Object.defineProperty(writev, kPromisifyNames, { value: ['bytesWritten', 'buffer'] });

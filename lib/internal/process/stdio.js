// The standard streams. Output is written before the call returns, so no way of ending loses any.

import * as runtime from 'native:runtime';
import * as native from 'native:stdio';
import defer * as input from '../stdio/input.js';
import defer * as output from '../stdio/output.js';
import defer * as systemErrors from '../system_errors.js';
import { ruleOutSuccess } from './exit.js';
import { process } from './object.js';

/** @type {((fd: number) => any) | undefined} */
let makeReplacement;

/**
 * By descriptor, the streams that have been asked for.
 * @type {any[]}
 */
const streams = [undefined, undefined, undefined];

let isConsoleWriting = false;
let hasReportedLoss = false;

/**
 * Gives the instance standard streams of its own, as a worker has.
 * @param {(fd: number) => object} makeStream Called once for each of 0, 1 and 2, on first use.
 */
export function replaceStdio(makeStream) {
  makeReplacement = makeStream;
}

/** @param {number} fd */
function getStream(fd) {
  streams[fd] ??=
    makeReplacement?.(fd) ?? (fd === 0 ? input.createStdin() : output.createOutput(fd, writeChunk));
  return streams[fd];
}

export const getStdin = () => getStream(0);
export const getStdout = () => getStream(1);
export const getStderr = () => getStream(2);

/** @type {(fd: number, status: number) => void} */
function handleLostOutput(fd, status) {
  if (systemErrors.errorName(status) === 'EPIPE') {
    // The reader has all it wants, as `head` does.
    if (fd === 1 && !process._exiting) process.exit();
    return;
  }
  ruleOutSuccess();
  if (hasReportedLoss) return;
  hasReportedLoss = true;
  const reason = `${systemErrors.errorName(status)}: ${systemErrors.errorMessage(status)}`;
  runtime.printError(`devir: cannot write to ${fd === 1 ? 'stdout' : 'stderr'}: ${reason}\n`);
}

/**
 * Writes for the stream of `fd`, and returns the error that it has to emit, if any.
 * @type {(fd: number, data: string | Uint8Array) => Error | undefined}
 */
function writeChunk(fd, data) {
  const status = native.writeAll(fd, data);
  if (status === 0) return undefined;
  const error = systemErrors.errnoError(status, 'write');
  // A pipe into the stream listens for errors only to pass them on.
  const isHandled = streams[fd].listenerCount('error') > output.countSources(streams[fd]);
  if (isHandled || !(isConsoleWriting || error.code === 'EPIPE')) return error;
  handleLostOutput(fd, status);
  return undefined;
}

/**
 * Writes the console's text. It loads no stream, but uses one that the program may have patched.
 * @param {1 | 2} fd
 * @param {string} text
 */
export function writeOutput(fd, text) {
  if (streams[fd] === undefined && makeReplacement === undefined) {
    const status = native.writeAll(fd, text);
    if (status !== 0) handleLostOutput(fd, status);
    return;
  }
  isConsoleWriting = true;
  try {
    getStream(fd).write(text);
  } finally {
    isConsoleWriting = false;
  }
}

/**
 * Whether the program has asked for the stream of a standard descriptor.
 * @param {number} fd
 */
export function hasStream(fd) {
  return streams[fd] !== undefined;
}

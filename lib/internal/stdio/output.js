// process.stdout and process.stderr.

import * as native from 'native:stdio';
import defer * as tty from '../../tty.js';
import stream from '../../stream.js';
import { Buffer } from '../buffer/globals.js';
import { nextTick } from '../loop/ticks.js';
import { process } from '../process/object.js';

/** @type {WeakMap<object, number>} */
const sourceCounts = new WeakMap();

/**
 * How many streams are piped into `output`.
 * @param {object} output
 */
export function countSources(output) {
  return sourceCounts.get(output) ?? 0;
}

/**
 * A standard stream outlives `end` and `destroy`: it emits their events and is usable again.
 * @this {any}
 * @param {Error | null} error
 * @param {(error: Error | null) => void} callback
 */
function survive(error, callback) {
  callback(error);
  this._undestroy();
  if (!this._writableState.emitClose) nextTick(() => this.emit('close'));
}

/** @this {object} */
function returnThis() {
  return this;
}

/** @param {number} fd */
function openOutput(fd) {
  const kind = native.descriptorKind(fd);
  if (kind === 'TTY') {
    const terminal = new tty.default.WriteStream(fd);
    process.on('SIGWINCH', () => terminal._refreshSize());
    return Object.assign(terminal, { _type: 'tty' });
  }
  const output = new stream.Writable({ decodeStrings: false });
  if (kind === 'FILE') return Object.assign(output, { _type: 'fs', readable: false });
  // Programs ask the handle for blocking writes, which these always are.
  const _handle = { fd, setBlocking: () => 0 };
  return Object.assign(output, { _type: 'pipe', _handle, ref: returnThis, unref: returnThis });
}

/**
 * @param {number} fd
 * @param {(fd: number, data: string | Uint8Array) => Error | undefined} write
 */
export function createOutput(fd, write) {
  /** @type {any} */
  const output = openOutput(fd);
  output.fd = fd;
  output._isStdio = true;
  output.destroySoon = output.destroy;
  output._destroy = survive;
  /** @type {(chunk: any, encoding: string, callback: (error?: Error) => void) => void} */
  output._write = (chunk, encoding, callback) => {
    const isReady = encoding === 'utf8' || typeof chunk !== 'string';
    callback(write(fd, isReady ? chunk : Buffer.from(chunk, encoding)));
  };
  output.on('pipe', () => sourceCounts.set(output, countSources(output) + 1));
  output.on('unpipe', () => sourceCounts.set(output, countSources(output) - 1));
  return output;
}

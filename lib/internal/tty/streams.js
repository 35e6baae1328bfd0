// tty.ReadStream and tty.WriteStream.

import * as native from 'native:net';
import * as stdio from 'native:stdio';
import defer * as readline from '../../readline.js';
import { codedError } from '../errors.js';
import { adopt } from '../net/handles.js';
import { Socket } from '../net/socket.js';
import { TERMINAL } from '../net/stream_events.js';
import { atExit } from '../process/exit.js';
import { defineMembers, inherit } from '../stream/side_state.js';
import { isInstance } from '../net/is_instance.js';
import { errnoError, errorMessage, errorName } from '../system_errors.js';
import { getColorDepth, hasColors } from './colors.js';

// libuv's terminal modes.
const NORMAL = 0;
const RAW = 1;

let restoresAtExit = false;

/**
 * @this {native.Socket}
 * @param {unknown} isRaw
 */
function setHandleMode(isRaw) {
  if (!restoresAtExit) atExit(native.restoreTerminal);
  restoresAtExit = true;
  return this.setTerminalMode(isRaw ? RAW : NORMAL);
}

/** @param {number} fd */
export function openTerminal(fd) {
  if (fd >> 0 !== fd || fd < 0) {
    throw codedError(RangeError, 'ERR_INVALID_FD', `"fd" must be a positive integer: ${fd}`);
  }
  const handle = adopt(TERMINAL, fd);
  if (typeof handle !== 'number') return Object.assign(handle, { setRawMode: setHandleMode });
  const info = {
    errno: handle,
    code: errorName(handle),
    message: errorMessage(handle),
    syscall: 'uv_tty_init',
  };
  const message = `TTY initialization failed: ${info.syscall} returned ${info.code} (${info.message})`;
  const details = { name: 'SystemError', info, errno: handle, syscall: info.syscall };
  throw codedError(Error, 'ERR_TTY_INIT_FAILED', message, details);
}

/** @type {any} */
export const ReadStream = /** @this {any} */ function ReadStream(
  /** @type {number} */ fd,
  /** @type {object} */ options,
) {
  if (!isInstance(this, ReadStream)) return new /** @type {any} */ (ReadStream)(fd, options);
  const handle = openTerminal(fd);
  Socket.call(this, { readableHighWaterMark: 0, handle, manualStart: true, ...options });
  this.isRaw = false;
  this.isTTY = true;
};
inherit(ReadStream, Socket);

/** @type {(this: any, mode: unknown) => unknown} */
ReadStream.prototype.setRawMode = function setRawMode(mode) {
  const status = this._handle?.setRawMode(mode);
  if (status) {
    this.emit('error', errnoError(status, 'setRawMode'));
    return this;
  }
  this.isRaw = Boolean(mode);
  return this;
};

/** @type {any} */
export const WriteStream = /** @this {any} */ function WriteStream(/** @type {number} */ fd) {
  if (!isInstance(this, WriteStream)) return new /** @type {any} */ (WriteStream)(fd);
  const handle = openTerminal(fd);
  Socket.call(this, { readableHighWaterMark: 0, handle, manualStart: true });
  handle.setBlocking(true);
  const size = stdio.windowSize(fd);
  if (size) [this.columns, this.rows] = size;
};
inherit(WriteStream, Socket);

/** @type {Record<string, any> & ThisType<any>} */
const outputMembers = {
  isTTY: true,
  getColorDepth,
  hasColors,

  _refreshSize() {
    const size = this._handle && stdio.windowSize(this._handle.fd);
    if (!size || (size[0] === this.columns && size[1] === this.rows)) return;
    [this.columns, this.rows] = size;
    this.emit('resize');
  },

  getWindowSize() {
    return [this.columns, this.rows];
  },
};
for (const name of ['cursorTo', 'moveCursor', 'clearLine', 'clearScreenDown']) {
  outputMembers[name] = function (/** @type {unknown[]} */ ...args) {
    return /** @type {any} */ (readline.default)[name](this, ...args);
  };
}
defineMembers(WriteStream.prototype, outputMembers);

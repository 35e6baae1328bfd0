// ChildProcess.

import * as native from 'native:child_process';
import diagnostics from '../../diagnostics_channel.js';
import { EventEmitter } from '../events/emitter.js';
import { nextTick } from '../loop/ticks.js';
import { Socket } from '../net/socket.js';
import { stopReading } from '../net/socket_io.js';
import { signalName } from '../os/constants.js';
import { defineMembers, inherit } from '../stream/side_state.js';
import { errnoError, statuses } from '../system_errors.js';
import { validateArray, validateObject, validateOneOf, validateString } from '../validators.js';
import defer * as channels from './channel.js';
import { toCommand, toSignalNumber } from './options.js';
import { spawnError } from './spawn_error.js';
import { expandStdio, toSources } from './stdio.js';

/** @typedef {any} Child */

/** How many of the process, its output streams and its channel have yet to end. */
const kOpenParts = Symbol('openParts');
/** Marks a stream that another child reads. */
const kLent = Symbol('lent');

const created = diagnostics.channel('child_process');
const spawning = diagnostics.tracingChannel('child_process.spawn');

/** The failures that are emitted. Any other is thrown. */
const EMITTED = ['EACCES', 'EAGAIN', 'EMFILE', 'ENFILE', 'ENOENT'];

/** @this {Child} */
export function ChildProcess() {
  EventEmitter.call(this);
  this[kOpenParts] = 1;
  this.connected = false;
  this.signalCode = null;
  this.exitCode = null;
  this.killed = false;
  this.spawnfile = null;
  this._handle = null;
  if (created.hasSubscribers) created.publish({ process: this });
}
inherit(ChildProcess, EventEmitter);

/** @param {Child} child */
function closePart(child) {
  if (--child[kOpenParts] === 0) child.emit('close', child.exitCode, child.signalCode);
}

/**
 * Lets output that no one reads run out, so that 'close' can come.
 * @param {Child} child
 */
function drainUnread(child) {
  for (const stream of child.stdio) {
    if (stream?.readable && !stream[kLent] && stream.listenerCount('readable') === 0)
      stream.resume();
  }
}

/** @type {(child: Child, code: number, signal: number) => void} */
function onExit(child, code, signal) {
  if (signal === 0) child.exitCode = code;
  else child.signalCode = signalName(signal) ?? `SIG${signal}`;
  child._handle = null;
  child.stdin?.destroy();
  if (code < 0) child.emit('error', spawnError(code, 'spawn', child.spawnfile, child.spawnargs));
  else child.emit('exit', child.exitCode, child.signalCode);
  nextTick(drainUnread, child);
  closePart(child);
}

/** @type {(child: Child, handle: import('native:net').Socket, fd: number) => unknown} */
function openPipe(child, handle, fd) {
  const socket = new Socket({ handle, readable: fd > 0 });
  if (fd === 0) return socket;
  child[kOpenParts]++;
  return socket.on('close', () => closePart(child));
}

/**
 * Leaves the input of a socket to the child that has been given it.
 * @param {any} entry
 */
function lend(entry) {
  if (!(entry instanceof Socket) || entry._isStdio || !entry.readable) return;
  stopReading(entry);
  entry.pause();
  entry[kLent] = true;
}

/** @type {Record<PropertyKey, any> & ThisType<Child>} */
const members = {
  /** @param {import('./options.js').Options} options */
  spawn(options) {
    validateObject(options, 'options');
    const entries = expandStdio(options.stdio || 'pipe');
    const sources = toSources(entries);
    const { serialization = 'json' } = options;
    validateOneOf(options.serialization, 'options.serialization', [undefined, 'json', 'advanced']);
    if (options.envPairs !== undefined) validateArray(options.envPairs, 'options.envPairs');
    validateString(options.file, 'options.file');
    if (options.args !== undefined) validateArray(options.args, 'options.args');
    const command = toCommand(options, sources);
    const channelFd = sources.indexOf(native.CHANNEL);
    if (channelFd >= 0) {
      command.envPairs = [
        ...command.envPairs.filter((pair) => !pair.startsWith('NODE_CHANNEL_')),
        `NODE_CHANNEL_FD=${channelFd}`,
        `NODE_CHANNEL_SERIALIZATION_MODE=${serialization}`,
      ];
    }
    this.spawnfile = options.file;
    this.spawnargs = command.args;

    spawning.start.publish({ process: this, options });
    const [result, pipes] = native.spawn(options.file, command, (code, signal) => {
      onExit(this, code, signal);
    });
    if (typeof result === 'number') {
      const error = errnoError(result, 'spawn');
      spawning.error.publish({ process: this, error });
      if (!EMITTED.includes(error.code)) {
        for (const pipe of pipes) pipe?.close();
        throw error;
      }
      this.pid = undefined;
      nextTick(onExit, this, result, 0);
    } else {
      this._handle = Object.assign(result, { owner: this });
      this.pid = result.id();
      spawning.end.publish({ process: this });
      nextTick(() => this.emit('spawn'));
      entries.forEach(lend);
    }

    const stdio = pipes.map((pipe, fd) =>
      pipe && fd !== channelFd ? openPipe(this, pipe, fd) : null,
    );
    [this.stdin, this.stdout, this.stderr] = stdio;
    this.stdio = stdio;
    const channel = pipes[channelFd];
    if (channel) {
      this[kOpenParts]++;
      channels.Channel.install(this, channel, serialization, () => closePart(this));
    }
    return typeof result === 'number' ? result : 0;
  },

  /** @param {string | number} [signal] */
  kill(signal = 'SIGTERM') {
    const number = signal === 0 ? 0 : toSignalNumber(signal);
    const status = this._handle?.kill(number) ?? statuses.ESRCH;
    if (status === 0) this.killed = true;
    else if (status !== statuses.ESRCH) this.emit('error', errnoError(status, 'kill'));
    return status === 0;
  },

  ref() {
    this._handle?.setRef(true);
  },

  unref() {
    this._handle?.setRef(false);
  },

  [Symbol.dispose]() {
    if (!this.killed) this.kill();
  },
};
defineMembers(ChildProcess.prototype, members);

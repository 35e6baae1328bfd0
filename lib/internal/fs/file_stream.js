// What `ReadStream` and `WriteStream` share: opening, closing, and the calls in between.

import { codedError, invalidArgType, invalidThis, methodNotImplemented } from '../errors.js';
import { nextTick } from '../loop/ticks.js';
import { validateFunction, validateInteger } from '../validators.js';
import { toDescriptor, toOptions, toPath } from './arguments.js';
import defer * as fileHandle from './file_handle.js';
import defer * as fs from '../../fs.js';

/** @typedef {(error?: Error | null) => void} Done */

export const kFile = Symbol('file');

/**
 * A `FileHandle` behind the functions of node:fs.
 * @param {import('./file_handle.js').FileHandle} handle
 */
function callsOn(handle) {
  const release = handle[fileHandle.kRetain]();
  /** @type {(method: string, count?: string) => (fd: number, ...args: any[]) => void} */
  const forward =
    (method, count) =>
    (_fd, ...args) => {
      const done = args.pop();
      Reflect.get(handle, method)
        .apply(handle, args)
        .then(
          (/** @type {any} */ result) => nextTick(done, null, count && result[count], args[0]),
          (/** @type {Error} */ error) => nextTick(done, error),
        );
    };
  return {
    release,
    read: forward('read', 'bytesRead'),
    write: forward('write', 'bytesWritten'),
    writev: forward('writev', 'bytesWritten'),
    fsync: forward('sync'),
    close: forward('close'),
  };
}

/** @param {unknown} fd */
function windowsHandleError(fd) {
  if (fd !== undefined && fd !== null) {
    const message = 'Option "windowsHandle" cannot be used in combination with option "fd"';
    return codedError(TypeError, 'ERR_INCOMPATIBLE_OPTION_PAIR', message);
  }
  return codedError(
    TypeError,
    'ERR_FEATURE_UNAVAILABLE_ON_PLATFORM',
    'The option "windowsHandle" is for Windows only',
  );
}

export class StreamFile {
  #stream;
  #isBusy = false;
  /** @type {(() => void) | undefined} */
  #onIdle;
  /** @type {(() => void) | undefined} */
  #release;
  /** @type {Record<string, any>} */
  calls;
  flushes = false;

  /**
   * Gives `stream` its file's properties, and turns `options` into those of a stream.
   * @param {any} stream
   * @param {unknown} path
   * @param {Record<string, any>} options
   * @param {string} usualFlags
   */
  constructor(stream, path, options, usualFlags) {
    this.#stream = stream;
    this.calls = options.fs || fs.default;
    const { fd, start } = options;
    if (options.windowsHandle !== undefined) throw windowsHandleError(fd);
    if (fd === undefined || fd === null) {
      stream.fd = null;
      this.require('open');
      stream.path = toPath(path);
      stream.flags = options.flags === undefined ? usualFlags : options.flags;
      stream.mode = options.mode === undefined ? 0o666 : options.mode;
    } else if (typeof fd === 'number') {
      stream.fd = toDescriptor(fd);
    } else if (fd instanceof fileHandle.FileHandle) {
      if (options.fs) throw methodNotImplemented('FileHandle with fs');
      stream.fd = toDescriptor(fd.fd);
      this.#attach(fd);
    } else {
      throw invalidArgType('options.fd', ['number', 'FileHandle'], fd);
    }

    options.autoDestroy = options.autoClose === undefined ? true : options.autoClose;
    if (options.autoDestroy) this.require('close');
    if (start !== undefined) validateInteger(start, 'start', 0);
    stream.start = start;
    stream.pos = start;
  }

  /** @param {import('./file_handle.js').FileHandle} handle */
  #attach(handle) {
    const calls = callsOn(handle);
    const onClose = () => this.#stream.close();
    handle.once('close', onClose);
    this.calls = calls;
    this.#release = () => {
      handle.off('close', onClose);
      calls.release();
    };
  }

  /** @param {string} name */
  require(name) {
    validateFunction(this.calls[name], `options.fs.${name}`);
  }

  /** @param {Done} done */
  open(done) {
    const stream = this.#stream;
    if (typeof stream.fd === 'number') return done();
    if (typeof stream.open === 'function' && stream.open !== defaultOpen)
      return this.#openByOverride(done);
    this.calls.open(
      stream.path,
      stream.flags,
      stream.mode,
      (/** @type {any} */ error, /** @type {number} */ fd) => {
        if (error) return done(error);
        stream.fd = fd;
        done();
        stream.emit('open', fd);
        stream.emit('ready');
      },
    );
  }

  /**
   * Packages such as graceful-fs have an `open` of their own, which ends in an event.
   * @param {Done} done
   */
  #openByOverride(done) {
    const stream = this.#stream;
    const { emit } = stream;
    stream.emit = (/** @type {string} */ name, /** @type {any[]} */ ...args) => {
      if (name !== 'open' && name !== 'error') return emit.call(stream, name, ...args);
      stream.emit = emit;
      done(name === 'error' ? args[0] : undefined);
      return name === 'open' && emit.call(stream, name, ...args);
    };
    stream.open();
  }

  /** Call it before a read or a write; the descriptor stays open until `finishCall`. */
  startCall() {
    this.#isBusy = true;
  }

  /** Returns whether the stream still wants the result. */
  finishCall() {
    this.#isBusy = false;
    this.#onIdle?.();
    return !this.#stream.destroyed;
  }

  /** @type {(cause: Error | null, done: Done) => void} */
  close(cause, done) {
    const stream = this.#stream;
    if (this.#isBusy) {
      this.#onIdle = () => this.close(cause, done);
      return;
    }
    this.#onIdle = undefined;
    const { fd } = stream;
    if (typeof fd !== 'number') return done(cause);

    /** @type {Done} */
    const closeNow = (flushError) => {
      this.#release?.();
      this.calls.close(fd, (/** @type {Error} */ error) => done(error || flushError || cause));
      stream.fd = null;
    };
    if (this.flushes) this.calls.fsync(fd, closeNow);
    else closeNow();
  }
}

/** Opening is the stream's own job; this is here for subclasses that call it. */
function defaultOpen() {}

/**
 * A copy with the inherited properties too.
 * @param {unknown} given
 */
export function copyOptions(given) {
  const options = toOptions(given);
  /** @type {Record<string, any>} */
  const copy = {};
  for (const name in options) copy[name] = options[name];
  return copy;
}

/**
 * @param {Function} type
 * @param {Function} base
 * @param {string} state The property that holds the stream's state.
 */
export function extendFileStream(type, base, state) {
  Object.setPrototypeOf(type, base);
  Object.setPrototypeOf(type.prototype, base.prototype);
  /** @type {ThisType<any>} */
  const members = {
    open: defaultOpen,
    _construct(/** @type {Done} */ done) {
      this[kFile].open(done);
    },
    _destroy(/** @type {Error} */ cause, /** @type {Done} */ done) {
      this[kFile].close(cause, done);
    },
    get pending() {
      return this.fd === null;
    },
    get autoClose() {
      if (this[state] === undefined) throw invalidThis(type.name);
      return this[state].autoDestroy;
    },
    set autoClose(value) {
      if (this[state] === undefined) throw invalidThis(type.name);
      this[state].autoDestroy = value;
    },
  };
  for (const [name, descriptor] of Object.entries(Object.getOwnPropertyDescriptors(members))) {
    Object.defineProperty(type.prototype, name, { ...descriptor, enumerable: !descriptor.get });
  }
}

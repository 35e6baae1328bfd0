// `Utf8Stream`: a writer for logs, which gathers small writes and can be flushed at once.

import * as native from 'native:fs';
import paths from '../../path.js';
import { Buffer } from '../buffer/globals.js';
import { invalidArgType, invalidState } from '../errors.js';
import { Emitter } from '../events/emitter.js';
import { nextTick } from '../loop/ticks.js';
import { clearInterval, setInterval, setTimeout } from '../loop/timers.js';
import { validateFunction, validateString } from '../validators.js';
import { write as builtInWrite } from './callback_transfers.js';
import { toSettings, USUAL_MAX_WRITE } from './utf8_stream_settings.js';

const RETRY_DELAY = 100;

/** @typedef {(error: any, value?: any) => void} Done */

/** @type {(action: () => unknown, done: Done) => void} */
function reportOutcome(action, done) {
  let value;
  try {
    value = action();
  } catch (error) {
    return done(error);
  }
  done(null, value);
}

/** @param {string | Uint8Array} data */
const sizeOf = (data) => Buffer.byteLength(data);

/** @type {(fd: number, data: string | Uint8Array) => unknown[]} */
const argumentsToWrite = (fd, data) => (typeof data === 'string' ? [fd, data, 'utf8'] : [fd, data]);

export class Utf8Stream extends Emitter {
  #settings;
  #fd = -1;
  /** @type {string | null} */
  #file = null;
  /** @type {{ parts: any[], size: number }[]} Each becomes one write. */
  #batches = [];
  /** @type {string | Uint8Array | undefined} What is being written, or is left of it. */
  #current;
  /** The bytes not yet written. */
  #length = 0;
  /** @type {native.AwaitableWrite | undefined} The write on the pool, until it is accounted for. */
  #pooled;
  /** Whether a replaced `write` has `#current`. There is no way to wait for that. */
  #isLent = false;
  #syncsUnderWay = 0;
  #isOpening = false;
  #isWriting = false;
  #isEnding = false;
  #isDestroyed = false;
  #isClosing = false;
  #wantsReopen = false;
  #owesDrain = false;
  /** @type {((error?: unknown) => void)[]} */
  #flushers = [];
  /** @type {any} */
  #timer;

  /** @param {Record<string, any>} options */
  constructor(options = {}) {
    super();
    this.#settings = toSettings(options);
    const target = options.fd ?? options.dest;
    if (typeof target === 'number') {
      this.#fd = target;
      nextTick(() => this.emit('ready'));
    } else if (typeof target === 'string') {
      this.#file = target;
      this.#open();
    } else {
      throw invalidArgType('fd', ['number', 'string'], target);
    }
    const { periodicFlush } = this.#settings;
    if (periodicFlush > 0) this.#timer = setInterval(() => this.flush(), periodicFlush).unref();
  }

  get fd() {
    return this.#fd;
  }
  get file() {
    return this.#file;
  }
  get writing() {
    return this.#isWriting || this.#isOpening;
  }
  get mode() {
    return this.#settings.mode;
  }
  get minLength() {
    return this.#settings.minLength;
  }
  get maxLength() {
    return this.#settings.maxLength;
  }
  get sync() {
    return this.#settings.sync;
  }
  get fsync() {
    return this.#settings.fsync;
  }
  get append() {
    return this.#settings.append;
  }
  get periodicFlush() {
    return this.#settings.periodicFlush;
  }
  get contentMode() {
    return this.#settings.contentMode;
  }
  get mkdir() {
    return this.#settings.mkdir;
  }

  #checkAlive() {
    if (this.#isDestroyed) throw invalidState('Utf8Stream is destroyed');
  }

  /**
   * Calls a function of node:fs in the form that the `sync` option asks for.
   * @type {(name: string, args: unknown[], done: Done) => void}
   */
  #call(name, args, done) {
    const { calls, sync } = this.#settings;
    if (sync) reportOutcome(() => calls[`${name}Sync`](...args), done);
    else calls[name](...args, done);
  }

  #open() {
    const { append, calls, mkdir, mode, sync } = this.#settings;
    const file = `${this.#file}`;
    /** @type {Done} */
    const onOpened = (error, fd) => {
      this.#isOpening = false;
      if (error) return this.#failToOpen(error);
      const previous = this.#fd;
      this.#fd = fd;
      if (previous !== -1) {
        this.#owesDrain = true;
        calls.close(previous, (/** @type {unknown} */ failure) => failure && this.#fail(failure));
      }
      if (sync) nextTick(() => this.emit('ready'));
      else this.emit('ready');
      this.#advance();
    };
    const open = (/** @type {unknown} */ error) =>
      error ? onOpened(error) : this.#call('open', [file, append ? 'a' : 'w', mode], onOpened);
    this.#isOpening = true;
    if (mkdir) this.#call('mkdir', [paths.dirname(file), { recursive: true }], open);
    else open(null);
  }

  /** After a failed `reopen`, output goes on to the old file. @param {unknown} error */
  #failToOpen(error) {
    if (!this.sync || this.listenerCount('error') > 0) this.#fail(error);
    if (this.sync) throw error;
    this.#advance();
  }

  /** @param {unknown} error */
  #fail(error) {
    const flushers = this.#flushers.splice(0);
    for (const flusher of flushers) flusher(error);
    if (flushers.length === 0 || this.listenerCount('error') > 0) this.emit('error', error);
  }

  /** @param {unknown} data */
  write(data) {
    this.#checkAlive();
    const { contentMode, maxLength, maxWrite, minLength } = this.#settings;
    if (contentMode === 'utf8') validateString(data, 'data');
    else if (!Buffer.isBuffer(data)) throw invalidArgType('data', 'Buffer', data);
    const size = sizeOf(/** @type {string | Uint8Array} */ (data));
    if (maxLength > 0 && this.#length + size > maxLength) {
      this.emit('drop', data);
    } else {
      const last = this.#batches.at(-1);
      if (last === undefined || last.size + size > maxWrite) {
        this.#batches.push({ parts: [data], size });
      } else {
        last.parts.push(data);
        last.size += size;
      }
      this.#length += size;
      this.#advance();
    }
    return this.#length < Math.max(minLength, USUAL_MAX_WRITE);
  }

  #takeBatch() {
    const parts = this.#batches.shift()?.parts ?? [];
    return this.#settings.contentMode === 'utf8' ? parts.join('') : Buffer.concat(parts);
  }

  /** @type {(data: string | Uint8Array, count?: number) => string | Uint8Array | undefined} */
  #restAfter(data, count = Infinity) {
    const size = sizeOf(data);
    this.#length -= Math.min(count, size);
    if (count >= size) return undefined;
    // A write can end inside a character, and then only bytes can say what is left.
    return typeof data === 'string' && size === data.length
      ? data.slice(count)
      : Buffer.from(data).subarray(count);
  }

  /** @type {(error: any, data: string | Uint8Array) => boolean} */
  #mayRetry(error, data) {
    if (error.code !== 'EAGAIN' && error.code !== 'EBUSY') return false;
    return this.#settings.retryEAGAIN(error, sizeOf(data), this.#length - sizeOf(data));
  }

  /** Does whatever comes next, unless a call is under way. */
  #advance() {
    if (this.#isDestroyed) return this.#closeIfIdle();
    while (!this.writing && !this.#isDestroyed && this.#fd !== -1) {
      const isForced = this.#isEnding || this.#flushers.length > 0 || this.#current !== undefined;
      if (this.#wantsReopen && this.#current === undefined) {
        this.#wantsReopen = false;
        return this.#open();
      }
      if (this.#length === 0 || (this.#length < this.minLength && !isForced)) return this.#rest();
      if (!this.#writeNext()) return;
    }
  }

  /** Returns whether the write has succeeded already. */
  #writeNext() {
    this.#current ??= this.#takeBatch();
    const data = this.#current;
    this.#isWriting = true;
    if (!this.sync && this.#settings.calls.write === builtInWrite) {
      this.#writeOnPool(data);
      return false;
    }
    let succeeded = false;
    this.#isLent = true;
    this.#call('write', argumentsToWrite(this.#fd, data), (error, count) => {
      this.#isLent = false;
      if (error) return this.#onWriteError(error);
      this.#current = this.#restAfter(data, count);
      succeeded = true;
      this.#onWritten(count);
    });
    return succeeded && this.sync;
  }

  /** @param {string | Uint8Array} data */
  #writeOnPool(data) {
    /** @type {Done} */
    const done = (error, count) => (error ? this.#onWriteError(error) : this.#onWritten(count));
    try {
      this.#pooled = native.prepareWrite(this.#fd, data);
    } catch (error) {
      return nextTick(done, error);
    }
    native.performWrite(this.#pooled, () => reportOutcome(() => this.#finishPooled(), done));
  }

  /** Waits for the write on the pool. Returns its size, or zero if it is accounted for already. */
  #finishPooled() {
    const write = this.#pooled;
    if (write === undefined || this.#current === undefined) return 0;
    this.#pooled = undefined;
    const count = native.finishWrite(write);
    this.#current = this.#restAfter(this.#current, count);
    return count;
  }

  /** @param {number} count */
  #onWritten(count) {
    this.#isWriting = false;
    if (this.#isDestroyed) return this.#closeIfIdle();
    this.#owesDrain = true;
    if (this.fsync) this.#settings.calls.fsyncSync(this.#fd);
    if (count !== 0) this.emit('write', count);
    if (!this.sync) this.#advance();
  }

  /** @param {unknown} error */
  #onWriteError(error) {
    const resume = () => {
      this.#isWriting = false;
      this.#advance();
    };
    if (this.#isDestroyed) {
      resume();
    } else if (!this.#mayRetry(error, this.#current ?? '')) {
      this.#isWriting = false;
      this.#fail(error);
    } else if (this.sync) {
      pause();
      resume();
    } else {
      setTimeout(resume, RETRY_DELAY);
    }
  }

  /** Everything that had to be written has been. */
  #rest() {
    if (this.#flushers.length > 0) this.#answerFlushers();
    if (this.#isEnding) return this.destroy();
    if (!this.#owesDrain) return;
    nextTick(() => {
      if (!this.#owesDrain || this.writing) return;
      this.#owesDrain = false;
      this.emit('drain');
    });
  }

  #answerFlushers() {
    const flushers = this.#flushers.splice(0);
    /** @type {Done} */
    const done = (error) => {
      this.#syncsUnderWay--;
      // A pipe or a terminal has nothing to flush.
      for (const flusher of flushers) flusher(error?.code === 'EINVAL' ? null : error);
      if (this.#isDestroyed) this.#closeIfIdle();
    };
    this.#syncsUnderWay++;
    if (this.fsync) nextTick(done, null);
    else this.#settings.calls.fsync(this.#fd, done);
  }

  /** @param {(error?: unknown) => void} callback */
  flush(callback = () => {}) {
    validateFunction(callback, 'cb');
    if (this.#isDestroyed) return callback(invalidState('Utf8Stream is destroyed'));
    if (this.minLength === 0 && this.#length === 0) return callback();
    this.#flushers.push(callback);
    this.#owesDrain = true;
    this.#advance();
  }

  flushSync() {
    this.#checkAlive();
    if (this.#fd === -1) throw invalidState('Invalid file descriptor');
    const { calls } = this.#settings;
    try {
      this.#finishPooled();
    } catch {
      // Nothing was written, so the loop below tries again and reports what still fails.
    }
    let data;
    if (!this.#isLent) [data, this.#current] = [this.#current, undefined];
    while (data !== undefined || this.#batches.length > 0) {
      data ??= this.#takeBatch();
      try {
        data = this.#restAfter(data, calls.writeSync(...argumentsToWrite(this.#fd, data)));
      } catch (error) {
        const rest = /** @type {string | Uint8Array} */ (data);
        if (this.#mayRetry(error, rest)) {
          pause();
          continue;
        }
        if (this.#isLent) this.#batches.unshift({ parts: [rest], size: sizeOf(rest) });
        else this.#current = rest;
        throw error;
      }
    }
    try {
      calls.fsyncSync(this.#fd);
    } catch (error) {
      if (/** @type {any} */ (error).code !== 'EINVAL') throw error;
    }
  }

  /** @param {string} [file] */
  reopen(file) {
    this.#checkAlive();
    if (this.#isEnding) return;
    if (this.#file === null)
      throw invalidState('Unable to reopen a file descriptor, you must pass a file');
    this.#file = file ?? this.#file;
    this.#wantsReopen = true;
    this.#advance();
  }

  end() {
    this.#checkAlive();
    this.#isEnding = true;
    this.#advance();
  }

  destroy() {
    if (this.#isDestroyed) return;
    this.#isDestroyed = true;
    this.#batches = [];
    clearInterval(this.#timer);
    this.#advance();
  }

  #closeIfIdle() {
    if (this.writing || this.#syncsUnderWay > 0 || this.#isClosing) return;
    this.#isClosing = true;
    const { calls } = this.#settings;
    /** @param {unknown} [error] */
    const onClosed = (error) => {
      if (error) return this.#fail(error);
      const loss = this.#length === 0 ? null : invalidState('Utf8Stream is destroyed');
      for (const flusher of this.#flushers.splice(0)) flusher(loss);
      if (this.#isEnding && this.#length === 0) this.emit('finish');
      this.emit('close');
    };
    // The standard streams stay open for the rest of the program.
    const close = () => (this.#fd > 2 ? calls.close(this.#fd, onClosed) : onClosed());
    if (this.#fd === -1 || this.fsync) nextTick(close);
    else calls.fsync(this.#fd, close);
  }

  [Symbol.dispose]() {
    this.destroy();
  }
}

function pause() {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, RETRY_DELAY);
}

// The writable side: one `_write` is under way at a time, and the others wait in a queue.

import { Buffer, FastBuffer } from '../buffer/globals.js';
import { nextTick } from '../loop/ticks.js';
import { Queue } from '../queue.js';
import { inCurrentContext } from './callbacks.js';
import {
  alreadyFinished,
  multipleCallback,
  nullValues,
  streamDestroyed,
  writeAfterEnd,
} from './errors.js';
import { fail, recordError } from './lifecycle.js';
import {
  asBuffer,
  checkedEncoding,
  exposeLifecycle,
  highWaterMarkFrom,
  invalidChunk,
  joinLifecycle,
} from './side_state.js';

/** @typedef {(error?: any) => void} Callback */
/** @typedef {{ chunk: any, encoding: string, callback: Callback }} Write */
/** @typedef {{ callback: Callback, count: number }} Receipt Writes that ended inside `_write`. */

/** @type {Callback} The callback of a write that has none. */
export const ignore = () => {};

// Packages read and write these fields through `_writableState`, so they keep Node's names.
export class WritableState {
  /** @type {Queue<Write>} */
  queue = new Queue();
  /** What is queued or being written, in objects or bytes. */
  length = 0;
  corked = 0;
  /** The callbacks of writes, and of `_final`, that are still to be called. */
  pendingcb = 0;
  /** @type {boolean | undefined} False if the side is turned off. */
  writable = undefined;
  needDrain = false;
  ending = false;
  ended = false;
  finalCalled = false;
  prefinished = false;
  finished = false;
  writing = false;
  /** Whether `_write` or `_final` is on the stack. */
  sync = true;
  bufferProcessing = false;
  /** @type {Callback | null} */
  writecb = null;
  writelen = 0;
  /** @type {Receipt | null} */
  receipt = null;
  /** @type {Callback[] | null} */
  endCallbacks = null;
  /** @type {Callback} */
  onwrite = (error) => this.#onWritten(error);

  /**
   * @param {any} options
   * @param {any} stream
   * @param {boolean} [isDuplex]
   */
  constructor(options, stream, isDuplex = false) {
    this.stream = stream;
    this.life = joinLifecycle(stream, options);
    this.objectMode = Boolean(options?.objectMode || (isDuplex && options?.writableObjectMode));
    const ownMark = isDuplex ? options?.writableHighWaterMark : undefined;
    /** @type {number} */
    this.highWaterMark = highWaterMarkFrom(
      options,
      this.objectMode,
      'writableHighWaterMark',
      ownMark,
    );
    this.decodeStrings = options?.decodeStrings !== false;
    this.defaultEncoding = checkedEncoding(options?.defaultEncoding ?? 'utf8');
  }

  getBuffer() {
    return this.queue.toArray();
  }

  get bufferedRequestCount() {
    return this.queue.length;
  }

  /**
   * @param {any} chunk
   * @param {any} encoding
   * @param {Callback} callback
   * @returns {boolean | Error} Whether more is welcome, or why the chunk was refused.
   */
  write(chunk, encoding, callback) {
    if (chunk === null) throw nullValues();
    if (this.objectMode) return this.#submit(chunk, encoding, callback);
    if (!encoding && chunk instanceof FastBuffer) return this.#submit(chunk, 'buffer', callback);
    return this.#submitConverted(chunk, encoding, callback);
  }

  /** @type {(chunk: any, encoding: any, callback: Callback) => boolean | Error} */
  #submitConverted(chunk, encoding, callback) {
    const isText = typeof chunk === 'string';
    if (encoding && (encoding !== 'buffer' || isText)) checkedEncoding(encoding);
    const given = encoding || this.defaultEncoding;
    if (isText && !this.decodeStrings) return this.#submit(chunk, given, callback);
    const bytes = isText ? Buffer.from(chunk, given) : asBuffer(chunk);
    if (bytes === undefined) throw invalidChunk(chunk);
    return this.#submit(bytes, 'buffer', callback);
  }

  /** @type {(chunk: any, encoding: any, callback: Callback) => boolean | Error} */
  #submit(chunk, encoding, callback) {
    const { life } = this;
    if (this.ending || life.destroyed) return this.#refuse(callback);

    const size = this.objectMode ? 1 : chunk.length;
    this.pendingcb++;
    this.length += size;
    if (this.writing || this.corked > 0 || life.errored || !life.constructed) {
      this.queue.push({ chunk, encoding, callback });
    } else {
      this.#begin(size, callback);
      this.stream._write(chunk, encoding, this.onwrite);
      this.sync = false;
    }
    if (this.length >= this.highWaterMark && this.length > 0) {
      this.needDrain = true;
      return false;
    }
    return !life.destroyed && !life.errored;
  }

  /** @param {Callback} callback */
  #refuse(callback) {
    const error = this.ending ? writeAfterEnd() : streamDestroyed('write');
    nextTick(callback, error);
    fail(this.stream, error, true);
    return error;
  }

  /** @type {(size: number, callback: Callback) => void} */
  #begin(size, callback) {
    this.writelen = size;
    this.writecb = callback;
    this.writing = this.sync = true;
  }

  /** @param {unknown} [error] */
  #onWritten(error) {
    const { writecb: callback, sync } = this;
    if (callback === null) return fail(this.stream, multipleCallback());
    this.writing = false;
    this.writecb = null;
    this.length -= this.writelen;
    this.writelen = 0;

    if (error) {
      recordError(this.life, error);
      if (sync) nextTick(reportFailure, this, callback, error);
      else reportFailure(this, callback, error);
      return;
    }
    if (this.queue.length > 0) this.flush();
    if (!sync) return this.acknowledge(callback, 1);

    // Callers never hear back from inside `write`. A run of such writes shares one tick.
    if (this.receipt?.callback === callback) this.receipt.count++;
    else if (callback !== ignore || this.life.destroyed || (this.needDrain && this.length === 0)) {
      this.receipt = { callback, count: 1 };
      nextTick(deliverReceipt, this, this.receipt);
    } else {
      this.pendingcb--;
      if (this.ending) this.advance(true);
    }
  }

  /** @type {(callback: Callback, count: number) => void} */
  acknowledge(callback, count) {
    const { life } = this;
    if (this.needDrain && this.length === 0 && !this.ending && !life.destroyed) {
      this.needDrain = false;
      this.stream.emit('drain');
    }
    for (let index = 0; index < count; index++) {
      this.pendingcb--;
      callback(null);
    }
    if (life.destroyed) this.abandon();
    if (this.ending) this.advance(true);
  }

  /** Starts the writes that wait, if nothing holds them back. */
  flush() {
    const { queue, life, stream } = this;
    if (this.corked > 0 || this.bufferProcessing || this.writing || queue.length === 0) return;
    if (life.destroyed || !life.constructed) return;
    this.bufferProcessing = true;
    if (queue.length > 1 && stream._writev) this.#writeBatch(queue.takeAll());
    else {
      do {
        const { chunk, encoding, callback } = queue.shift();
        this.#begin(this.objectMode ? 1 : chunk.length, callback);
        if (life.destroyed) this.onwrite(streamDestroyed('write'));
        else stream._write(chunk, encoding, this.onwrite);
        this.sync = false;
      } while (queue.length > 0 && !this.writing);
    }
    this.bufferProcessing = false;
  }

  /** @param {Write[] & { allBuffers?: boolean }} writes */
  #writeBatch(writes) {
    /** @type {Callback[]} */
    const callbacks = [];
    writes.allBuffers = true;
    for (let index = 0; index < writes.length; index++) {
      const { encoding, callback } = writes[index];
      if (encoding !== 'buffer') writes.allBuffers = false;
      if (callback !== ignore) callbacks.push(callback);
    }
    /** @type {Callback} */
    const callAll = (error) => {
      for (const callback of callbacks) callback(error);
    };
    this.pendingcb -= writes.length - 1;
    this.#begin(this.length, callbacks.length > 0 ? callAll : ignore);
    this.stream._writev(writes, this.onwrite);
    this.sync = false;
  }

  /** Tells everyone who still waits that their write or end will not happen. */
  abandon() {
    if (this.writing) return;
    for (const { chunk, callback } of this.queue.takeAll()) {
      this.length -= this.objectMode ? 1 : chunk.length;
      if (callback !== ignore) callback(this.life.errored ?? streamDestroyed('write'));
    }
    if (this.endCallbacks !== null) this.settleEnd(this.life.errored ?? streamDestroyed('end'));
  }

  /** @param {unknown} error */
  settleEnd(error) {
    const callbacks = this.endCallbacks;
    this.endCallbacks = null;
    if (callbacks !== null) for (const callback of callbacks) callback(error);
  }

  /** @type {(chunk: any, encoding: any, callback: Callback | undefined) => void} */
  end(chunk, encoding, callback) {
    const { life } = this;
    const outcome = chunk == null ? true : this.write(chunk, encoding, ignore);
    let error = typeof outcome === 'boolean' ? undefined : outcome;
    if (this.corked > 0) {
      this.corked = 1;
      this.stream.uncork();
    }
    if (error === undefined && !this.ending && !life.errored && !life.destroyed) {
      this.ending = true;
      this.advance(true);
      this.ended = true;
    } else if (callback !== undefined && error === undefined) {
      if (this.finished) error = alreadyFinished('end');
      else if (life.destroyed) error = streamDestroyed('end');
    }

    if (callback === undefined) return;
    error ??= life.errored;
    if (error || this.finished) nextTick(callback, error);
    else {
      this.endCallbacks ??= [];
      this.endCallbacks.push(inCurrentContext(callback));
    }
  }

  canFinish() {
    const { life } = this;
    if (!this.ending || this.finished || this.writing) return false;
    if (this.length > 0 || this.queue.length > 0 || !life.constructed) return false;
    return !life.destroyed && !life.errored && !life.errorEmitted && !life.closeEmitted;
  }

  /**
   * Moves an ended stream on to `_final` and 'finish', once all is written.
   * @param {boolean} later Whether 'finish' has to wait for the next tick.
   */
  advance(later) {
    if (!this.canFinish()) return;
    if (!this.prefinished && !this.finalCalled) {
      this.finalCalled = true;
      if (typeof this.stream._final === 'function') this.#runFinal();
      else this.#announcePrefinish();
    }
    if (this.pendingcb > 0) return;
    this.pendingcb++;
    if (later) nextTick(finishIfStillDue, this);
    else finishIfStillDue(this);
  }

  #announcePrefinish() {
    this.prefinished = true;
    this.stream.emit('prefinish');
  }

  #runFinal() {
    let called = false;
    /** @type {Callback} */
    const settle = (error) => {
      if (called) return fail(this.stream, error ?? multipleCallback());
      called = true;
      this.pendingcb--;
      if (error) {
        this.settleEnd(error);
        fail(this.stream, error, this.sync);
      } else if (this.canFinish()) {
        this.#announcePrefinish();
        this.pendingcb++;
        nextTick(finish, this);
      }
    };
    this.pendingcb++;
    this.sync = true;
    try {
      this.stream._final(settle);
    } catch (error) {
      settle(error);
    }
    this.sync = false;
  }

  /** Takes up what waited for `_construct`. */
  proceed() {
    this.flush();
    this.advance(false);
  }

  reopen() {
    this.finalCalled = this.prefinished = false;
    this.ending = this.ended = this.finished = this.writable === false;
  }

  turnOff() {
    this.writable = false;
    this.ending = this.ended = this.finished = true;
  }
}
exposeLifecycle(WritableState.prototype);

/** @type {(state: WritableState, receipt: Receipt) => void} */
function deliverReceipt(state, receipt) {
  state.receipt = null;
  state.acknowledge(receipt.callback, receipt.count);
}

/** @type {(state: WritableState, callback: Callback, error: unknown) => void} */
function reportFailure(state, callback, error) {
  state.pendingcb--;
  callback(error);
  state.abandon();
  fail(state.stream, error);
}

/** @param {WritableState} state */
function finishIfStillDue(state) {
  if (state.canFinish()) finish(state);
  else state.pendingcb--;
}

/** @param {WritableState} state */
function finish(state) {
  const { stream } = state;
  state.pendingcb--;
  state.finished = true;
  state.settleEnd(null);
  stream.emit('finish');
  const other = stream._readableState;
  if (state.life.autoDestroy && (!other || other.endEmitted || other.readable === false)) {
    stream.destroy();
  }
}

// The readable side: a queue that `_read` fills up to the high-water mark and `read` empties.

import defer * as decoders from '../../string_decoder.js';
import { Buffer, FastBuffer } from '../buffer/globals.js';
import { codedError, outOfRange } from '../errors.js';
import { emitData } from '../events/emitter.js';
import { nextTick } from '../loop/ticks.js';
import { Queue } from '../queue.js';
import { pushAfterEnd } from './errors.js';
import { fail } from './lifecycle.js';
import {
  asBuffer,
  checkedEncoding,
  exposeLifecycle,
  highWaterMarkFrom,
  invalidChunk,
  joinLifecycle,
} from './side_state.js';

const LARGEST_READ = 2 ** 30;
const MOST_SCHEDULED_READABLES = 16;
/** The size of a read that takes whatever is at hand. */
export const ANY_SIZE = -1;

// Packages read and write these fields through `_readableState`, so they keep Node's names.
export class ReadableState {
  /** @type {Queue<any>} */
  queue = new Queue();
  /** What is queued: objects, bytes, or characters if there is a decoder. */
  length = 0;
  /** @type {any[]} */
  pipes = [];
  /** @type {Set<any> | null} The destinations of pipes that are full. */
  awaitDrainWriters = null;
  /** @type {boolean | null} Null until the stream has a consumer. */
  flowing = null;
  /** @type {boolean | undefined} False if the side is turned off. */
  readable = undefined;
  /** Whether `pause()` came last, rather than `resume()`. */
  paused = false;
  ended = false;
  endScheduled = false;
  endEmitted = false;
  dataEmitted = false;
  /** Whether `_read` was called and has not pushed yet. */
  reading = false;
  /** Whether a push comes from inside `_read`, or before the first one, so events must wait. */
  sync = true;
  needReadable = false;
  emittedReadable = false;
  dataListening = false;
  readableListening = false;
  scheduledReadables = 0;
  resumeScheduled = false;
  readingMore = false;
  /** @type {any} */
  decoder = null;
  /** @type {string | null} */
  encoding = null;

  /**
   * @param {any} options
   * @param {any} stream
   * @param {boolean} [isDuplex]
   */
  constructor(options, stream, isDuplex = false) {
    this.stream = stream;
    this.life = joinLifecycle(stream, options);
    this.objectMode = Boolean(options?.objectMode || (isDuplex && options?.readableObjectMode));
    const ownMark = isDuplex ? options?.readableHighWaterMark : undefined;
    /** @type {number} */
    this.highWaterMark = highWaterMarkFrom(
      options,
      this.objectMode,
      'readableHighWaterMark',
      ownMark,
    );
    this.defaultEncoding = checkedEncoding(options?.defaultEncoding || 'utf8');
    if (options?.encoding) this.setEncoding(options.encoding);
  }

  get buffer() {
    return this.queue.toArray();
  }

  get pipesCount() {
    return this.pipes.length;
  }

  /** @param {string} encoding */
  setEncoding(encoding) {
    this.decoder = new decoders.default.StringDecoder(encoding);
    this.encoding = this.decoder.encoding;
    if (this.length === 0) return;
    const chunks = this.queue.takeAll();
    let text = chunks.map((chunk) => this.decoder.write(chunk)).join('');
    if (this.ended) text += this.decoder.end();
    if (text !== '') this.queue.push(text);
    this.length = text.length;
  }

  /**
   * @param {any} chunk
   * @param {string} [encoding]
   * @returns {boolean} Whether more is welcome.
   */
  push(chunk, encoding) {
    if (chunk === null) return this.#pushEnd();
    const isReady =
      this.decoder === null &&
      (this.objectMode || (chunk instanceof FastBuffer && chunk.length > 0));
    return isReady ? this.#pushReady(chunk) : this.#pushConverted(chunk, encoding);
  }

  /** @type {(chunk: any, encoding?: string) => boolean} */
  #pushConverted(chunk, encoding) {
    let isDecoded = this.objectMode && Boolean(encoding);
    if (!this.objectMode) {
      if (typeof chunk === 'string') {
        const given = encoding || this.defaultEncoding;
        isDecoded = given === this.encoding;
        if (!isDecoded) chunk = Buffer.from(chunk, given);
      } else if (chunk !== undefined) {
        const bytes = asBuffer(chunk);
        if (bytes === undefined) return this.#refuse(invalidChunk(chunk));
        chunk = bytes;
      }
      if (chunk === undefined || chunk.length === 0) return this.#pushNothing();
    }
    if (this.decoder === null || isDecoded || this.ended) return this.#pushReady(chunk);
    const text = this.decoder.write(chunk);
    return text === '' && !this.objectMode ? this.#pushNothing() : this.#pushReady(text);
  }

  /** @param {unknown} chunk */
  #pushReady(chunk) {
    if (this.ended) return this.#refuse(pushAfterEnd());
    if (this.life.destroyed || this.life.errored) return false;
    this.reading = false;
    this.#accept(chunk, false);
    return this.#hasRoom();
  }

  /** @type {(chunk: any, encoding?: string) => boolean} */
  unshift(chunk, encoding) {
    if (chunk === null) return this.#pushEnd();
    if (!this.objectMode) {
      if (typeof chunk === 'string') {
        const given = encoding || this.defaultEncoding;
        if (given !== this.encoding) {
          chunk = Buffer.from(chunk, given);
          if (this.encoding) chunk = chunk.toString(this.encoding);
        }
      } else if (chunk !== undefined) {
        const bytes = asBuffer(chunk);
        if (bytes === undefined) return this.#refuse(invalidChunk(chunk));
        chunk = bytes;
      }
      if (chunk === undefined || chunk.length === 0) return this.#hasRoom();
    }
    if (this.endEmitted) {
      const message = 'stream.unshift() after end event';
      return this.#refuse(codedError(Error, 'ERR_STREAM_UNSHIFT_AFTER_END_EVENT', message));
    }
    if (this.life.destroyed || this.life.errored) return false;
    this.#accept(chunk, true);
    return this.#hasRoom();
  }

  /** @param {Error} error */
  #refuse(error) {
    fail(this.stream, error);
    return false;
  }

  #hasRoom() {
    return !this.ended && (this.length < this.highWaterMark || this.length === 0);
  }

  #pushNothing() {
    this.reading = false;
    this.#scheduleRefill();
    return this.#hasRoom();
  }

  #pushEnd() {
    this.reading = false;
    if (this.ended) return false;
    const rest = this.decoder?.end();
    if (rest) {
      this.queue.push(rest);
      this.length += this.objectMode ? 1 : rest.length;
    }
    this.ended = true;
    if (this.sync) this.scheduleReadable();
    else {
      this.needReadable = false;
      this.emittedReadable = true;
      announceReadable(this);
    }
    return false;
  }

  /** @type {(chunk: any, atFront: boolean) => void} */
  #accept(chunk, atFront) {
    if (this.flowing && this.length === 0 && !this.sync && this.dataListening) {
      this.#forgetFullPipes();
      this.dataEmitted = true;
      emitData(this.stream, chunk);
    } else {
      this.length += this.objectMode ? 1 : chunk.length;
      if (atFront) this.queue.unshift(chunk);
      else this.queue.push(chunk);
      if (this.needReadable) this.scheduleReadable();
    }
    this.#scheduleRefill();
  }

  #forgetFullPipes() {
    if (this.awaitDrainWriters !== null && this.awaitDrainWriters.size > 0) {
      this.awaitDrainWriters.clear();
    }
  }

  /** @param {number} size */
  read(size) {
    const { life } = this;
    if (size > this.highWaterMark) this.#raiseMark(size);
    if (size !== 0) this.emittedReadable = false;
    else if (this.needReadable && (this.ended || !this.#hasRoom())) {
      if (this.length === 0) this.#scheduleEnd();
      else this.scheduleReadable();
      return null;
    }

    let amount = this.#available(size);
    if (amount === 0 && this.ended) {
      if (this.length === 0) this.#scheduleEnd();
      return null;
    }
    const isLow =
      this.needReadable || this.length === 0 || this.length - amount < this.highWaterMark;
    if (isLow && !this.ended && !this.reading && life.constructed) {
      if (!life.destroyed && !life.errored) {
        this.#askSource();
        if (!this.reading) amount = this.#available(size);
      }
    }

    const chunk = amount > 0 ? this.#take(amount) : null;
    if (chunk === null) {
      if (this.length <= this.highWaterMark) this.needReadable = true;
    } else {
      this.length -= amount;
      this.#forgetFullPipes();
    }
    if (this.length === 0) {
      if (!this.ended) this.needReadable = true;
      else if (size !== amount) this.#scheduleEnd();
    }
    if (chunk !== null && !life.errorEmitted && !life.closeEmitted) {
      this.dataEmitted = true;
      emitData(this.stream, chunk);
    }
    return chunk;
  }

  /** @param {number} size */
  #raiseMark(size) {
    if (size > LARGEST_READ) throw outOfRange('size', '<= 1GiB', size);
    this.highWaterMark = 2 ** (32 - Math.clz32(size - 1));
  }

  #askSource() {
    this.reading = this.sync = true;
    if (this.length === 0) this.needReadable = true;
    try {
      this.stream._read(this.highWaterMark);
    } catch (error) {
      fail(this.stream, error);
    }
    this.sync = false;
  }

  /**
   * How much a read of `size` gets now.
   * @param {number} size
   */
  #available(size) {
    if (size === 0 || this.length === 0) return 0;
    if (this.objectMode) return 1;
    if (size > this.length) return this.ended ? this.length : 0;
    if (size !== ANY_SIZE) return size;
    return this.flowing || this.decoder === null ? this.queue.peek().length : this.length;
  }

  /** @param {number} amount */
  #take(amount) {
    const { queue } = this;
    return this.objectMode || queue.peek().length === amount ? queue.shift() : this.#gather(amount);
  }

  /** @param {number} amount */
  #gather(amount) {
    const { queue } = this;
    const parts = [];
    // The queue holds less than was counted if a chunk has been detached meanwhile.
    for (let missing = amount; missing > 0 && queue.length > 0; ) {
      let part = queue.shift();
      if (part.length > missing) {
        queue.unshift(part.slice(missing));
        part = part.slice(0, missing);
      }
      missing -= part.length;
      parts.push(part);
    }
    if (parts.length === 1) return parts[0];
    return this.decoder === null ? Buffer.concat(parts, amount) : parts.join('');
  }

  flow() {
    while (this.flowing && this.stream.read() !== null);
  }

  scheduleReadable() {
    this.needReadable = false;
    if (this.emittedReadable) return;
    this.emittedReadable = true;
    // A `for await` can read for long without letting a tick run, and they must not pile up.
    if (this.scheduledReadables === MOST_SCHEDULED_READABLES) return;
    this.scheduledReadables++;
    nextTick(announceScheduled, this);
  }

  scheduleResume() {
    if (this.resumeScheduled) return;
    this.resumeScheduled = true;
    nextTick(startFlowing, this);
  }

  #scheduleRefill() {
    if (this.readingMore || this.reading || !this.life.constructed) return;
    this.readingMore = true;
    nextTick(refill, this);
  }

  #scheduleEnd() {
    if (this.endEmitted || this.endScheduled) return;
    this.endScheduled = true;
    nextTick(announceEnd, this);
  }

  /** Takes up what waited for `_construct`. */
  proceed() {
    if (this.needReadable) this.#scheduleRefill();
  }

  reopen() {
    this.reading = false;
    this.ended = this.endEmitted = this.readable === false;
  }

  turnOff() {
    this.readable = false;
    this.ended = this.endEmitted = true;
  }
}
exposeLifecycle(ReadableState.prototype);

/** @param {ReadableState} state */
function announceScheduled(state) {
  state.scheduledReadables--;
  announceReadable(state);
}

/** @param {ReadableState} state */
function announceReadable(state) {
  if (!state.life.destroyed && !state.life.errored && (state.length > 0 || state.ended)) {
    state.stream.emit('readable');
    state.emittedReadable = false;
  }
  if (!state.flowing && !state.ended && state.length <= state.highWaterMark) {
    state.needReadable = true;
  }
  state.flow();
}

/** @param {ReadableState} state */
function startFlowing(state) {
  const { stream } = state;
  if (!state.reading) stream.read(0);
  state.resumeScheduled = false;
  stream.emit('resume');
  state.flow();
  if (state.flowing && !state.reading) stream.read(0);
}

/**
 * Reads ahead until the queue is full or the source has to be waited for.
 * @param {ReadableState} state
 */
function refill(state) {
  while (!state.ended && !state.reading) {
    const { length } = state;
    if (length >= state.highWaterMark && !(state.flowing && length === 0)) break;
    state.stream.read(0);
    if (state.length === length) break;
  }
  state.readingMore = false;
}

/** @param {ReadableState} state */
function announceEnd(state) {
  const { stream, life } = state;
  state.endScheduled = false;
  // Something may have been put back since the end was scheduled.
  if (life.errored || life.closeEmitted || state.endEmitted || state.length > 0) return;
  state.endEmitted = true;
  stream.emit('end');

  const other = stream._writableState;
  if (stream.allowHalfOpen === false && stream.writable) nextTick(endWritableSide, stream);
  else if (life.autoDestroy && (!other || other.finished || other.writable === false)) {
    stream.destroy();
  }
}

/** @param {any} stream */
function endWritableSide(stream) {
  if (stream.writable && !stream.writableEnded && !stream.destroyed) stream.end();
}

// The state of a ReadableStream, of its reader, and of a source that yields values.

import { Queue } from '../queue.js';
import { attempt, Milestone, nothing, SizedQueue, upon, wrongState } from './support.js';

/** @import { Strategy } from './support.js' */
/**
 * @typedef {object} ReadRequest
 * @property {(chunk: any) => void} onChunk
 * @property {(rest?: any) => void} onClose
 * @property {(error: any) => void} onError
 */
/**
 * The methods of an underlying source, which are called on `owner`.
 * @typedef {{ owner?: unknown, start?: Function, pull?: Function, cancel?: Function }} Source
 */

export const NO_CHUNK = Symbol('noChunk');

/** From the `pull` of a source of lib/: it has set nothing off that has to be waited for. */
export const PULLED = Symbol('pulled');

const readerReleased = () => wrongState('Reader released');

export class ReadableCore {
  /** @type {'readable' | 'closed' | 'errored'} */
  state = 'readable';
  /** @type {unknown} */
  error = undefined;
  disturbed = false;
  /** @type {ReaderCore | null} */
  reader = null;
  /** @type {Queue<ReadRequest>} */
  requests = new Queue();
  /** @type {Feed} Set by the feed's constructor. */
  feed = /** @type {any} */ (null);
  /** @type {Milestone | null} */
  #closed = null;

  get closed() {
    this.#closed ??= this.newMilestone();
    return this.#closed;
  }

  /** A milestone that has already settled if the stream has. */
  newMilestone() {
    const milestone = new Milestone();
    if (this.state === 'closed') milestone.resolve();
    else if (this.state === 'errored') milestone.reject(this.error);
    return milestone;
  }

  /** @param {ReadRequest} request */
  read(request) {
    this.disturbed = true;
    if (this.state === 'closed') request.onClose();
    else if (this.state === 'errored') request.onError(this.error);
    else {
      const chunk = this.feed.take();
      if (chunk === NO_CHUNK) this.feed.wait(request);
      else request.onChunk(chunk);
    }
  }

  /**
   * @param {unknown} reason
   * @returns {Promise<void>}
   */
  cancel(reason) {
    this.disturbed = true;
    if (this.state === 'closed') return Promise.resolve();
    if (this.state === 'errored') return Promise.reject(this.error);
    this.close();
    while (this.requests.length > 0) this.requests.shift().onClose();
    return Promise.resolve(this.feed.cancel(reason)).then(nothing);
  }

  close() {
    this.state = 'closed';
    this.#closed?.resolve();
    const { reader, requests } = this;
    if (reader === null) return;
    reader.closed.resolve();
    // Reads into the caller's buffer wait until the source hands that buffer back.
    if (!reader.isByob) while (requests.length > 0) requests.shift().onClose();
  }

  /** @param {unknown} error */
  fail(error) {
    this.state = 'errored';
    this.error = error;
    this.#closed?.reject(error);
    this.reader?.closed.reject(error);
    for (const request of this.requests.takeAll()) request.onError(error);
  }
}

/** The lock on a readable stream. */
export class ReaderCore {
  /**
   * @param {ReadableCore} stream
   * @param {boolean} [isByob]
   */
  constructor(stream, isByob = false) {
    if (stream.reader !== null) throw wrongState('ReadableStream is locked');
    stream.reader = this;
    /** @type {ReadableCore | null} */
    this.stream = stream;
    this.isByob = isByob;
    /** @type {Milestone} */
    this.closed = stream.newMilestone();
  }

  release() {
    const { stream } = this;
    if (stream === null) return;
    this.closed.rejectLazily(readerReleased);
    stream.feed.onRelease();
    stream.reader = this.stream = null;
    if (stream.requests.length === 0) return;
    const error = wrongState('Releasing reader');
    for (const request of stream.requests.takeAll()) request.onError(error);
  }
}

/** Calls the underlying source whenever the stream wants more. It is a controller's core. */
export class Feed {
  closeRequested = false;
  #started = false;
  #pulling = false;
  #pullAgain = false;
  /** @type {Source | null} */
  #source;
  /** @type {unknown} What the source's methods are given. */
  #controller;

  /**
   * @param {ReadableCore} stream
   * @param {Source} source
   * @param {number} highWaterMark
   */
  constructor(stream, source, highWaterMark) {
    stream.feed = this;
    this.stream = stream;
    this.highWaterMark = highWaterMark;
    this.#source = source;
  }

  /** @param {unknown} controller */
  start(controller) {
    this.#controller = controller;
    const source = /** @type {Source} */ (this.#source);
    const result = source.start?.call(source.owner, controller);
    // Without `pull` there is nothing to set off.
    if (result === undefined && source.pull === undefined) return;
    upon(result, () => this.#onStarted(), this.fail);
  }

  #onStarted() {
    this.#started = true;
    this.pullIfNeeded();
  }

  get queued() {
    return 0;
  }

  get desiredSize() {
    const { state } = this.stream;
    if (state === 'readable') return this.highWaterMark - this.queued;
    return state === 'closed' ? 0 : null;
  }

  get isOpen() {
    return !this.closeRequested && this.stream.state === 'readable';
  }

  get wantsMore() {
    if (!this.isOpen || !this.#started) return false;
    return this.stream.requests.length > 0 || this.queued < this.highWaterMark;
  }

  pullIfNeeded() {
    const source = this.#source;
    if (source?.pull === undefined || !this.wantsMore) return;
    if (this.#pulling) {
      this.#pullAgain = true;
      return;
    }
    this.#pulling = true;
    const result = attempt(source.pull, source.owner, this.#controller);
    if (result === PULLED) this.#pulling = false;
    else upon(result, this.#onPulled, this.fail);
  }

  #onPulled = () => {
    this.#pulling = false;
    if (!this.#pullAgain) return;
    this.#pullAgain = false;
    this.pullIfNeeded();
  };

  /** Follows the taking of a chunk. */
  afterTake() {
    if (this.closeRequested && this.isEmpty) this.finish();
    else this.pullIfNeeded();
  }

  get isEmpty() {
    return true;
  }

  /** @returns {any} A queued chunk, or NO_CHUNK. */
  take() {
    return NO_CHUNK;
  }

  /** @param {ReadRequest} request */
  wait(request) {
    this.stream.requests.push(request);
    this.pullIfNeeded();
  }

  /** Drops what is queued. */
  discard() {}

  onRelease() {}

  close() {
    if (!this.isOpen) return;
    this.closeRequested = true;
    if (this.isEmpty) this.finish();
  }

  /** Closes the stream for a source that holds no buffer of a reader's. */
  end() {
    this.close();
  }

  finish() {
    this.#source = null;
    this.stream.close();
  }

  /** @param {unknown} error */
  fail = (error) => {
    if (this.stream.state !== 'readable') return;
    this.discard();
    this.#source = null;
    this.stream.fail(error);
  };

  /** @param {unknown} reason */
  cancel(reason) {
    const source = this.#source;
    this.#source = null;
    this.discard();
    return attempt(source?.cancel, source?.owner, reason);
  }
}

export class ValueFeed extends Feed {
  #queue;
  #measure;

  /**
   * @param {ReadableCore} stream
   * @param {Source} source
   * @param {Strategy} strategy
   */
  constructor(stream, source, strategy) {
    super(stream, source, strategy.highWaterMark);
    this.#queue = new SizedQueue(strategy);
    this.#measure = strategy.size;
  }

  get queued() {
    return this.#queue.total;
  }

  get isEmpty() {
    return this.#queue.chunks.length === 0;
  }

  take() {
    if (this.isEmpty) return NO_CHUNK;
    const chunk = this.#queue.shift();
    this.afterTake();
    return chunk;
  }

  discard() {
    this.#queue.clear();
  }

  /** @param {unknown} chunk */
  enqueue(chunk) {
    if (!this.isOpen) return;
    const { requests } = this.stream;
    const measure = this.#measure;
    if (requests.length > 0) requests.shift().onChunk(chunk);
    else {
      try {
        this.#queue.push(chunk, measure === undefined ? 1 : +measure(chunk));
      } catch (error) {
        this.fail(error);
        throw error;
      }
    }
    this.pullIfNeeded();
  }
}

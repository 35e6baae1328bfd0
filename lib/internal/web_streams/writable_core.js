// The state of a WritableStream and of its writer.

import defer * as events from '../events/globals.js';
import { Queue } from '../queue.js';
import { attempt, Milestone, SizedQueue, upon, wrongState } from './support.js';

/** @import { Strategy } from './support.js' */
/** @typedef {{ resolve(value?: undefined): void, reject(error: unknown): void }} Receipt */
/**
 * The methods of an underlying sink, which are called on `owner`.
 * @typedef {{ owner?: unknown, start?: Function, write?: Function, close?: Function, abort?: Function }} Sink
 */

/** From the `write` of a sink of lib/: it will call `endWrite` itself, which spares a promise. */
export const WILL_REPORT = Symbol('willReport');

const writerReleased = () => wrongState('Writer has been released');

export class WritableCore {
  /** @type {'writable' | 'erroring' | 'errored' | 'closed'} */
  state = 'writable';
  /** @type {unknown} */
  error = undefined;
  /** @type {WriterCore | null} */
  writer = null;
  backpressure = false;
  closed = new Milestone();
  /** @type {Queue<Receipt>} One for each queued chunk, the one being written included. */
  #receipts = new Queue();
  /** @type {Receipt | null} */
  #closeRequest = null;
  /** @type {(PromiseWithResolvers<undefined> & { reason: unknown, callsSink: boolean }) | null} */
  #abortRequest = null;
  /** Whether a method of the sink is under way. At first that is `start`. */
  #isBusy = true;
  /** @type {any} */
  #abortController = null;
  /** @type {unknown} */
  #controller;
  /** @type {Sink | null} */
  #sink;
  #queue;
  #strategy;

  /**
   * @param {Sink} sink
   * @param {Strategy} strategy
   */
  constructor(sink, strategy) {
    this.#sink = sink;
    this.#strategy = strategy;
    this.#queue = new SizedQueue(strategy);
    this.backpressure = strategy.highWaterMark <= 0;
  }

  /** @param {unknown} controller What the sink's methods are given. */
  start(controller) {
    this.#controller = controller;
    const onStarted = () => {
      this.#isBusy = false;
      this.#advance();
      this.writer?.onChange?.();
    };
    const result = this.#sink?.start?.call(this.#sink.owner, controller);
    upon(result, onStarted, (error) => this.#onSinkFailed(error));
  }

  get signal() {
    this.#abortController ??= new events.AbortController();
    return this.#abortController.signal;
  }

  get isClosing() {
    return this.#closeRequest !== null;
  }

  get isOver() {
    return this.state === 'closed' || this.state === 'errored';
  }

  get desiredSize() {
    if (this.state === 'writable') return this.#strategy.highWaterMark - this.#queue.total;
    return this.state === 'closed' ? 0 : null;
  }

  /** @param {unknown} chunk */
  measure(chunk) {
    const { size } = this.#strategy;
    if (size === undefined || this.#sink === null) return 1;
    try {
      return +size(chunk);
    } catch (error) {
      this.fail(error);
      return 1;
    }
  }

  /** @type {(chunk: unknown, size: number, receipt: Receipt) => void} */
  write(chunk, size, receipt) {
    if (this.state !== 'errored' && (this.isClosing || this.state === 'closed')) {
      return receipt.reject(wrongState('WritableStream is closed'));
    }
    if (this.state !== 'writable') return receipt.reject(this.error);
    this.#receipts.push(receipt);
    try {
      this.#queue.push(chunk, size);
    } catch (error) {
      return this.fail(error);
    }
    this.#updateBackpressure();
    this.#advance();
  }

  #updateBackpressure() {
    if (this.isClosing || this.state !== 'writable') return;
    const isFull = this.#queue.total >= this.#strategy.highWaterMark;
    if (isFull === this.backpressure) return;
    this.backpressure = isFull;
    if (isFull) this.writer?.ready.reset();
    else this.writer?.ready.resolve();
  }

  /** @returns {Promise<undefined>} */
  close() {
    if (this.isOver) return Promise.reject(wrongState('WritableStream is closed'));
    if (this.isClosing) return Promise.reject(wrongState('WritableStream is already closing'));
    /** @type {PromiseWithResolvers<undefined>} */
    const request = Promise.withResolvers();
    this.#closeRequest = request;
    if (this.state === 'writable') this.writer?.ready.resolve();
    this.#advance();
    return request.promise;
  }

  /**
   * @param {unknown} reason
   * @returns {Promise<undefined>}
   */
  abort(reason) {
    if (this.isOver) return Promise.resolve(undefined);
    void this.signal;
    this.#abortController.abort(reason);
    // A listener of the signal may have done anything.
    if (this.isOver) return Promise.resolve(undefined);
    if (this.#abortRequest !== null) return this.#abortRequest.promise;
    const request = { ...Promise.withResolvers(), reason, callsSink: this.state === 'writable' };
    this.#abortRequest = request;
    this.fail(reason);
    return request.promise;
  }

  /** @param {unknown} error */
  fail(error) {
    if (this.state !== 'writable') return;
    this.state = 'erroring';
    this.error = error;
    this.writer?.ready.reject(error);
    this.writer?.onChange?.();
    this.#advance();
  }

  #advance() {
    while (!this.#isBusy && this.#sink !== null) {
      const sink = this.#sink;
      if (this.state === 'erroring') this.#finishErroring(sink);
      else if (this.#queue.chunks.length > 0) this.#writeNext(sink);
      else if (this.isClosing) {
        this.#isBusy = true;
        const onFailed = (/** @type {unknown} */ error) => this.#onCloseFailed(error);
        upon(attempt(sink.close, sink.owner), () => this.#onClosed(), onFailed);
      } else return;
    }
  }

  /** @param {Sink} sink */
  #writeNext(sink) {
    this.#isBusy = true;
    const result = attempt(sink.write, sink.owner, this.#queue.chunks.peek(), this.#controller);
    // A pipe shows nobody when its writes end, so one that is done need not wait for a promise job.
    if (result === undefined && this.writer?.onChange) this.#dequeue();
    else if (result !== WILL_REPORT) this.endWrite(result);
  }

  /** @param {unknown} result What the sink's `write` has returned. */
  endWrite(result) {
    upon(result, this.onWritten, this.#onWriteFailed);
  }

  #dequeue() {
    this.#isBusy = false;
    this.#queue.shift();
    this.#receipts.shift().resolve();
    this.#updateBackpressure();
  }

  onWritten = () => {
    this.#dequeue();
    this.#advance();
    this.writer?.onChange?.();
  };

  /** @param {unknown} error */
  #onWriteFailed = (error) => {
    this.#receipts.shift().reject(error);
    this.#onSinkFailed(error);
  };

  #onClosed() {
    this.#closeRequest?.resolve();
    this.#abortRequest?.resolve(undefined);
    this.#sink = this.#closeRequest = this.#abortRequest = null;
    this.state = 'closed';
    this.error = undefined;
    this.writer?.closed.resolve();
    this.closed.resolve();
  }

  /** @param {unknown} error */
  #onCloseFailed(error) {
    this.#closeRequest?.reject(error);
    this.#abortRequest?.reject(error);
    this.#closeRequest = this.#abortRequest = null;
    this.#onSinkFailed(error);
  }

  /** @param {unknown} error */
  #onSinkFailed(error) {
    this.#isBusy = false;
    if (this.state === 'writable') this.fail(error);
    else this.#advance();
  }

  /** @param {Sink} sink */
  #finishErroring(sink) {
    const { error } = this;
    const request = this.#abortRequest;
    this.state = 'errored';
    this.#sink = this.#abortRequest = null;
    this.#queue.clear();
    for (const receipt of this.#receipts.takeAll()) receipt.reject(error);

    const announce = () => {
      this.#closeRequest?.reject(error);
      this.#closeRequest = null;
      this.writer?.closed.reject(error);
      this.closed.reject(error);
    };
    if (!request?.callsSink) {
      request?.reject(error);
      return announce();
    }
    /** @type {(settle: (outcome: any) => void, outcome?: unknown) => void} */
    const conclude = (settle, outcome) => {
      settle(outcome);
      announce();
    };
    upon(
      attempt(sink.abort, sink.owner, request.reason),
      () => conclude(request.resolve),
      (failure) => conclude(request.reject, failure),
    );
  }
}

/** The lock on a writable stream. */
export class WriterCore {
  ready = new Milestone();
  closed = new Milestone();
  /** @type {(() => void) | null} Told when a write has ended or the stream starts to fail. */
  onChange = null;

  /** @param {WritableCore} stream */
  constructor(stream) {
    if (stream.writer !== null) throw wrongState('WritableStream is locked');
    stream.writer = this;
    /** @type {WritableCore | null} */
    this.stream = stream;
    const { state, error } = stream;
    if (state === 'erroring' || state === 'errored') this.ready.reject(error);
    else if (state === 'closed' || stream.isClosing || !stream.backpressure) this.ready.resolve();
    if (state === 'errored') this.closed.reject(error);
    else if (state === 'closed') this.closed.resolve();
  }

  release() {
    if (this.stream === null) return;
    /** @type {unknown} */
    let error;
    const makeError = () => {
      error ??= writerReleased();
      return error;
    };
    this.ready.rejectLazily(makeError);
    this.closed.rejectLazily(makeError);
    this.stream.writer = null;
    this.stream = null;
  }
}

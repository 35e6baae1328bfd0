// The state of one stream, behind its Http2Stream.

import * as native from 'native:http2';
import { Buffer } from '../buffer/globals.js';
import { setImmediate } from '../loop/immediates.js';
import { nextTick } from '../loop/ticks.js';
import { CANCEL, INTERNAL_ERROR, NO_ERROR } from './constants.js';
import { streamError } from './errors.js';
import { clientChannels, serverChannels } from './shared.js';

/** @import { SessionCore } from './session_core.js' */
/** @import { Headers } from './fields.js' */
/** @typedef {(error?: Error | null) => void} Callback */

export class StreamCore {
  /** Zero until a request has been submitted. */
  id = 0;
  rstCode = NO_ERROR;
  isClosed = false;
  isAborted = false;
  /** Whether the protocol has forgotten the stream, so that there is nothing left to reset. */
  isGone = false;
  isHead = false;
  endsAfterHeaders = false;
  hasRemoteEnded = false;
  hasLocalEnded = false;
  hasBeenRead = false;
  wantsInput = false;
  /** Received, but not yet given back to the peer's window. */
  uncredited = 0;
  awaitsTrailers = false;
  canSendTrailers = false;
  /** Whether the body comes from a file rather than from `write`. */
  sendsFile = false;
  /** @type {Callback | undefined} */
  onWritten = undefined;
  unwritten = 0;
  /** @type {Headers | undefined} */
  sentHeaders = undefined;
  /** @type {Headers | undefined} */
  sentTrailers = undefined;
  /** @type {Headers[] | undefined} */
  sentInfoHeaders = undefined;
  /** The request, which a pushed stream takes its defaults from. @type {Headers | undefined} */
  requestHeaders = undefined;
  /** The async context of a request, in which its events run. @type {unknown} */
  context = undefined;
  /** @type {import('./idle_watch.js').IdleWatch | undefined} */
  idle = undefined;
  /** What waits for the stream to have an id. @type {(() => void)[] | undefined} */
  #waiting = undefined;

  /**
   * @param {any} stream
   * @param {SessionCore} session
   */
  constructor(stream, session) {
    this.stream = stream;
    this.session = session;
  }

  get connection() {
    return /** @type {native.Connection} */ (this.session.connection);
  }

  get channels() {
    return this.session.isServer ? serverChannels : clientChannels;
  }

  /** @param {number} id */
  open(id) {
    this.id = id;
    this.session.streams.set(id, this);
    const waiting = this.#waiting;
    this.#waiting = undefined;
    if (waiting !== undefined) for (const action of waiting) action();
  }

  /** @param {() => void} action */
  whenOpen(action) {
    if (this.id !== 0) return action();
    this.#waiting ??= [];
    this.#waiting.push(action);
  }

  touch() {
    this.idle?.touch();
    this.session.idle?.touch();
  }

  /** @param {Uint8Array} chunk */
  receive(chunk) {
    this.uncredited += chunk.length;
    if (!this.stream.push(chunk)) this.wantsInput = false;
    else if (this.wantsInput) this.credit();
  }

  receiveEnd() {
    this.hasRemoteEnded = true;
    this.stream.push(null);
    this.stream.read(0);
  }

  /** Lets the peer send as much more as has been read. */
  credit() {
    if (this.uncredited === 0 || this.hasRemoteEnded || this.isGone) return;
    native.consume(this.connection, this.id, this.uncredited);
    this.uncredited = 0;
  }

  /**
   * Queues a chunk. Returns whether the stream has anything to send.
   * @param {string | Uint8Array} chunk
   * @param {string} encoding
   */
  queue(chunk, encoding) {
    const isText = typeof chunk === 'string' && encoding !== 'utf8';
    this.unwritten += chunk.length;
    return native.write(this.connection, this.id, isText ? Buffer.from(chunk, encoding) : chunk);
  }

  /** Calls back for the write that was under way. */
  written() {
    const callback = this.onWritten;
    this.onWritten = undefined;
    this.unwritten = 0;
    callback?.();
  }

  endOutput() {
    if (this.hasLocalEnded || this.sendsFile) return;
    this.hasLocalEnded = true;
    if (!this.isGone) native.end(this.connection, this.id, this.awaitsTrailers);
  }

  /** The protocol has closed the stream. @param {number} code */
  closedByProtocol(code) {
    const { stream } = this;
    this.isGone = true;
    if (!this.isClosed) this.#markClosed(code);
    if (this.rstCode !== NO_ERROR) return void stream.destroy();
    this.written();
    if (!this.hasRemoteEnded) this.receiveEnd();
    // A server's handler need not read a request for it to be over.
    if (this.session.isServer && !this.hasBeenRead && stream.readableFlowing === null)
      stream.resume();
    this.settle();
  }

  /** Destroys a closed stream once all that it received has been read and its writes are over. */
  settle() {
    const { stream } = this;
    if (!this.isGone || stream.destroyed) return;
    const { finished, length } = stream._writableState;
    if ((finished || length > 0) && !stream.readable) stream.destroy();
  }

  /** All that was written has gone out. */
  finished() {
    if (this.isGone) return this.settle();
    if (!this.session.isServer || this.hasRemoteEnded) return;
    // The response is complete, so an upload that nothing reads can stop.
    setImmediate(() => {
      const isUnread = !this.hasBeenRead && this.stream.readableFlowing === null;
      const isAnswered = this.sentHeaders !== undefined && !this.awaitsTrailers && !this.sendsFile;
      if (isUnread && isAnswered) this.close(NO_ERROR);
    });
  }

  /** @param {number} code */
  #markClosed(code) {
    const { stream, channels } = this;
    this.isClosed = true;
    this.rstCode = code;
    this.idle?.stop();
    if (!stream._writableState.ending) {
      this.isAborted = true;
      stream.emit('aborted');
      if (stream.destroyed) stream._writableState.ending = true;
      else stream.end();
    }
    if (channels.close.hasSubscribers) channels.close.publish({ stream });
  }

  /** @param {number} code */
  close(code) {
    if (this.isClosed) return;
    const { stream } = this;
    const { ending, finished } = stream._writableState;
    const sendsTheRest = ending && !finished && code === NO_ERROR;
    // An end that was not asked for must not pass for that of a whole message.
    if (!ending) this.hasLocalEnded = true;
    this.#markClosed(code);
    stream.push(null);
    if (sendsTheRest) stream.once('finish', () => this.#reset());
    else this.whenOpen(() => this.#reset());
  }

  #reset() {
    if (!this.isGone) native.reset(this.connection, this.id, this.rstCode);
  }

  /**
   * @param {any} error What the stream is being destroyed with.
   * @returns {Error | null} What it should report.
   */
  destroy(error) {
    const { session, stream, channels } = this;
    const ownCode = error?.name === 'AbortError' ? CANCEL : INTERNAL_ERROR;
    const code = this.isClosed ? this.rstCode : session.endCode || (error ? ownCode : NO_ERROR);
    if (!this.isClosed) this.#markClosed(code);
    if (this.id !== 0 && !session.isDestroyed) this.#reset();
    this.isGone = true;
    this.#waiting = undefined;
    if (!this.hasRemoteEnded) stream.push(null);
    if (this.onWritten !== undefined) nextTick(() => this.written());
    session.forget(this);

    const outcome = error ?? (code === NO_ERROR || code === CANCEL ? null : streamError(code));
    if (outcome && channels.error.hasSubscribers)
      channels.error.publish({ stream, error: outcome });
    return outcome;
  }
}

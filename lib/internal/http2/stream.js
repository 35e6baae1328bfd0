// What the streams of a client and of a server have in common.

import * as native from 'native:http2';
import { nextTick } from '../loop/ticks.js';
import { Duplex } from '../stream/duplex.js';
import { kCustomInspect } from '../symbols.js';
import { validateFunction, validateUint32 } from '../validators.js';
import { NO_ERROR } from './constants.js';
import { http2Error, protocolError } from './errors.js';
import { copyHeaders, NO_PSEUDO, packFields, sentAsObject } from './fields.js';
import defer * as watching from './idle_watch.js';
import { kCore, warnOnce } from './shared.js';
import { StreamCore } from './stream_core.js';

/** @import { SessionCore } from './session_core.js' */
/** @import { Callback } from './stream_core.js' */

const STREAM_OPTIONS = { allowHalfOpen: true, decodeStrings: false, autoDestroy: false };

/** @this {Http2Stream} */
function onFinish() {
  this[kCore].finished();
}

/** @this {Http2Stream} */
function onEnd() {
  this[kCore].settle();
}

export class Http2Stream extends Duplex {
  /** @type {StreamCore} */
  [kCore];

  /**
   * @param {SessionCore} session
   * @param {{ highWaterMark?: number }} [options]
   */
  constructor(session, options) {
    const highWaterMark = options?.highWaterMark;
    super(highWaterMark === undefined ? STREAM_OPTIONS : { ...STREAM_OPTIONS, highWaterMark });
    this[kCore] = new StreamCore(this, session);
    // Nothing counts as read until someone asks.
    this._readableState.readingMore = true;
    this.on('finish', onFinish).on('end', onEnd);
  }

  get id() {
    return this[kCore].id || undefined;
  }

  get pending() {
    return this[kCore].id === 0;
  }

  get session() {
    return this.destroyed ? undefined : this[kCore].session.session;
  }

  get closed() {
    return this[kCore].isClosed;
  }

  get aborted() {
    return this[kCore].isAborted;
  }

  get rstCode() {
    return this[kCore].rstCode;
  }

  get endAfterHeaders() {
    return this[kCore].endsAfterHeaders;
  }

  get headersSent() {
    return this[kCore].sentHeaders !== undefined;
  }

  get headRequest() {
    return this[kCore].isHead;
  }

  get sentHeaders() {
    return sentAsObject(this[kCore].sentHeaders);
  }

  get sentTrailers() {
    return this[kCore].sentTrailers;
  }

  get sentInfoHeaders() {
    return this[kCore].sentInfoHeaders;
  }

  get bufferSize() {
    return this.writableLength;
  }

  get state() {
    const { id, connection } = this[kCore];
    if (id === 0 || this.destroyed) return {};
    const [state, localClose, remoteClose, localWindowSize] = native.streamState(connection, id);
    return { state, weight: 16, sumDependencyWeight: 0, localClose, remoteClose, localWindowSize };
  }

  /** @type {(msecs: unknown, callback?: unknown) => this} */
  setTimeout(msecs, callback) {
    const core = this[kCore];
    if (this.destroyed) return this;
    core.idle ??= new watching.IdleWatch(this, () =>
      core.unwritten > 0 ? core.session.payloadSent() : 0,
    );
    core.idle.set(msecs, callback);
    return this;
  }

  /** RFC 9113 has given up priorities. */
  priority() {
    const message =
      'http2Stream.priority is longer supported after priority signalling was deprecated in RFC 9113';
    warnOnce(message, 'DeprecationWarning', 'DEP0194');
    if (this.destroyed) throw http2Error('INVALID_STREAM');
  }

  /** @param {unknown} headers */
  sendTrailers(headers) {
    const core = this[kCore];
    if (this.destroyed || core.isClosed) throw http2Error('INVALID_STREAM');
    if (core.sentTrailers !== undefined) throw http2Error('TRAILERS_ALREADY_SENT');
    if (!core.canSendTrailers) throw http2Error('TRAILERS_NOT_READY');
    const trailers = copyHeaders(headers);
    const fields = packFields(trailers, NO_PSEUDO, core.session.isStrict);
    core.sentTrailers = trailers;
    core.awaitsTrailers = false;
    const status = native.sendTrailers(core.connection, core.id, fields);
    if (status < 0) this.destroy(protocolError(status));
    else core.finished();
  }

  /** @type {(code?: unknown, callback?: unknown) => void} */
  close(code = NO_ERROR, callback = undefined) {
    validateUint32(code, 'code');
    if (callback !== undefined) validateFunction(callback, 'callback');
    if (this[kCore].isClosed) return;
    if (callback !== undefined) this.once('close', callback);
    this[kCore].close(code);
  }

  /** @type {(chunk?: unknown, encoding?: unknown, callback?: unknown) => this} */
  end(chunk, encoding, callback) {
    super.end(chunk, encoding, callback);
    // If the last write is under way, its frame can end the stream too.
    const { ending, bufferedRequestCount } = this._writableState;
    if (ending && bufferedRequestCount === 0 && this[kCore].onWritten) this[kCore].endOutput();
    return this;
  }

  _read() {
    const core = this[kCore];
    if (!core.hasBeenRead) this._readableState.readingMore = false;
    core.hasBeenRead = true;
    core.wantsInput = true;
    core.credit();
  }

  /** @type {(chunk: string | Uint8Array, encoding: string, callback: Callback) => void} */
  _write(chunk, encoding, callback) {
    const core = this[kCore];
    if (core.id === 0)
      return core.whenOpen(() =>
        Http2Stream.prototype._write.call(this, chunk, encoding, callback),
      );
    this.#awaitWritten(!core.isGone && core.queue(chunk, encoding), callback);
  }

  /** @type {(writes: { chunk: string | Uint8Array, encoding: string }[], callback: Callback) => void} */
  _writev(writes, callback) {
    const core = this[kCore];
    if (core.id === 0)
      return core.whenOpen(() => Http2Stream.prototype._writev.call(this, writes, callback));
    let isQueued = false;
    if (!core.isGone)
      for (const { chunk, encoding } of writes) isQueued = core.queue(chunk, encoding);
    this.#awaitWritten(isQueued, callback);
  }

  /** @type {(isQueued: boolean, callback: Callback) => void} */
  #awaitWritten(isQueued, callback) {
    const core = this[kCore];
    core.touch();
    if (!isQueued) return nextTick(callback);
    core.onWritten = callback;
    const { ending, bufferedRequestCount } = this._writableState;
    if (ending && bufferedRequestCount === 0) core.endOutput();
  }

  /** @param {Callback} callback */
  _final(callback) {
    const core = this[kCore];
    if (core.id === 0)
      return core.whenOpen(() => Http2Stream.prototype._final.call(this, callback));
    core.endOutput();
    callback();
  }

  /** @type {(error: Error | null, callback: Callback) => void} */
  _destroy(error, callback) {
    callback(this[kCore].destroy(error));
  }

  /** @type {(depth: number, options: object, inspect: Function) => unknown} */
  [kCustomInspect](depth, options, inspect) {
    if (depth < 0) return this;
    const { id = '<pending>', closed, destroyed, state } = this;
    const shown = {
      id,
      closed,
      destroyed,
      state,
      readableState: this._readableState,
      writableState: this._writableState,
    };
    return `Http2Stream ${inspect(shown, { ...options, depth })}`;
  }

  /** @param {Error} error */
  [Symbol.for('nodejs.rejection')](error) {
    this.destroy(error);
  }
}

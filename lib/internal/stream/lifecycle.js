// Construction, failure and destruction, which the two sides of a duplex go through together.

import { AbortError } from '../errors.js';
import { nextTick } from '../loop/ticks.js';
import { combineErrors, multipleCallback } from './errors.js';
import { isClientRequest, isDestroyed, isServerRequest, isSpent, kIsDestroyed } from './status.js';

/** @typedef {(error?: any) => void} Callback */

export class Lifecycle {
  constructed = true;
  destroyed = false;
  closed = false;
  closeEmitted = false;
  errorEmitted = false;
  /** @type {any} */
  errored = null;
  /** @type {Callback | null} A destruction that waits for `_construct`. */
  postponedDestroy = null;

  /** @param {any} options */
  constructor(options) {
    this.emitClose = options?.emitClose !== false;
    this.autoDestroy = options?.autoDestroy !== false;
  }
}

/** @type {(stream: any) => Lifecycle | undefined} */
export const lifecycleOf = (stream) => (stream._writableState ?? stream._readableState)?.life;

/**
 * Calls `stream._construct` on the next tick. Reads, writes and destruction wait for it.
 * @param {any} stream
 * @param {Lifecycle} life
 */
export function construct(stream, life) {
  if (!life.constructed) return;
  life.constructed = false;
  nextTick(runConstruct, stream, life);
}

/** @type {(stream: any, life: Lifecycle) => void} */
function runConstruct(stream, life) {
  let called = false;
  /** @type {Callback} */
  const settle = (error) => {
    if (called) return fail(stream, error ?? multipleCallback());
    called = true;
    life.constructed = true;
    if (life.destroyed) return life.postponedDestroy?.(error);
    if (error) return fail(stream, error, true);
    stream._readableState?.proceed();
    stream._writableState?.proceed();
  };
  try {
    stream._construct((/** @type {unknown} */ error) => nextTick(settle, error));
  } catch (error) {
    nextTick(settle, error);
  }
}

/** @type {(life: Lifecycle, error: any) => void} */
export function recordError(life, error) {
  if (!error) return;
  // Until its stack is formatted, an error keeps the objects of every frame alive.
  void error.stack;
  life.errored ||= error;
}

/**
 * The `destroy` method of every stream.
 * @this {any}
 * @param {any} [error]
 * @param {Callback} [callback]
 */
export function destroy(error, callback) {
  const life = lifecycleOf(this) ?? new Lifecycle(undefined);
  if (life.destroyed) {
    if (typeof callback === 'function') callback();
    return this;
  }
  recordError(life, error);
  life.destroyed = true;
  if (life.constructed) runDestroy(this, life, error, callback);
  else {
    life.postponedDestroy = (later) =>
      runDestroy(this, life, combineErrors(later, error), callback);
  }
  return this;
}

/** @type {(stream: any, life: Lifecycle, reason: any, callback?: Callback) => void} */
function runDestroy(stream, life, reason, callback) {
  let called = false;
  /** @type {Callback} */
  const settle = (error) => {
    if (called) return;
    called = true;
    recordError(life, error);
    life.closed = true;
    if (typeof callback === 'function') callback(error);
    nextTick(announceClose, stream, life, error);
  };
  try {
    stream._destroy(reason || null, settle);
  } catch (error) {
    settle(error);
  }
}

/** @type {(stream: any, life: Lifecycle, error: any) => void} */
function announceClose(stream, life, error) {
  if (error) announceError(stream, life, error);
  life.closeEmitted = true;
  if (life.emitClose) stream.emit('close');
}

/** @type {(stream: any, life: Lifecycle, error: any) => void} */
function announceError(stream, life, error) {
  if (life.errorEmitted) return;
  life.errorEmitted = true;
  stream.emit('error', error);
}

/**
 * Reports an error of the stream, and destroys it unless `autoDestroy` is off.
 * @param {any} stream
 * @param {any} error
 * @param {boolean} [later] Whether 'error' has to wait for the next tick.
 */
export function fail(stream, error, later = false) {
  const life = lifecycleOf(stream) ?? stream._writableState ?? stream._readableState;
  if (life.destroyed) return;
  if (life.autoDestroy) return void stream.destroy(error);
  if (!error) return;
  recordError(life, error);
  if (later) nextTick(announceError, stream, life, error);
  else announceError(stream, life, error);
}

/**
 * Makes a destroyed stream usable again, as a socket that reconnects needs.
 * @this {any}
 */
export function undestroy() {
  const life = /** @type {Lifecycle} */ (lifecycleOf(this));
  Object.assign(life, new Lifecycle(life));
  this._readableState?.reopen();
  this._writableState?.reopen();
}

/**
 * Tears down any kind of stream. One that is cut short without an error gets an AbortError.
 * @param {any} stream
 * @param {any} [error]
 */
export function destroyAny(stream, error) {
  if (!stream || isDestroyed(stream)) return;
  const reason = error || isSpent(stream) ? error : new AbortError();
  if (isServerRequest(stream)) {
    // The connection stays open for the response.
    stream.socket = null;
    stream.destroy(reason);
  } else if (isClientRequest(stream)) stream.abort();
  else if (stream.req && isClientRequest(stream.req)) stream.req.abort();
  else if (typeof stream.destroy === 'function') stream.destroy(reason);
  else if (typeof stream.close === 'function') stream.close();
  else {
    if (reason) nextTick(() => stream.emit('error', reason));
    nextTick(() => stream.emit('close'));
  }
  if (!stream.destroyed) stream[kIsDestroyed] = true;
}

import { invalidArgType } from '../errors.js';
import { nextTick } from '../loop/ticks.js';
import { kCustomPromisify } from '../symbols.js';
import {
  validateAbortSignal,
  validateBoolean,
  validateFunction,
  validateObject,
} from '../validators.js';
import { inCurrentContext } from './callbacks.js';
import { abortedBy, prematureClose } from './errors.js';
import * as status from './status.js';

/** @typedef {(error?: any) => void} Callback */
/** @typedef {{ readable?: boolean, writable?: boolean, error?: boolean, signal?: any }} Options */

/** Calls back once, when a stream is done or has failed. */
class Watch {
  /** @type {any[]} Each emitter, followed by an event and its listener. */
  #listeners = [];
  /** @type {Callback | null} */
  #callback;
  #stream;
  #signal;

  /**
   * @param {any} stream
   * @param {any} signal
   * @param {Callback} callback
   */
  constructor(stream, signal, callback) {
    this.#stream = stream;
    this.#signal = signal;
    this.#callback = callback;
    if (signal?.aborted) nextTick(this.#onAbort);
    else signal?.addEventListener('abort', this.#onAbort);
  }

  #onAbort = () => {
    this.#unlisten();
    this.settle(abortedBy(this.#signal));
  };

  /** @type {(emitter: any, event: string, listener: Function) => void} */
  listen(emitter, event, listener) {
    this.#listeners.push(emitter, event, listener);
    emitter.on(event, listener);
  }

  #unlisten() {
    const listeners = this.#listeners;
    for (let index = 0; index < listeners.length; index += 3) {
      listeners[index].removeListener(listeners[index + 1], listeners[index + 2]);
    }
    listeners.length = 0;
  }

  /** @param {unknown[]} outcome */
  settle = (...outcome) => {
    const callback = this.#callback;
    if (callback === null) return;
    this.#callback = null;
    this.#signal?.removeEventListener('abort', this.#onAbort);
    Reflect.apply(callback, this.#stream, outcome);
  };

  cancel = () => {
    this.#callback = null;
    this.#signal?.removeEventListener('abort', this.#onAbort);
    this.#unlisten();
  };
}

/** @type {(watch: Watch, stream: any, options: Options) => void} */
function watchNodeStream(watch, stream, options) {
  const { _readableState: input, _writableState: output } = stream;
  const canRead = status.hasReadableSide(stream);
  const canWrite = status.hasWritableSide(stream);
  const reads = options.readable ?? canRead;
  const writes = options.writable ?? canWrite;
  const closesItself = status.willEmitClose(stream);
  let awaitsClose = closesItself && reads === canRead && writes === canWrite;
  let ended = status.hasEnded(stream, true);
  let written = status.hasFinished(stream, true);

  /** @type {(otherIsDone: unknown, otherIsUnwatchedButOpen: unknown) => void} */
  const onSideDone = (otherIsDone, otherIsUnwatchedButOpen) => {
    // A stream that something else has destroyed cannot be trusted to emit 'close'.
    if (stream.destroyed) awaitsClose = false;
    if (otherIsDone && (!awaitsClose || otherIsUnwatchedButOpen)) watch.settle();
  };
  const onEnd = () => {
    ended = true;
    onSideDone(!writes || written, !writes && stream.writable);
  };
  const onFinish = () => {
    written = true;
    onSideDone(!reads || ended, !reads && stream.readable);
  };
  const settleWithOwnError = () => {
    const error = status.errorOf(stream);
    if (error && typeof error !== 'boolean') watch.settle(error);
    else watch.settle();
  };
  const onClose = () => {
    const error = status.errorOf(stream);
    if (error && typeof error !== 'boolean') return watch.settle(error);
    const canPause = canRead && typeof stream.pause === 'function';
    const cutRead = reads && !ended && canPause && !status.hasEnded(stream);
    const cutWrite = writes && !written && !status.hasFinished(stream);
    if (cutRead || cutWrite) watch.settle(prematureClose());
    else watch.settle();
  };

  if (status.isClientRequest(stream)) {
    const onRequest = () => watch.listen(stream.req, 'finish', onFinish);
    watch.listen(stream, 'complete', onFinish);
    if (!awaitsClose) watch.listen(stream, 'abort', onClose);
    if (stream.req) onRequest();
    else watch.listen(stream, 'request', onRequest);
  } else if (writes && !output) {
    // A stream without state may never emit 'finish'.
    const onLegacyEnd = () => stream.writable || onFinish();
    watch.listen(stream, 'end', onLegacyEnd);
    watch.listen(stream, 'close', onLegacyEnd);
  }
  if (!awaitsClose && typeof stream.aborted === 'boolean') watch.listen(stream, 'aborted', onClose);
  watch.listen(stream, 'end', onEnd);
  watch.listen(stream, 'finish', onFinish);
  if (options.error !== false) watch.listen(stream, 'error', watch.settle);
  watch.listen(stream, 'close', onClose);

  // The events may all be past.
  const isWriteOver = written || status.isWritable(stream) === false;
  const isReadOver = ended || status.isReadable(stream) === false;
  if (status.isClosed(stream)) nextTick(onClose);
  else if (input?.errorEmitted || output?.errorEmitted) {
    if (!awaitsClose) nextTick(settleWithOwnError);
  } else if (!reads && isWriteOver && !output?.pendingcb) {
    if (!awaitsClose || status.isReadable(stream)) nextTick(settleWithOwnError);
  } else if (!writes && isReadOver && (!awaitsClose || status.isWritable(stream))) {
    nextTick(settleWithOwnError);
  } else if (input && stream.req && stream.aborted) nextTick(settleWithOwnError);
}

/**
 * Calls back when `stream` has ended, finished or failed.
 * @param {any} stream
 * @param {any} options Or the callback.
 * @param {Callback} [callback]
 * @returns {() => void} Removes the listeners, which otherwise stay to absorb late errors.
 */
export function finished(stream, options, callback) {
  if (arguments.length === 2) return finished(stream, undefined, options);
  if (options != null) validateObject(options, 'options');
  validateFunction(callback, 'callback');
  validateAbortSignal(options?.signal, 'options.signal');
  const isNode = status.isNodeStream(stream);
  if (!isNode && !status.isWebReadable(stream) && !status.isWebWritable(stream)) {
    throw invalidArgType('stream', ['ReadableStream', 'WritableStream', 'Stream'], stream);
  }

  const watch = new Watch(stream, options?.signal, inCurrentContext(callback));
  if (isNode) watchNodeStream(watch, stream, options ?? {});
  else {
    stream[status.kClosed].promise.then(
      () => nextTick(watch.settle),
      (/** @type {unknown} */ error) => nextTick(watch.settle, error),
    );
  }
  return watch.cancel;
}

/** @type {(stream: any, options?: Options & { cleanup?: boolean }) => Promise<void>} */
export function finishedPromise(stream, options) {
  if (options?.cleanup) validateBoolean(options.cleanup, 'cleanup');
  return new Promise((resolve, reject) => {
    const cancel = finished(stream, options, (error) => {
      if (options?.cleanup) cancel();
      if (error) reject(error);
      else resolve();
    });
  });
}
Object.defineProperty(finishedPromise, 'name', { value: 'finished' });
Object.defineProperty(finished, kCustomPromisify, { value: finishedPromise, enumerable: true });

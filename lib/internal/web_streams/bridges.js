// `fromWeb` and `toWeb`: each kind of stream dressed as the other.

import { Buffer } from '../buffer/globals.js';
import { AbortError, invalidArgType, invalidArgValue } from '../errors.js';
import { nextTick } from '../loop/ticks.js';
import { Duplex } from '../stream/duplex.js';
import { prematureClose } from '../stream/errors.js';
import { finished } from '../stream/finished.js';
import { destroyAny } from '../stream/lifecycle.js';
import { Readable } from '../stream/readable.js';
import { isDestroyed, isReadable, isWritable } from '../stream/status.js';
import { Writable } from '../stream/writable.js';
import { validateBoolean, validateObject, validateOneOf } from '../validators.js';
import { createByteReadable, createReadable } from './readable.js';
import { readableArgument } from './readers.js';
import { kCore, nothing, toStrategy } from './support.js';
import { createWritable, writableArgument } from './writable.js';

/** @typedef {(error?: any) => void} Callback */

/** @param {any} error */
const asWebError = (error) =>
  error?.code === 'ERR_STREAM_PREMATURE_CLOSE'
    ? new AbortError(undefined, { cause: error })
    : error;

/** @param {any} chunk */
const sizeInBytes = (chunk) => chunk?.byteLength ?? chunk?.length ?? 1;

/** @type {(highWaterMark: number, objectMode: boolean) => import('./support.js').Strategy} */
const strategyLike = (highWaterMark, objectMode) => ({
  highWaterMark,
  size: objectMode ? undefined : sizeInBytes,
});

/**
 * Calls back outside the promise, so that what the callback throws is not swallowed.
 * @type {(promise: Promise<unknown>, callback: Callback) => void}
 */
function settleInto(promise, callback) {
  promise.then(
    () => nextTick(callback),
    (error) => nextTick(callback, error ?? new AbortError()),
  );
}

/** @type {(stream: any, options?: any) => any} */
export function readableToWeb(stream, options = {}) {
  if (typeof stream?._readableState !== 'object') {
    throw invalidArgType('streamReadable', 'stream.Readable', stream);
  }
  validateObject(options, 'options');
  validateOneOf(options.type, 'options.type', ['bytes', undefined]);
  const isBytes = options.type === 'bytes';
  const { readableHighWaterMark: mark, readableObjectMode: objectMode } = stream;
  const source = {
    pull: () => void stream.resume(),
    cancel: (/** @type {unknown} */ reason) => destroyAny(stream, reason),
  };
  const strategy = options.strategy
    ? toStrategy(options.strategy, 1)
    : strategyLike(mark, objectMode);
  const web = isBytes ? createByteReadable(source, mark) : createReadable(source, strategy);
  const feed = /** @type {any} */ (web[kCore].feed);
  if (isDestroyed(stream) || !isReadable(stream)) {
    if (stream.errored) feed.fail(stream.errored);
    else feed.end();
    stream.on('error', nothing);
    return web;
  }

  stream.pause();
  finished(stream, { writable: false }, (error) =>
    error ? feed.fail(asWebError(error)) : feed.end(),
  );
  stream.on('data', (/** @type {any} */ chunk) => {
    // A Buffer may share its memory with others, and the reader may detach what it gets.
    if (chunk instanceof Buffer && !objectMode) feed.enqueue(new Uint8Array(chunk));
    else feed.enqueue(isBytes ? new Uint8Array(Buffer.from(chunk)) : chunk);
    if (!(feed.desiredSize > 0)) stream.pause();
  });
  return web;
}

/** @param {any} stream */
export function writableToWeb(stream) {
  if (typeof stream?.write !== 'function' || typeof stream.on !== 'function') {
    throw invalidArgType('streamWritable', 'stream.Writable', stream);
  }
  if (isDestroyed(stream) || !isWritable(stream)) {
    const closed = createWritable({});
    closed.close();
    return closed;
  }
  /** @type {PromiseWithResolvers<void> | null} A write that waits for 'drain', or the close. */
  let waiting = null;
  let isClosing = false;
  const wait = () => {
    waiting = Promise.withResolvers();
    return waiting.promise;
  };
  const objectMode = Boolean(stream.writableObjectMode);
  const sink = {
    /** @param {any} chunk */
    write(chunk) {
      const isRaw = chunk instanceof ArrayBuffer || chunk instanceof SharedArrayBuffer;
      const hasRoom = stream.write(isRaw && !objectMode ? new Uint8Array(chunk) : chunk);
      return hasRoom ? undefined : wait();
    },
    close() {
      isClosing = true;
      if (!stream.writableEnded) stream.end();
      return wait();
    },
    abort: (/** @type {unknown} */ reason) => destroyAny(stream, reason),
  };
  const web = createWritable(sink, strategyLike(stream.writableHighWaterMark ?? 1, objectMode));
  stream.on('drain', () => isClosing || waiting?.resolve());
  finished(stream, { readable: false }, (error) => {
    if (error) waiting?.reject(asWebError(error));
    else waiting?.resolve();
    if (error || !isClosing) web[kCore].fail(asWebError(error) ?? new AbortError());
  });
  return web;
}

/** @type {(duplex: any, options?: any) => { readable: any, writable: any }} */
export function duplexToWeb(duplex, options = {}) {
  if (typeof duplex?._writableState !== 'object' || typeof duplex._readableState !== 'object') {
    throw invalidArgType('duplex', 'stream.Duplex', duplex);
  }
  validateObject(options, 'options');
  const type = options.readableType ?? options.type;
  return { writable: writableToWeb(duplex), readable: readableToWeb(duplex, { type }) };
}

/**
 * Makes a stream of class `Type` on top of a web readable, a web writable or both.
 * @type {(Type: any, readable: any, writable: any, options: any) => any}
 */
function fromWeb(Type, readable, writable, options) {
  validateObject(options, 'options');
  const { highWaterMark, encoding, signal, allowHalfOpen = false } = options;
  const { objectMode = false, decodeStrings = true } = options;
  validateBoolean(objectMode, 'options.objectMode');
  validateBoolean(decodeStrings, 'options.decodeStrings');
  if (encoding !== undefined && !Buffer.isEncoding(encoding)) {
    throw invalidArgValue('options.encoding', encoding);
  }
  const reader = readable?.getReader();
  const writer = writable?.getWriter();
  /** @param {unknown} error */
  const onError = (error) => void stream.destroy(error ?? new AbortError());
  const request = {
    onChunk: (/** @type {unknown} */ chunk) => nextTick(() => stream.push(chunk)),
    onClose: () => nextTick(() => stream.push(null)),
    onError: nothing,
  };

  const stream = new Type({
    highWaterMark,
    encoding,
    signal,
    allowHalfOpen,
    objectMode,
    decodeStrings,
    read: () => readable[kCore].read(request),
    /** @type {(chunk: any, encoding: string, callback: Callback) => void} */
    write(chunk, _encoding, callback) {
      settleInto(writer.write(chunk), callback);
    },
    /** @param {Callback} callback */
    final(callback) {
      settleInto(writer.close(), callback);
    },
    /** @type {(error: unknown, callback: Callback) => void} */
    destroy(error, callback) {
      const endings = [];
      if (readable?.[kCore].state === 'readable') endings.push(reader.cancel(error));
      if (writable?.[kCore].state === 'writable') {
        endings.push(error == null ? writer.close().catch(nothing) : writer.abort(error));
      }
      settleInto(Promise.all(endings), (failure) => callback(error ?? failure));
    },
  });
  reader?.closed.catch(onError);
  writer?.closed.then(() => stream.writableEnded || stream.destroy(prematureClose()), onError);
  return stream;
}

/** @type {(stream: unknown, options?: object) => any} */
export function readableFromWeb(stream, options = {}) {
  readableArgument(stream, 'readableStream');
  return fromWeb(Readable, stream, undefined, options);
}

/** @type {(stream: unknown, options?: object) => any} */
export function writableFromWeb(stream, options = {}) {
  writableArgument(stream, 'writableStream');
  return fromWeb(Writable, undefined, stream, options);
}

/** @type {(pair: any, options?: object) => any} */
export function duplexFromWeb(pair, options = {}) {
  validateObject(pair, 'pair');
  const { readable, writable } = pair;
  readableArgument(readable, 'pair.readable');
  writableArgument(writable, 'pair.writable');
  return fromWeb(Duplex, readable, writable, options);
}

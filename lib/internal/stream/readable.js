import { AbortError, methodNotImplemented } from '../errors.js';
import { nextTick } from '../loop/ticks.js';
import { validateObject } from '../validators.js';
import defer * as bridges from '../web_streams/bridges.js';
import defer * as composing from './compose.js';
import defer * as ending from './finished.js';
import defer * as iterables from './from_iterable.js';
import { initializeStream } from './initialize.js';
import defer * as iteration from './iterator.js';
import { Stream } from './legacy.js';
import { destroy, destroyAny, fail, undestroy } from './lifecycle.js';
import defer * as operators from './operators.js';
import { pipe, unpipe } from './pipe.js';
import { ANY_SIZE, ReadableState } from './readable_state.js';
import { defineMembers, inherit } from './side_state.js';

/** @type {any} */
export const Readable = /** @this {any} */ function Readable(/** @type {any} */ options) {
  if (!new.target && !(this instanceof Readable)) return new /** @type {any} */ (Readable)(options);
  this._readableState = new ReadableState(options, this);
  if (typeof options?.read === 'function') this._read = options.read;
  initializeStream(this, this._readableState.life, options);
};
inherit(Readable, Stream);

/**
 * Picks the mode after a 'readable' listener was removed.
 * @param {any} stream
 */
function reconsiderMode(stream) {
  /** @type {ReadableState} */
  const state = stream._readableState;
  state.readableListening = stream.listenerCount('readable') > 0;
  if (state.resumeScheduled && !state.paused) state.flowing = true;
  else if (state.dataListening) stream.resume();
  else if (!state.readableListening) state.flowing = null;
}

/** @param {any} stream */
function startReading(stream) {
  stream.read(0);
}

/** @type {(this: any, event: string | symbol, listener: Function) => any} */
function on(event, listener) {
  Stream.prototype.on.call(this, event, listener);
  /** @type {ReadableState} */
  const state = this._readableState;
  if (event === 'data') {
    state.dataListening = true;
    state.readableListening = this.listenerCount('readable') > 0;
    if (state.flowing !== false) this.resume();
  } else if (event === 'readable' && !state.endEmitted && !state.readableListening) {
    state.readableListening = state.needReadable = true;
    state.flowing = state.emittedReadable = false;
    if (state.length > 0) state.scheduleReadable();
    else if (!state.reading) nextTick(startReading, this);
  }
  return this;
}

/** @type {(this: any, event: string | symbol, listener: Function) => any} */
function removeListener(event, listener) {
  Stream.prototype.removeListener.call(this, event, listener);
  if (event === 'data') this._readableState.dataListening = this.listenerCount('data') > 0;
  // It waits a tick so that `once('readable')` can be renewed without the stream starting to flow.
  else if (event === 'readable') nextTick(reconsiderMode, this);
  return this;
}

defineMembers(Readable.prototype, {
  destroy,
  _undestroy: undestroy,
  on,
  addListener: on,
  removeListener,
  off: removeListener,

  /** @param {any[]} args */
  removeAllListeners(...args) {
    Stream.prototype.removeAllListeners.apply(this, args);
    const [event] = args;
    if (event === undefined || event === 'data') this._readableState.dataListening = false;
    if (event === undefined || event === 'readable') nextTick(reconsiderMode, this);
    return this;
  },

  _read() {
    throw methodNotImplemented('_read()');
  },

  /** @type {(error: unknown, callback: (error: unknown) => void) => void} */
  _destroy(error, callback) {
    callback(error);
  },

  /** @type {(chunk: unknown, encoding?: string) => boolean} */
  push(chunk, encoding) {
    return this._readableState.push(chunk, encoding);
  },

  /** @type {(chunk: unknown, encoding?: string) => boolean} */
  unshift(chunk, encoding) {
    return this._readableState.unshift(chunk, encoding);
  },

  /** @param {any} [size] */
  read(size) {
    if (size === undefined) return this._readableState.read(ANY_SIZE);
    const whole = Number.isInteger(size) ? size : Number.parseInt(size, 10);
    return this._readableState.read(Number.isNaN(whole) ? ANY_SIZE : Math.max(0, whole));
  },

  /** @param {string} encoding */
  setEncoding(encoding) {
    this._readableState.setEncoding(encoding);
    return this;
  },

  isPaused() {
    return this._readableState.paused || this._readableState.flowing === false;
  },

  pause() {
    const state = this._readableState;
    if (state.life.destroyed) return this;
    if (state.flowing !== false) {
      state.flowing = false;
      this.emit('pause');
    }
    state.paused = true;
    return this;
  },

  resume() {
    const state = this._readableState;
    if (state.life.destroyed) return this;
    if (!state.flowing) {
      state.flowing = !state.readableListening;
      state.scheduleResume();
    }
    state.paused = false;
    return this;
  },

  /** @type {(destination: any, options?: { end?: boolean }) => any} */
  pipe(destination, options) {
    pipe(this, destination, options);
    return destination;
  },

  /** @param {any} [destination] */
  unpipe(destination) {
    unpipe(this, destination);
    return this;
  },

  /** @param {any} source An emitter of 'data' events. */
  wrap(source) {
    let isHeld = false;
    source.on('data', (/** @type {unknown} */ chunk) => {
      if (this.push(chunk) || !source.pause) return;
      isHeld = true;
      source.pause();
    });
    source.on('end', () => this.push(null));
    source.on('error', (/** @type {unknown} */ error) => fail(this, error));
    source.on('close', () => this.destroy());
    source.on('destroy', () => this.destroy());
    this._read = () => {
      if (!isHeld || !source.resume) return;
      isHeld = false;
      source.resume();
    };
    for (const name of Object.keys(source)) {
      if (this[name] === undefined && typeof source[name] === 'function') {
        this[name] = source[name].bind(source);
      }
    }
    return this;
  },

  /** @param {{ destroyOnReturn?: boolean }} [options] */
  iterator(options) {
    if (options !== undefined) validateObject(options, 'options');
    return iteration.iterate(this, options?.destroyOnReturn !== false);
  },

  [Symbol.asyncIterator]() {
    return iteration.iterate(this, true);
  },

  /** @type {(stream: unknown, options?: any) => any} */
  compose(stream, options) {
    return composing.composeWith(this, stream, options);
  },

  async [Symbol.asyncDispose]() {
    if (!this.destroyed) this.destroy(this.readableEnded ? null : new AbortError());
    await new Promise((resolve) => ending.finished(this, resolve));
  },

  /** @param {unknown} error */
  [Symbol.for('nodejs.rejection')](error) {
    this.destroy(error);
  },

  get readable() {
    const state = this._readableState;
    if (!state || state.readable === false) return false;
    return !state.life.destroyed && !state.life.errorEmitted && !state.endEmitted;
  },
  set readable(value) {
    if (this._readableState) this._readableState.readable = Boolean(value);
  },
  get readableAborted() {
    const { readable, life, endEmitted } = this._readableState;
    return readable !== false && Boolean(life.destroyed || life.errored) && !endEmitted;
  },
  get readableBuffer() {
    return this._readableState?.buffer;
  },
  get readableDidRead() {
    return this._readableState.dataEmitted;
  },
  get readableEncoding() {
    return this._readableState?.encoding ?? null;
  },
  get readableEnded() {
    return this._readableState?.endEmitted ?? false;
  },
  get readableFlowing() {
    return this._readableState.flowing;
  },
  set readableFlowing(value) {
    if (this._readableState) this._readableState.flowing = value;
  },
  get readableHighWaterMark() {
    return this._readableState.highWaterMark;
  },
  get readableLength() {
    return this._readableState.length;
  },
  get readableObjectMode() {
    return this._readableState?.objectMode ?? false;
  },
  get errored() {
    return this._readableState?.life.errored ?? null;
  },
  get closed() {
    return this._readableState?.life.closed ?? false;
  },
  get destroyed() {
    return this._readableState?.life.destroyed ?? false;
  },
  set destroyed(value) {
    if (this._readableState) this._readableState.life.destroyed = value;
  },
});

const OPERATORS = [
  'drop',
  'every',
  'filter',
  'find',
  'flatMap',
  'forEach',
  'map',
  'reduce',
  'some',
  'take',
  'toArray',
];

for (const name of OPERATORS) {
  const { [name]: value } = {
    /** @type {(first: unknown, ...rest: unknown[]) => unknown} */
    [name](first, ...rest) {
      return operators.byName[name](this, first, ...rest);
    },
  };
  Object.defineProperty(Readable.prototype, name, { value, writable: true, configurable: true });
}

defineMembers(Readable, {
  ReadableState,

  /** @type {(iterable: unknown, options?: object) => any} */
  from: (iterable, options) => iterables.fromIterable(Readable, iterable, options),

  /** @type {(stream: unknown, options?: object) => any} */
  fromWeb: (stream, options) => bridges.readableFromWeb(stream, options),

  /** @type {(stream: unknown, options?: object) => any} */
  toWeb: (stream, options) => bridges.readableToWeb(stream, options),

  /** @type {(source: any, options?: object) => any} */
  wrap(source, options) {
    return new Readable({
      objectMode: source.readableObjectMode ?? source.objectMode ?? true,
      ...options,
      /** @type {(error: unknown, callback: (error: unknown) => void) => void} */
      destroy(error, callback) {
        destroyAny(source, error);
        callback(error);
      },
    }).wrap(source);
  },
});

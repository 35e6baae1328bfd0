// The stream classes. They are functions, because packages inherit with `Parent.call(this)`.

import stream from '../../stream.js';
import { Buffer } from '../buffer/globals.js';
import { invalidState } from '../errors.js';
import { nextTick } from '../loop/ticks.js';
import { process } from '../process/object.js';
import { constants } from './constants.js';
import { Engine } from './engine.js';
import { MODES } from './modes.js';
import { levelOption, numberOption, settingsFor, strategyOption } from './settings.js';

/** @import { Mode, Options } from './settings.js' */
/** @typedef {(error?: unknown) => void} Callback */

const { Transform, finished } = /** @type {any} */ (stream);

const kSettings = Symbol('settings');
const kOutBuffer = Symbol('outBuffer');

/** The callback of the write that the engine is working on. */
const kWriteCallback = Symbol('writeCallback');

/** A flush waits its turn among the writes, as one of these empty chunks. The index is its kind. */
const FLUSH_MARKERS = Array.from({ length: constants.Z_BLOCK + 1 }, () => Buffer.alloc(0));

const NO_BYTES = Buffer.alloc(0);

/** @type {(this: any, mode: Mode, options?: Options) => void} */
function ZlibBase(mode, options) {
  const settings = settingsFor(mode, options);
  const engine = new Engine(settings);
  Transform.call(this, {
    autoDestroy: true,
    ...options,
    encoding: null,
    objectMode: false,
    writableObjectMode: false,
  });
  this[kSettings] = settings;
  this[kWriteCallback] = null;
  this.bytesWritten = 0;

  // Packages such as minizlib and pngjs reach for these.
  this._handle = engine;
  this._writeState = engine.writeState;
  this._chunkSize = settings.chunkSize;
  this._finishFlushFlag = settings.finishFlush;
  this._level = settings.level;
  this._strategy = settings.strategy;
}
Object.setPrototypeOf(ZlibBase, Transform);

/** @type {(self: { _handle: Engine | null }) => Engine} */
function openEngine({ _handle }) {
  if (_handle) return _handle;
  throw invalidState('The stream is closed');
}

/** @type {(self: any, chunk: Uint8Array, flush: number, callback: Callback) => void} */
function feed(self, chunk, flush, callback) {
  if (!self._handle) return nextTick(callback);
  self[kWriteCallback] = callback;
  self._handle.feed(chunk, flush, {
    push: (/** @type {Uint8Array} */ output) => self.push(output),
    done(/** @type {unknown} */ error, /** @type {number} */ consumed) {
      self[kWriteCallback] = null;
      self.bytesWritten += consumed;
      // Input that is left over comes after the end of the compressed stream.
      if (!error && consumed < chunk.length) self.push(null);
      callback(error);
    },
  });
}

/** @type {ThisType<any> & Record<string, unknown>} */
const members = {
  /** @type {(chunk: any, encoding: string, callback: Callback) => void} */
  _transform(chunk, _encoding, callback) {
    const marked = chunk.length === 0 ? FLUSH_MARKERS.indexOf(chunk) : -1;
    const isLast = this.writableEnded && this.writableLength === chunk.length;
    const flush = marked < 0 ? this[kSettings].flush : marked;
    feed(this, chunk, isLast ? this._finishFlushFlag : flush, callback);
  },

  /** @param {Callback} callback */
  _flush(callback) {
    feed(this, NO_BYTES, this._finishFlushFlag, callback);
  },

  /**
   * The writable side finishes without waiting for the last output to be read.
   * @param {Callback} callback
   */
  _final(callback) {
    callback();
  },

  /** @param {number} size */
  _read(size) {
    if (!this._handle?.resume()) Transform.prototype._read.call(this, size);
  },

  /** @type {(error: unknown, callback: Callback) => void} */
  _destroy(error, callback) {
    this._handle?.close();
    this._handle = null;
    if (this[kWriteCallback]) nextTick(this[kWriteCallback], error);
    this[kWriteCallback] = null;
    callback(error);
  },

  /** @type {(chunk: Uint8Array, flush: number, callback?: Callback) => Uint8Array | void} */
  _processChunk(chunk, flush, callback) {
    if (typeof callback === 'function') return feed(this, chunk, flush, callback);
    /** @type {Uint8Array[]} */
    const outputs = [];
    this.bytesWritten = openEngine(this).feedSync(chunk, flush, (output) => outputs.push(output));
    return outputs.length === 1 ? outputs[0] : Buffer.concat(outputs);
  },

  /** For a subclass that drives the handle itself, as pngjs's does. */
  _outOffset: 0,

  get _outBuffer() {
    this[kOutBuffer] ??= Buffer.allocUnsafe(this._chunkSize ?? 0);
    return this[kOutBuffer];
  },

  set _outBuffer(buffer) {
    this[kOutBuffer] = buffer;
  },

  get _closed() {
    return !this._handle;
  },

  /** @type {(kind?: number | Callback, callback?: Callback) => void} */
  flush(kind, callback) {
    if (typeof kind === 'function') [kind, callback] = [undefined, kind];
    const { full, last } = this[kSettings].flushes;
    const marker = FLUSH_MARKERS[numberOption(kind, 'kind', 0, last, full)];
    if (!this.writableEnded) this.write(marker, callback);
    else if (callback && this.writableFinished) nextTick(callback);
    else if (callback) this.once('end', callback);
  },

  /** @type {(level: number, strategy: number, callback?: Callback) => void} */
  params(level, strategy, callback) {
    const newLevel = levelOption(level, 'level', this._level);
    const newStrategy = strategyOption(strategy, 'strategy', this._strategy);
    if (newLevel === this._level && newStrategy === this._strategy)
      return callback && nextTick(callback);
    this.flush(constants.Z_SYNC_FLUSH, () => {
      this._handle?.tune(newLevel, newStrategy);
      this._level = newLevel;
      this._strategy = newStrategy;
      callback?.();
    });
  },

  reset() {
    openEngine(this).reset();
  },

  /** @param {Callback} [callback] */
  close(callback) {
    if (callback) finished(this, callback);
    this.destroy();
  },
};
Object.setPrototypeOf(ZlibBase.prototype, Transform.prototype);
Object.defineProperties(ZlibBase.prototype, Object.getOwnPropertyDescriptors(members));

let hasWarned = false;

/** @param {string} name */
function warnOfCallWithoutNew(name) {
  if (hasWarned) return;
  hasWarned = true;
  const message = `Instantiating ${name} without the 'new' keyword has been deprecated.`;
  process.emitWarning(message, 'DeprecationWarning', 'DEP0184');
}

/** @type {(name: string, mode: Mode) => new (options?: Options) => any} */
function defineClass(name, mode) {
  /** @type {any} */
  const Class = /** @this {unknown} */ function (/** @type {Options} */ options) {
    if (this instanceof Class) return ZlibBase.call(this, mode, options);
    warnOfCallWithoutNew(name);
    return new Class(options);
  };
  Object.defineProperty(Class, 'name', { value: name });
  Object.setPrototypeOf(Class.prototype, ZlibBase.prototype);
  return Object.setPrototypeOf(Class, ZlibBase);
}

export const classes = Object.fromEntries(
  Object.entries(MODES).map(([name, mode]) => [name, defineClass(name, mode)]),
);

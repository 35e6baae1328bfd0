import { AbortError, methodNotImplemented } from '../errors.js';
import { nextTick } from '../loop/ticks.js';
import defer * as bridges from '../web_streams/bridges.js';
import { cannotPipe } from './errors.js';
import defer * as ending from './finished.js';
import { initializeStream } from './initialize.js';
import { Stream } from './legacy.js';
import { destroy, fail, undestroy } from './lifecycle.js';
import { checkedEncoding, defineMembers, inherit } from './side_state.js';
import { ignore, WritableState } from './writable_state.js';

/** @typedef {(error?: any) => void} Callback */

/** @type {any} */
export const Writable = /** @this {any} */ function Writable(/** @type {any} */ options) {
  if (!new.target && !(this instanceof Writable)) return new /** @type {any} */ (Writable)(options);
  addWritableSide(this, options, false);
  initializeStream(this, /** @type {any} */ (this)._writableState.life, options);
};
inherit(Writable, Stream);

/** @type {(stream: any, options: any, isDuplex: boolean) => void} */
export function addWritableSide(stream, options, isDuplex) {
  stream._writableState = new WritableState(options, stream, isDuplex);
  if (!options) return;
  if (typeof options.write === 'function') stream._write = options.write;
  if (typeof options.writev === 'function') stream._writev = options.writev;
  if (typeof options.final === 'function') stream._final = options.final;
}

/** @param {WritableState} state */
const abandonWrites = (state) => state.abandon();

/**
 * What a duplex takes from Writable.
 * @type {Record<PropertyKey, any> & ThisType<any>}
 */
export const writableMembers = {
  _writev: null,

  /** @type {(chunk: unknown, encoding: string, callback: Callback) => void} */
  _write(chunk, encoding, callback) {
    if (!this._writev) throw methodNotImplemented('_write()');
    this._writev([{ chunk, encoding }], callback);
  },

  /** @type {(chunk: unknown, encoding?: any, callback?: any) => boolean} */
  write(chunk, encoding, callback) {
    const state = this._writableState;
    if (typeof encoding === 'function') return state.write(chunk, undefined, encoding) === true;
    return (
      state.write(chunk, encoding, typeof callback === 'function' ? callback : ignore) === true
    );
  },

  /** @type {(chunk?: any, encoding?: any, callback?: any) => any} */
  end(chunk, encoding, callback) {
    const state = this._writableState;
    if (typeof chunk === 'function') state.end(null, undefined, chunk);
    else if (typeof encoding === 'function') state.end(chunk, undefined, encoding);
    else state.end(chunk, encoding, typeof callback === 'function' ? callback : undefined);
    return this;
  },

  cork() {
    this._writableState.corked++;
  },

  uncork() {
    const state = this._writableState;
    if (state.corked > 0 && --state.corked === 0) state.flush();
  },

  /** @param {unknown} encoding */
  setDefaultEncoding(encoding) {
    const name = typeof encoding === 'string' ? encoding.toLowerCase() : encoding;
    this._writableState.defaultEncoding = checkedEncoding(name);
    return this;
  },

  /** @type {(error?: unknown, callback?: Callback) => any} */
  destroy(error, callback) {
    const state = this._writableState;
    if (state && !state.life.destroyed && (state.queue.length > 0 || state.endCallbacks !== null)) {
      nextTick(abandonWrites, state);
    }
    return destroy.call(this, error, callback);
  },

  get writable() {
    const state = this._writableState;
    if (!state || state.writable === false) return false;
    return !state.life.destroyed && !state.life.errored && !state.ending && !state.ended;
  },
  set writable(value) {
    if (this._writableState) this._writableState.writable = Boolean(value);
  },
  get writableAborted() {
    const { writable, life, finished } = this._writableState;
    return writable !== false && Boolean(life.destroyed || life.errored) && !finished;
  },
  get writableBuffer() {
    return this._writableState?.getBuffer();
  },
  get writableCorked() {
    return this._writableState?.corked ?? 0;
  },
  get writableEnded() {
    return this._writableState?.ending ?? false;
  },
  get writableFinished() {
    return this._writableState?.finished ?? false;
  },
  get writableHighWaterMark() {
    return this._writableState?.highWaterMark;
  },
  get writableLength() {
    return this._writableState?.length;
  },
  get writableNeedDrain() {
    const state = this._writableState;
    return state ? state.needDrain && !state.life.destroyed && !state.ending : false;
  },
  get writableObjectMode() {
    return this._writableState?.objectMode ?? false;
  },
};

defineMembers(Writable.prototype, writableMembers);
defineMembers(Writable.prototype, {
  _undestroy: undestroy,

  /** @type {(error: unknown, callback: Callback) => void} */
  _destroy(error, callback) {
    callback(error);
  },

  pipe() {
    fail(this, cannotPipe());
  },

  async [Symbol.asyncDispose]() {
    if (!this.destroyed) this.destroy(this.writableFinished ? null : new AbortError());
    await new Promise((resolve) => ending.finished(this, resolve));
  },

  /** @param {unknown} error */
  [Symbol.for('nodejs.rejection')](error) {
    this.destroy(error);
  },

  get errored() {
    return this._writableState?.life.errored ?? null;
  },
  get closed() {
    return this._writableState?.life.closed ?? false;
  },
  get destroyed() {
    return this._writableState?.life.destroyed ?? false;
  },
  set destroyed(value) {
    if (this._writableState) this._writableState.life.destroyed = value;
  },
});

defineMembers(Writable, {
  WritableState,

  /** @type {(stream: unknown, options?: object) => any} */
  fromWeb: (stream, options) => bridges.writableFromWeb(stream, options),

  /** @param {unknown} stream */
  toWeb: (stream) => bridges.writableToWeb(stream),
});

// A duplex inherits from Readable, and is a Writable all the same.
Object.defineProperty(Writable, Symbol.hasInstance, {
  /** @param {any} object */
  value(object) {
    if (Function.prototype[Symbol.hasInstance].call(this, object)) return true;
    return this === Writable && object?._writableState instanceof WritableState;
  },
});

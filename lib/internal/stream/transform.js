import { methodNotImplemented } from '../errors.js';
import { nextTick } from '../loop/ticks.js';
import { Duplex } from './duplex.js';
import { defineMembers, inherit } from './side_state.js';

/** @typedef {(error?: any, output?: unknown) => void} Callback */

/** The callback of a write that is done, held back until its output is read. */
const kHeldCallback = Symbol('heldCallback');
const kStep = Symbol('step');

/** The way from `_transform` back to a write. Writes share their callback, and so share this. */
class Step {
  lengthBefore = 0;

  /**
   * @param {any} stream
   * @param {Callback} callback
   */
  constructor(stream, callback) {
    this.callback = callback;
    /** @type {Callback} */
    this.settle = (error, result) => {
      if (error) return callback(error);
      if (result != null) stream.push(result);
      const output = stream._readableState;
      const hasRoom = output.length === this.lengthBefore || output.length < output.highWaterMark;
      // The end that the transform has just pushed gets to the reader before the next write.
      if (output.ended) nextTick(callback);
      else if (hasRoom || stream._writableState.ended) callback();
      else stream[kHeldCallback] = callback;
    };
  }
}

/** @type {any} */
export const Transform = /** @this {any} */ function Transform(/** @type {any} */ options) {
  if (!new.target && !(this instanceof Transform))
    return new /** @type {any} */ (Transform)(options);
  Duplex.call(this, options);
  this[kHeldCallback] = null;
  this[kStep] = null;
  this._readableState.sync = false;
  // A reader that wants nothing buffered does not want it buffered on the other side either.
  if (this._readableState.highWaterMark === 0 && options?.writableHighWaterMark == null) {
    this._writableState.highWaterMark = 0;
  }
  if (typeof options?.transform === 'function') this._transform = options.transform;
  if (typeof options?.flush === 'function') this._flush = options.flush;
  this.on('prefinish', flushAfterOwnFinal);
};
inherit(Transform, Duplex);

/** @type {(this: any, callback?: Callback) => void} */
function flushAndEnd(callback) {
  /** @type {Callback} */
  const settle = (error, output) => {
    if (error) return callback ? callback(error) : this.destroy(error);
    if (output != null) this.push(output);
    this.push(null);
    callback?.();
  };
  if (typeof this._flush === 'function' && !this.destroyed) this._flush(settle);
  else settle();
}

/** @this {any} */
function flushAfterOwnFinal() {
  if (this._final !== flushAndEnd) flushAndEnd.call(this);
}

defineMembers(Transform.prototype, {
  _final: flushAndEnd,

  _transform() {
    throw methodNotImplemented('_transform()');
  },

  /** @type {(chunk: unknown, encoding: string, callback: Callback) => void} */
  _write(chunk, encoding, callback) {
    let step = this[kStep];
    if (step?.callback !== callback) step = this[kStep] = new Step(this, callback);
    step.lengthBefore = this._readableState.length;
    this._transform(chunk, encoding, step.settle);
  },

  _read() {
    const callback = this[kHeldCallback];
    if (!callback) return;
    this[kHeldCallback] = null;
    callback();
  },
});

/** @type {any} */
export const PassThrough = /** @this {any} */ function PassThrough(/** @type {any} */ options) {
  if (!new.target && !(this instanceof PassThrough))
    return new /** @type {any} */ (PassThrough)(options);
  Transform.call(this, options);
};
inherit(PassThrough, Transform);

/** @type {(chunk: unknown, encoding: string, callback: Callback) => void} */
PassThrough.prototype._transform = (chunk, _encoding, callback) => callback(null, chunk);

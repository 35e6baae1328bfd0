import { defineLazyProperty } from './internal/lazy_property.js';
import { addAbortSignal } from './internal/stream/abort_signal.js';
import defer * as composing from './internal/stream/compose.js';
import { Duplex } from './internal/stream/duplex.js';
import defer * as pairs from './internal/stream/duplex_pair.js';
import { finished } from './internal/stream/finished.js';
import { Stream } from './internal/stream/legacy.js';
import { destroyAny } from './internal/stream/lifecycle.js';
import { pipeline } from './internal/stream/pipeline.js';
import { Readable } from './internal/stream/readable.js';
import {
  asBuffer,
  getDefaultHighWaterMark,
  setDefaultHighWaterMark,
} from './internal/stream/side_state.js';
import * as status from './internal/stream/status.js';
import { PassThrough, Transform } from './internal/stream/transform.js';
import { Writable } from './internal/stream/writable.js';
import defer * as promises from './stream/promises.js';

Object.assign(Stream, {
  Stream,
  Readable,
  Writable,
  Duplex,
  Transform,
  PassThrough,
  addAbortSignal,
  destroy: destroyAny,
  finished,
  pipeline,
  getDefaultHighWaterMark,
  setDefaultHighWaterMark,
  isDestroyed: status.isDestroyed,
  isDisturbed: status.isDisturbed,
  isErrored: status.isErrored,
  isReadable: status.isReadable,
  isWritable: status.isWritable,
  _isArrayBufferView: ArrayBuffer.isView,
  _isUint8Array: (/** @type {unknown} */ value) => value instanceof Uint8Array,
  _uint8ArrayToBuffer: asBuffer,
});
defineLazyProperty(Stream, 'compose', () => composing.compose);
defineLazyProperty(Stream, 'duplexPair', () => pairs.duplexPair);
defineLazyProperty(Stream, 'promises', () => promises.default);

export default Stream;

// Questions about any stream: one of ours, a package's own copy of the classes, an HTTP message or
// a web stream. An answer is null where the stream does not tell.

// Packages such as readable-stream know these symbols by their registered names.
export const kIsDestroyed = Symbol.for('nodejs.stream.destroyed');
export const kIsErrored = Symbol.for('nodejs.stream.errored');
export const kIsReadable = Symbol.for('nodejs.stream.readable');
export const kIsWritable = Symbol.for('nodejs.stream.writable');
export const kIsDisturbed = Symbol.for('nodejs.stream.disturbed');
/** On a web stream: `{ promise }`, which settles when the stream closes or fails. */
export const kClosed = Symbol.for('nodejs.webstream.isClosedPromise');
/** On a web stream: a method that makes it fail. */
export const kFail = Symbol.for('nodejs.webstream.controllerErrorFunction');

/** @typedef {(stream: any) => boolean} Test */
/** @typedef {(stream: any) => boolean | null} Question */

/** @type {(object: any, method: string | symbol) => boolean} */
const can = (object, method) => typeof object?.[method] === 'function';

/** @type {Test} */
export const isNodeStream = (value) =>
  Boolean(value?._readableState || value?._writableState) ||
  (can(value, 'on') && (can(value, 'write') || can(value, 'pipe')));

/** @type {Test} */
export const hasReadableSide = (value) =>
  can(value, 'pipe') &&
  can(value, 'on') &&
  (!value._writableState || (!!value._readableState && value._readableState.readable !== false));

/** @type {Test} */
export const hasWritableSide = (value) =>
  can(value, 'write') &&
  can(value, 'on') &&
  (!value._readableState || value._writableState?.writable !== false);

/** @type {Test} */
export const isWebReadable = (value) =>
  can(value, 'getReader') && can(value, 'pipeThrough') && !isNodeStream(value);

/** @type {Test} */
export const isWebWritable = (value) =>
  can(value, 'getWriter') && can(value, 'abort') && !isNodeStream(value);

/** @type {Test} */
export const isWebTransform = (value) =>
  typeof value?.readable === 'object' && typeof value.writable === 'object' && !isNodeStream(value);

/** @type {Test} */
export const isWebStream = (value) =>
  isWebReadable(value) || isWebWritable(value) || isWebTransform(value);

/** @type {Test} */
export const isAsyncIterable = (value) => can(value, Symbol.asyncIterator);

/** @type {Test} */
export const isIterable = (value) => isAsyncIterable(value) || can(value, Symbol.iterator);

/** @type {Test} */
export const isClientRequest = (value) => can(value, 'setHeader') && can(value, 'abort');

/** @type {Test} */
const isOutgoingMessage = (value) =>
  can(value, 'setHeader') && can(value, 'addTrailers') && !value._writableState;

/** @type {Test} */
export const isServerRequest = (value) =>
  typeof value.httpVersion === 'string' &&
  typeof value.method === 'string' &&
  value.req === undefined &&
  value.stream === undefined;

/** @type {Question} */
export function isDestroyed(stream) {
  if (!isNodeStream(stream)) return null;
  const state = stream._writableState ?? stream._readableState;
  return Boolean(stream.destroyed || stream[kIsDestroyed] || state?.destroyed);
}

/** @type {Question} Whether the stream has closed, or is about to say so. */
export function isClosed(stream) {
  if (typeof stream.closed === 'boolean') return stream.closed;
  const closed = stream._writableState?.closed || stream._readableState?.closed;
  if (typeof closed === 'boolean') return closed;
  return typeof stream._closed === 'boolean' ? stream._closed : null;
}

/**
 * Whether 'end' was emitted.
 * @param {any} stream
 * @param {boolean} [orDue] Also true if nothing is left to read.
 */
export function hasEnded(stream, orDue = false) {
  const state = stream._readableState;
  if (!hasReadableSide(stream)) return null;
  if (state?.errored) return false;
  if (typeof state?.endEmitted !== 'boolean') return null;
  return state.endEmitted || (orDue && state.ended && state.length === 0);
}

/**
 * Whether 'finish' was emitted.
 * @param {any} stream
 * @param {boolean} [orDue] Also true if nothing is left to write.
 */
export function hasFinished(stream, orDue = false) {
  const state = stream._writableState;
  if (!hasWritableSide(stream)) return null;
  if (stream.writableFinished === true) return true;
  if (state?.errored) return false;
  if (typeof state?.finished !== 'boolean') return null;
  return state.finished || (orDue && state.ended && state.length === 0);
}

/** @type {Question} */
export function isReadable(stream) {
  if (stream?.[kIsReadable] != null) return stream[kIsReadable];
  if (typeof stream?.readable !== 'boolean') return null;
  return !isDestroyed(stream) && hasReadableSide(stream) && stream.readable && !hasEnded(stream);
}

/** @type {Question} */
export function isWritable(stream) {
  if (stream?.[kIsWritable] != null) return stream[kIsWritable];
  if (typeof stream?.writable !== 'boolean') return null;
  if (isDestroyed(stream) || !hasWritableSide(stream)) return false;
  return stream.writable && stream.writableEnded !== true && !stream._writableState?.ended;
}

/** @type {Test} Whether nothing more can be read or written. */
export const isSpent = (stream) =>
  isNodeStream(stream) && (isDestroyed(stream) || !(isReadable(stream) || isWritable(stream)));

/** @type {Test} */
export const isDisturbed = (stream) =>
  Boolean(stream?.[kIsDisturbed] ?? (stream?.readableDidRead || stream?.readableAborted));

/** @type {(stream: any) => unknown} */
export const errorOf = (stream) =>
  stream.writableErrored ||
  stream._writableState?.errored ||
  stream.readableErrored ||
  stream._readableState?.errored;

/** @type {Test} */
export function isErrored(stream) {
  if (!stream) return false;
  const state = stream._readableState ?? stream._writableState;
  return Boolean(stream[kIsErrored] ?? (errorOf(stream) || state?.errorEmitted));
}

/** @type {Test} Whether a 'close' event is sure to follow the end of the stream. */
export function willEmitClose(stream) {
  const state = stream._writableState ?? stream._readableState;
  if (!state) return can(stream, 'writeHead') && isOutgoingMessage(stream);
  return Boolean(state.autoDestroy && state.emitClose && state.closed === false);
}

import { AbortError, codedError } from '../errors.js';

export const prematureClose = () =>
  codedError(Error, 'ERR_STREAM_PREMATURE_CLOSE', 'Premature close');

export const multipleCallback = () =>
  codedError(Error, 'ERR_MULTIPLE_CALLBACK', 'Callback called multiple times');

export const nullValues = () =>
  codedError(TypeError, 'ERR_STREAM_NULL_VALUES', 'May not write null values to stream');

export const writeAfterEnd = () =>
  codedError(Error, 'ERR_STREAM_WRITE_AFTER_END', 'write after end');

export const pushAfterEnd = () =>
  codedError(Error, 'ERR_STREAM_PUSH_AFTER_EOF', 'stream.push() after EOF');

export const cannotPipe = () =>
  codedError(Error, 'ERR_STREAM_CANNOT_PIPE', 'Cannot pipe, not readable');

/** @param {string} method */
export const streamDestroyed = (method) =>
  codedError(Error, 'ERR_STREAM_DESTROYED', `Cannot call ${method} after a stream was destroyed`);

/** @param {string} method */
export const alreadyFinished = (method) =>
  codedError(
    Error,
    'ERR_STREAM_ALREADY_FINISHED',
    `Cannot call ${method} after a stream was finished`,
  );

/** @param {{ reason?: unknown }} signal */
export const abortedBy = (signal) => new AbortError(undefined, { cause: signal.reason });

/**
 * One error for a failure that came while another was being handled. Either may be absent.
 * @param {any} later
 * @param {any} earlier
 */
export function combineErrors(later, earlier) {
  if (!later || !earlier || later === earlier) return later || earlier;
  if (Array.isArray(earlier.errors)) {
    earlier.errors.push(later);
    return earlier;
  }
  const both = new AggregateError([earlier, later], earlier.message);
  return Object.assign(both, { code: earlier.code });
}

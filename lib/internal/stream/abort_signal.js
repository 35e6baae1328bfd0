import { invalidArgType } from '../errors.js';
import { abortedBy } from './errors.js';
import { finished } from './finished.js';
import { isNodeStream, isWebStream, kFail } from './status.js';

/**
 * Makes `stream` fail when `signal` is aborted.
 * @type {(signal: any, stream: any) => any}
 */
export function addAbortSignal(signal, stream) {
  if (typeof signal !== 'object' || signal === null || !('aborted' in signal)) {
    throw invalidArgType('signal', 'AbortSignal', signal);
  }
  if (!isNodeStream(stream) && !isWebStream(stream)) {
    throw invalidArgType('stream', ['ReadableStream', 'WritableStream', 'Stream'], stream);
  }
  const onAbort = () => stream[isNodeStream(stream) ? 'destroy' : kFail](abortedBy(signal));
  if (signal.aborted) onAbort();
  else {
    signal.addEventListener('abort', onAbort, { once: true });
    finished(stream, () => signal.removeEventListener('abort', onAbort));
  }
  return stream;
}

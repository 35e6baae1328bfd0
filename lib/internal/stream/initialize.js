import defer * as aborting from './abort_signal.js';
import { Stream } from './legacy.js';
import { construct } from './lifecycle.js';

/**
 * The last step in the constructor of every kind of stream.
 * @param {any} stream
 * @param {import('./lifecycle.js').Lifecycle} life
 * @param {any} options
 */
export function initializeStream(stream, life, options) {
  Stream.call(stream, options);
  if (options) {
    if (typeof options.destroy === 'function') stream._destroy = options.destroy;
    if (typeof options.construct === 'function') stream._construct = options.construct;
    if (options.signal) aborting.addAbortSignal(options.signal, stream);
  }
  if (typeof stream._construct === 'function') construct(stream, life);
}

// `readable.pipe()` and `unpipe()`.

import { nextTick } from '../loop/ticks.js';
import { listenFirst } from './legacy.js';
import { fail } from './lifecycle.js';

/** @import { ReadableState } from './readable_state.js' */

/**
 * @param {any} source
 * @param {any} destination
 * @param {{ end?: boolean }} [options]
 */
export function pipe(source, destination, options) {
  /** @type {ReadableState} */
  const state = source._readableState;
  let isConnected = true;
  let awaitsDrain = false;
  state.pipes.push(destination);
  if (state.pipes.length > 1) state.awaitDrainWriters ??= new Set();

  const disconnect = () => source.unpipe(destination);
  const endsDestination = options?.end !== false && !destination._isStdio;
  const onEnd = endsDestination ? () => destination.end() : disconnect;

  /** @param {unknown} chunk */
  function onData(chunk) {
    try {
      if (destination.write(chunk) === false) holdBack();
    } catch (error) {
      if (typeof destination.destroy !== 'function') throw error;
      destination.destroy(error);
    }
  }

  function holdBack() {
    // The write itself may have undone the pipe.
    if (!isConnected) return;
    state.awaitDrainWriters ??= new Set();
    state.awaitDrainWriters.add(destination);
    source.pause();
    if (!awaitsDrain) destination.on('drain', onDrain);
    awaitsDrain = true;
  }

  function onDrain() {
    state.awaitDrainWriters?.delete(destination);
    if (!state.awaitDrainWriters?.size && state.dataListening) source.resume();
  }

  /** @param {unknown} error */
  function onError(error) {
    disconnect();
    destination.removeListener('error', onError);
    if (destination.listenerCount?.('error') !== 0) return;
    const other = destination._writableState ?? destination._readableState;
    if (other && !other.errorEmitted) fail(destination, error);
    else destination.emit('error', error);
  }

  /** @type {(from: unknown, notice?: { hasUnpiped: boolean }) => void} */
  function onUnpipe(from, notice) {
    // A destination that is piped to twice loses one pipe for each notice.
    if (from !== source || notice?.hasUnpiped !== false) return;
    notice.hasUnpiped = true;
    isConnected = false;
    destination.removeListener('close', disconnect);
    destination.removeListener('finish', disconnect);
    destination.removeListener('error', onError);
    destination.removeListener('unpipe', onUnpipe);
    source.removeListener('end', onEnd);
    source.removeListener('data', onData);
    if (!awaitsDrain) return;
    destination.removeListener('drain', onDrain);
    if (state.awaitDrainWriters?.has(destination)) onDrain();
  }

  if (state.endEmitted) nextTick(onEnd);
  else source.once('end', onEnd);
  destination.on('unpipe', onUnpipe);
  source.on('data', onData);
  listenFirst(destination, 'error', onError);
  destination.on('close', disconnect);
  destination.on('finish', disconnect);
  destination.emit('pipe', source);

  if (destination.writableNeedDrain === true) holdBack();
  else if (!state.flowing) source.resume();
}

/**
 * @param {any} source
 * @param {any} [destination] All of them if absent.
 */
export function unpipe(source, destination) {
  /** @type {ReadableState} */
  const { pipes } = source._readableState;
  const index = destination ? pipes.indexOf(destination) : 0;
  if (index === -1 || pipes.length === 0) return;
  const removed = pipes.splice(index, destination ? 1 : pipes.length);
  if (pipes.length === 0) source.pause();
  for (const each of removed) each.emit('unpipe', source, { hasUnpiped: false });
}

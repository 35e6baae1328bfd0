export const kIsConsole = Symbol('isConsole');

function ignore() {}

/** @type {WeakMap<object, (error: unknown) => void>} */
const silencers = new WeakMap();

/** @param {any} stream Writes to it that share a callback also share a tick. */
function silencerFor(stream) {
  return silencers.getOrInsertComputed(stream, () => (error) => {
    const isAboutToEmit = error && !stream._writableState?.errorEmitted;
    if (isAboutToEmit && stream.listenerCount('error') === 0) stream.once('error', ignore);
  });
}

/**
 * @param {any} stream
 * @param {string} text
 * @param {boolean} ignoreErrors Whether a failed write, now or later, passes in silence.
 */
export function writeTo(stream, text, ignoreErrors) {
  if (!ignoreErrors) {
    stream.write(text);
    return;
  }
  stream.once?.('error', ignore);
  try {
    stream.write(text, silencerFor(stream));
  } catch (error) {
    // Running out of stack is the program's failure, and not the stream's.
    if (error instanceof RangeError && error.message.includes('call stack')) throw error;
  } finally {
    stream.removeListener?.('error', ignore);
  }
}

export const kIsConsole = Symbol('isConsole');

function ignore() {}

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
    stream.write(text, (/** @type {unknown} */ error) => {
      const isAboutToEmit = error && !stream._writableState?.errorEmitted;
      if (isAboutToEmit && stream.listenerCount('error') === 0) stream.once('error', ignore);
    });
  } catch (error) {
    // Running out of stack is the program's failure, and not the stream's.
    if (error instanceof RangeError && error.message.includes('call stack')) throw error;
  } finally {
    stream.removeListener?.('error', ignore);
  }
}

// The error of an asynchronous call is made on the loop, where the stack is empty. These functions
// give it the frames of the code that made the call.

/** @type {WeakSet<object>} */
const withoutFrames = new WeakSet();

/**
 * @param {Error} error
 * @param {Error} [origin] An empty error that was made during the call.
 */
export function withOrigin(error, origin) {
  if (origin === undefined) {
    withoutFrames.add(error);
    return error;
  }
  // A stack is formatted when it is first read, so it will start with this name and message.
  Object.setPrototypeOf(origin, Object.getPrototypeOf(error));
  origin.message = error.message;
  return Object.assign(origin, error);
}

/**
 * For the `catch` of an async function, where V8 knows the functions that await it.
 * @param {any} error
 */
export function withAwaitingFrames(error) {
  if (withoutFrames.delete(error)) Error.captureStackTrace(error, withAwaitingFrames);
  return error;
}

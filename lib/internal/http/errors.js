import { codedError } from '../errors.js';

/** @param {string} message */
export function connectionReset(message) {
  return Object.assign(new Error(message), { code: 'ECONNRESET' });
}

/** @param {string} action */
export function headersSent(action) {
  const message = `Cannot ${action} headers after they are sent to the client`;
  return codedError(Error, 'ERR_HTTP_HEADERS_SENT', message);
}

/** @type {(what: string, token: unknown) => Error} */
export function invalidToken(what, token) {
  const message = `${what} must be a valid HTTP token ["${String(token)}"]`;
  return codedError(TypeError, 'ERR_INVALID_HTTP_TOKEN', message);
}

/** @type {(where: string, field?: string) => Error} */
export function invalidCharacter(where, field) {
  const suffix = field === undefined ? '' : ` ["${field}"]`;
  return codedError(TypeError, 'ERR_INVALID_CHAR', `Invalid character in ${where}${suffix}`);
}

/** @type {(actual: number, expected: number) => Error} */
export function lengthMismatch(actual, expected) {
  const message =
    `Response body's content-length of ${actual} byte(s) does not match ` +
    `the content-length of ${expected} byte(s) set in header`;
  return codedError(Error, 'ERR_HTTP_CONTENT_LENGTH_MISMATCH', message);
}

import defer * as exceptions from '../events/dom_exception.js';

/** @type {(name: string) => (message: string, cause?: unknown) => Error} */
const named = (name) => (message, cause) =>
  new exceptions.DOMException(message, cause === undefined ? name : { name, cause });

export const dataError = named('DataError');
export const invalidAccess = named('InvalidAccessError');
export const notSupported = named('NotSupportedError');
export const operationError = named('OperationError');
export const syntaxError = named('SyntaxError');
export const typeMismatch = named('TypeMismatchError');

/**
 * Gives the failure of a native operation the form that Web Crypto has for it.
 * @template T
 * @param {Promise<T>} operation
 * @returns {Promise<T>}
 */
export function guarded(operation) {
  return operation.catch(failOperation);
}

/** @type {(cause: unknown) => never} */
function failOperation(cause) {
  throw operationError('The operation failed for an operation-specific reason', cause);
}

import { codedError } from '../errors.js';
import { process } from '../process/object.js';

/** @param {string} operation */
export function invalidCryptoState(operation) {
  return codedError(Error, 'ERR_CRYPTO_INVALID_STATE', `Invalid state for operation ${operation}`);
}

/**
 * @param {string} actual
 * @param {string} expected
 */
export function wrongKeyType(actual, expected) {
  const message = `Invalid key object type ${actual}, expected ${expected}.`;
  return codedError(TypeError, 'ERR_CRYPTO_INVALID_KEY_OBJECT_TYPE', message);
}

/**
 * @param {string} encoding
 * @param {string} problem
 */
export function incompatibleKeyOptions(encoding, problem) {
  const message = `The selected key encoding ${encoding} ${problem}.`;
  return codedError(Error, 'ERR_CRYPTO_INCOMPATIBLE_KEY_OPTIONS', message);
}

/** @type {Set<string>} */
const warned = new Set();

/**
 * @param {string} code
 * @param {string} message
 */
export function warnOfDeprecation(code, message) {
  if (warned.has(code)) return;
  warned.add(code);
  process.emitWarning(message, 'DeprecationWarning', code);
}

/** @param {string} message */
export function operationFailed(message) {
  return Object.assign(new Error(message), { code: 'ERR_CRYPTO_OPERATION_FAILED' });
}

/** @type {(first: string, second: string) => Error} */
export function incompatibleOptions(first, second) {
  const message = `Option "${first}" cannot be used in combination with option "${second}"`;
  return codedError(TypeError, 'ERR_INCOMPATIBLE_OPTION_PAIR', message);
}

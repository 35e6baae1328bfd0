import { codedError } from '../errors.js';
import { constants } from './constants.js';

export function trailingGarbage() {
  const message = 'Trailing junk found after the end of the compressed stream';
  return codedError(TypeError, 'ERR_TRAILING_JUNK_AFTER_STREAM_END', message);
}

/**
 * Gives an error of zstd the name of its number, which the library does not tell.
 * @param {any} error
 */
export function withExactCode(error) {
  if (error?.code !== 'ZSTD_error_GENERIC') return error;
  const named = Object.entries(constants).filter(([name]) => name.startsWith('ZSTD_error_'));
  error.code = named.find(([, number]) => number === error.errno)?.[0] ?? error.code;
  return error;
}

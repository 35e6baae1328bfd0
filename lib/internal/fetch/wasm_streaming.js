// WebAssembly's functions that take a Response.

import { codedError, invalidArgType } from '../errors.js';
import { Response, responseStateOf } from './response.js';

/** @import { ResponseState } from './response.js' */

/** @param {string} problem */
const unusable = (problem) =>
  codedError(TypeError, 'ERR_WEBASSEMBLY_RESPONSE', `WebAssembly response ${problem}`);

/** @param {unknown} source */
export async function bytesOfResponse(source) {
  const response = await source;
  if (!(response instanceof Response)) {
    throw invalidArgType('source', ['Response', 'Promise resolving to Response'], response);
  }
  const type = response.headers.get('Content-Type');
  if (type !== 'application/wasm') throw unusable(`has unsupported MIME type '${type}'`);
  if (!response.ok) throw unusable(`has status code ${response.status}`);
  const state = /** @type {ResponseState} */ (responseStateOf(response));
  if (state.isUsed) throw unusable('body has already been used');
  return state.readBytes();
}

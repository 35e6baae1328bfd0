import defer * as client from './fetch.js';

export { FormData } from './form_data.js';
export { Headers } from './headers.js';
export { Request } from './request.js';
export { Response } from './response.js';

/**
 * @param {unknown} input
 * @param {unknown} [init]
 */
export function fetch(input, init = undefined) {
  return client.startFetch(input, init);
}

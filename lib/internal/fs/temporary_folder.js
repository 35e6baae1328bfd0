// `mkdtempDisposable`: a temporary folder that `using` removes.

import paths from '../../path.js';
import { toPathText } from './arguments.js';
import { blocking, pooled } from './forms.js';
import { pathOperations } from './operations.js';

const EVERYTHING = { recursive: true, force: true };

/**
 * @param {import('./forms.js').Io} io
 * @param {string} folder The working directory in which `path` was made.
 * @param {unknown} path
 */
function remove(io, folder, path) {
  return pathOperations.rm(io, undefined, paths.resolve(folder, toPathText(path)), EVERYTHING);
}

/** @type {(prefix: unknown, options: unknown) => object} */
export function makeSync(prefix, options) {
  const folder = paths.resolve();
  const path = pathOperations.mkdtemp(blocking, undefined, prefix, options);
  const dispose = () => remove(blocking, folder, path);
  return { path, remove: dispose, [Symbol.dispose]: dispose };
}

/** @type {(prefix: unknown, options: unknown) => Promise<object>} */
export async function make(prefix, options) {
  const folder = paths.resolve();
  const path = await pathOperations.mkdtemp(pooled, undefined, prefix, options);
  const dispose = () => remove(pooled, folder, path);
  return { __proto__: null, path, remove: dispose, [Symbol.asyncDispose]: dispose };
}

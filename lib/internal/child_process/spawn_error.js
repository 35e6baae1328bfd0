import { errnoError } from '../system_errors.js';

/**
 * Such as "spawn ls ENOENT".
 * @type {(status: number, call: string, file: string, args: string[]) => Error}
 */
export function spawnError(status, call, file, args) {
  return Object.assign(errnoError(status, `${call} ${file}`), {
    path: file,
    spawnargs: args.slice(1),
  });
}

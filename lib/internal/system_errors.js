// Errors for libuv's status codes, which are negative.

import * as native from 'native:system_errors';

/** @type {ReadonlyMap<number, [name: string, message: string]>} */
export const systemErrors = new Map(
  native.listErrors().map(([errno, name, message]) => [errno, [name, message]]),
);

/** @param {number} errno */
export function errorName(errno) {
  return systemErrors.get(errno)?.[0] ?? `Unknown system error ${errno}`;
}

/** @param {number} errno */
export function errorMessage(errno) {
  return systemErrors.get(errno)?.[1] ?? `Unknown system error ${errno}`;
}

/** The status for each name: `statuses.ENOENT` is -2. */
export const statuses = Object.fromEntries(
  [...systemErrors].map(([errno, [name]]) => [name, errno]),
);

/**
 * An error such as "connect ECONNREFUSED 127.0.0.1:80".
 * @param {number} errno
 * @param {string} syscall
 * @param {string} [detail]
 * @returns {import('./errors.js').CodedError}
 */
export function errnoError(errno, syscall, detail) {
  const code = errorName(errno);
  const error = new Error(detail ? `${syscall} ${code} ${detail}` : `${syscall} ${code}`);
  return Object.assign(error, { errno, code, syscall });
}

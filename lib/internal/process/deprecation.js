// Decides whether a deprecation is worth a warning.

import { isFlagOn } from '../flags.js';
import { process } from './object.js';

export function isPendingDeprecationOn() {
  return isFlagOn('--pending-deprecation', process.env.NODE_PENDING_DEPRECATION === '1');
}

/**
 * Whether the code that has called `callee` is an installed package, which its user cannot fix.
 * @param {Function} callee
 */
export function isUsedByPackage(callee) {
  const { prepareStackTrace, stackTraceLimit } = Error;
  const holder = { stack: '' };
  try {
    Error.stackTraceLimit = 10;
    Error.prepareStackTrace = (_error, sites) =>
      sites.map((site) => site.getFileName()).find((file) => file && !/^(node|devir):/.test(file));
    Error.captureStackTrace(holder, callee);
    return /[/\\]node_modules[/\\]/.test(holder.stack);
  } finally {
    Object.assign(Error, { prepareStackTrace, stackTraceLimit });
  }
}

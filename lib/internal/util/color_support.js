import defer * as tty from '../../tty.js';
import { process } from '../process/object.js';

/**
 * Whether what is written to `stream` should have colours.
 * @param {any} stream
 * @returns {boolean}
 */
export function shouldColor(stream) {
  if (process.env.FORCE_COLOR !== undefined)
    return tty.default.WriteStream.prototype.getColorDepth() > 2;
  if (!stream?.isTTY) return false;
  return typeof stream.getColorDepth !== 'function' || stream.getColorDepth() > 2;
}

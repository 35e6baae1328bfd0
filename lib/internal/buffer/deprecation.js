import { isPendingDeprecationOn, isUsedByPackage } from '../process/deprecation.js';
import { process } from '../process/object.js';

const MESSAGE =
  'Buffer() is deprecated due to security and usability issues. Please use the Buffer.alloc(), ' +
  'Buffer.allocUnsafe(), or Buffer.from() methods instead.';

/** Looking at the stack is slow, so an old package that calls in a loop is soon left in peace. */
let checksLeft = 100;

/** @param {Function} callee */
export function warnOfConstructor(callee) {
  if (checksLeft === 0) return;
  checksLeft--;
  if (!isPendingDeprecationOn() && isUsedByPackage(callee)) return;
  checksLeft = 0;
  process.emitWarning(MESSAGE, 'DeprecationWarning', 'DEP0005');
}

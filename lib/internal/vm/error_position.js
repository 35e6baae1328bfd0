import { excerpt, rememberPosition } from '../process/error_report.js';

/** @type {WeakSet<object>} */
const shown = new WeakSet();

/**
 * Puts the line that an error came from above its stack, once.
 * @param {any} error
 * @param {import('native:runtime').SourcePosition | undefined} position
 */
export function showPosition(error, position) {
  if (position === undefined || Object(error) !== error || shown.has(error)) return;
  const { stack } = error;
  if (typeof stack !== 'string') return;
  shown.add(error);
  rememberPosition(error, position);
  error.stack = `${excerpt(position)}\n${stack}`;
}

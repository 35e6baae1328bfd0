import { excerpt, rememberPosition } from '../process/error_report.js';

/**
 * Called for an error in compiling or linking. Its stack holds only the loader's frames, so the
 * place in the source goes above them.
 * @param {any} error
 * @param {import('native:runtime').SourcePosition | undefined} position
 */
export function onSourceError(error, position) {
  if (position === undefined || error?.name !== 'SyntaxError') return;
  rememberPosition(error, position);
  error.stack = `${excerpt(position)}\n${error.name}: ${error.message}`;
}

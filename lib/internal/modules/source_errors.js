import { excerpt, rememberPosition } from '../process/error_report.js';

/**
 * Called for an error in compiling or linking. Its stack holds only the loader's frames, so the
 * place in the source replaces them.
 * @param {any} error
 * @param {import('native:runtime').SourcePosition | undefined} position
 */
export function onSourceError(error, position) {
  if (position === undefined || error?.name !== 'SyntaxError') return;
  rememberPosition(error, position);
  const frame = `    at ${position.file}:${position.line}:${position.startColumn + 1}`;
  error.stack = `${excerpt(position)}\n${error.name}: ${error.message}\n${frame}`;
}

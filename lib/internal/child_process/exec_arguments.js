// The optional arguments of `exec` and `execFile`, in both forms.

import { validateFunction, validateObject } from '../validators.js';
import { isGiven, validateText } from './options.js';

/** @typedef {import('./options.js').Options} Options */

export const USUAL_MAX_BUFFER = 1024 * 1024;

/** @type {(command: string, options: any, callback?: any) => [Options, any]} */
export function readExecArguments(command, options, callback) {
  validateText(command, 'command');
  if (typeof options === 'function') [options, callback] = [undefined, options];
  const shell = typeof options?.shell === 'string' ? options.shell : true;
  return [{ __proto__: null, ...options, shell }, callback];
}

/** @type {(args: any, options: any, callback?: any) => [any[], Options, Function | undefined]} */
export function readExecFileArguments(args, options, callback) {
  if (typeof args === 'function') [args, options, callback] = [[], undefined, args];
  else if (isGiven(args) && typeof args === 'object' && !Array.isArray(args)) {
    [args, options, callback] = [[], args, options];
  }
  if (typeof options === 'function') [options, callback] = [undefined, options];
  if (isGiven(options)) validateObject(options, 'options');
  if (isGiven(callback)) validateFunction(callback, 'callback');
  return [args ?? [], { __proto__: null, ...options }, callback ?? undefined];
}

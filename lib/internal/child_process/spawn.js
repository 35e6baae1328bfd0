// `spawn` and `fork`.

import { AbortError, codedError, invalidArgType } from '../errors.js';
import defer * as aborting from '../events/abort_listener.js';
import { nextTick } from '../loop/ticks.js';
import { clearTimeout, setTimeout } from '../loop/timers.js';
import { process } from '../process/object.js';
import { validateAbortSignal, validateObject } from '../validators.js';
import { ChildProcess } from './child.js';
import { isGiven, normalizeSpawn, readLimits, refuseNul, toPathText } from './options.js';
import { expandStdio } from './stdio.js';

/** @typedef {import('./child.js').Child} Child */

const EVAL_FLAGS = ['-e', '--eval', '-p', '--print', '-pe'];

/** @type {(child: Child, signal: any, killSignal: number) => void} */
function killOnAbort(child, signal, killSignal) {
  const abort = () => {
    if (!child.kill(killSignal)) return;
    child.emit('error', new AbortError(undefined, { cause: signal.reason }));
  };
  if (signal.aborted) return nextTick(abort);
  const listener = aborting.addAbortListener(signal, abort);
  child.once('exit', () => listener[Symbol.dispose]());
}

/** @type {(file: string, args?: any, options?: any) => Child} */
export function spawn(file, args, options) {
  options = normalizeSpawn(file, args, options);
  const { timeout, killSignal } = readLimits({ ...options, maxBuffer: undefined });
  validateAbortSignal(options.signal, 'options.signal');
  const child = new /** @type {any} */ (ChildProcess)();
  if (child.spawn(options) < 0) return child;
  if (timeout > 0) {
    const timer = setTimeout(() => child.kill(killSignal), timeout);
    child.once('exit', () => clearTimeout(timer));
  }
  if (options.signal) killOnAbort(child, options.signal, killSignal);
  return child;
}

/**
 * The flags without the code that this process was given to run, which would fork again.
 * @param {string[]} flags
 */
function withoutCode(flags) {
  return flags.filter((flag, index) => {
    const isCode = EVAL_FLAGS.includes(flag) || /^--(eval|print)=/.test(flag);
    return !isCode && !EVAL_FLAGS.includes(flags[index - 1]);
  });
}

/** @type {(modulePath: any, args?: any, options?: any) => Child} */
export function fork(modulePath, args, options) {
  const path = toPathText(modulePath, 'modulePath');
  if (isGiven(args) && !Array.isArray(args)) {
    if (typeof args !== 'object') throw invalidArgType('args', 'Array', args);
    [args, options] = [[], args];
  }
  if (isGiven(options)) validateObject(options, 'options');
  options = { __proto__: null, ...options, shell: false };
  const execPath = options.execPath || process.execPath;
  refuseNul(execPath, 'options.execPath');
  const { execArgv } = options;
  const flags =
    !execArgv || execArgv === process.execArgv ? withoutCode(process.execArgv) : execArgv;

  if (!Array.isArray(options.stdio)) {
    const usual = options.silent ? 'pipe' : 'inherit';
    options.stdio = [
      ...expandStdio(typeof options.stdio === 'string' ? options.stdio : usual),
      'ipc',
    ];
  } else if (!options.stdio.includes('ipc')) {
    const message =
      "Forked processes must have an IPC channel, missing value 'ipc' in options.stdio";
    throw codedError(Error, 'ERR_CHILD_PROCESS_IPC_REQUIRED', message);
  }
  return spawn(execPath, [...flags, path, ...(args ?? [])], options);
}

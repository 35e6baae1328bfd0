// The forms that wait for the program to end.

import * as native from 'native:child_process';
import { Buffer } from '../buffer/globals.js';
import { codedError, invalidArgType } from '../errors.js';
import { signalName } from '../os/constants.js';
import { getStderr } from '../process/stdio.js';
import { readExecArguments, readExecFileArguments, USUAL_MAX_BUFFER } from './exec_arguments.js';
import { normalizeSpawn, readLimits, toCommand } from './options.js';
import { spawnError } from './spawn_error.js';
import { expandStdio, toSources } from './stdio.js';

/** @typedef {import('./options.js').Options} Options */

/** @type {(input: any, encoding: any) => ArrayBufferView} */
function toInput(input, encoding) {
  if (ArrayBuffer.isView(input)) return input;
  if (typeof input === 'string')
    return Buffer.from(input, encoding === 'buffer' ? 'utf8' : encoding);
  throw invalidArgType('options.stdio[0]', ['Buffer', 'TypedArray', 'DataView', 'string'], input);
}

/** Every synchronous child is started through this, so that tools can step in. */
export const launcher = { spawn: runToEnd };

/** @type {(file: string, args?: any, options?: any) => Record<string, any>} */
export function spawnSync(file, args, options) {
  return launcher.spawn(normalizeSpawn(file, args, options));
}

/** @param {Options} options */
function runToEnd(options) {
  const limits = readLimits({ maxBuffer: USUAL_MAX_BUFFER, ...options });
  const { encoding } = options;
  const sources = toSources(expandStdio(options.stdio || 'pipe'));
  if (sources.includes(native.CHANNEL)) {
    throw codedError(Error, 'ERR_IPC_SYNC_FORK', 'IPC cannot be used with synchronous forks');
  }
  const input = options.input ? toInput(options.input, encoding) : undefined;
  if (input) sources[0] = native.PIPE;

  const run = native.spawnSync(options.file, toCommand(options, sources), limits, input);
  const isText = encoding && encoding !== 'buffer';
  const output = run.output.map((bytes) => {
    if (bytes === undefined) return null;
    return isText ? Buffer.from(bytes).toString(encoding) : Buffer.from(bytes);
  });
  const hasRun = run.pid !== 0;
  return {
    ...(run.status !== 0 && {
      error: spawnError(run.status, 'spawnSync', options.file, options.args),
    }),
    status: hasRun && run.signal === 0 ? run.code : null,
    signal: run.signal === 0 ? null : (signalName(run.signal) ?? `SIG${run.signal}`),
    output: hasRun ? output : null,
    pid: run.pid,
    stdout: output[1],
    stderr: output[2],
  };
}

/** @type {(file: string, args: any[], options: Options) => string | Uint8Array} */
function outputOf(file, args, options) {
  const result = spawnSync(file, args, options);
  if (!options.stdio && result.stderr?.length > 0) getStderr().write(result.stderr);
  if (!result.error && result.status === 0) return result.stdout;
  const details = result.stderr?.length > 0 ? `\n${result.stderr}` : '';
  const command = [options.argv0 || file, ...args].join(' ');
  throw Object.assign(result.error ?? new Error(`Command failed: ${command}${details}`), result);
}

/** @type {(file: string, args?: any, options?: any) => string | Uint8Array} */
export function execFileSync(file, args, options) {
  [args, options] = readExecFileArguments(args, options);
  return outputOf(file, args, options);
}

/** @type {(command: string, options?: any) => string | Uint8Array} */
export function execSync(command, options) {
  return outputOf(command, [], readExecArguments(command, options)[0]);
}

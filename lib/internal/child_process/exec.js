// `exec` and `execFile`: run a program and collect its output.

import { Buffer } from '../buffer/globals.js';
import { codedError } from '../errors.js';
import { clearTimeout, setTimeout } from '../loop/timers.js';
import { kCustomPromisify } from '../symbols.js';
import { errorName } from '../system_errors.js';
import { readExecArguments, readExecFileArguments, USUAL_MAX_BUFFER } from './exec_arguments.js';
import { readLimits } from './options.js';
import { spawn } from './spawn.js';

/** @typedef {import('./child.js').Child} Child */

/**
 * Gathers up to `limit` bytes of a stream, and returns the function that joins them.
 * @param {any} stream
 * @param {string | undefined} encoding
 * @param {number} limit
 * @param {() => void} onOverflow
 * @returns {() => string | Uint8Array}
 */
function collect(stream, encoding, limit, onOverflow) {
  /** @type {any[]} */
  const chunks = [];
  let total = 0;
  if (encoding) stream?.setEncoding(encoding);
  stream?.on('data', (/** @type {any} */ chunk) => {
    const room = limit - total;
    total += Buffer.byteLength(chunk, stream.readableEncoding ?? undefined);
    if (total <= limit) return void chunks.push(chunk);
    if (room > 0) chunks.push(chunk.slice(0, room));
    onOverflow();
  });
  return () => (encoding || stream?.readableEncoding ? chunks.join('') : Buffer.concat(chunks));
}

/** @type {(file: string, args?: any, options?: any, callback?: any) => Child} */
export function execFile(file, args, options, callback) {
  [args, options, callback] = readExecFileArguments(args, options, callback);
  const {
    timeout,
    killSignal,
    maxBuffer = Number.POSITIVE_INFINITY,
  } = readLimits({
    maxBuffer: USUAL_MAX_BUFFER,
    ...options,
  });
  const { cwd, env, gid, uid, shell, signal, argv0 } = options;
  const child = spawn(file, args, { cwd, env, gid, uid, shell, signal, argv0, killSignal });
  const asked = 'encoding' in options ? options.encoding : 'utf8';
  const encoding = Buffer.isEncoding(asked) ? asked : undefined;

  /** @type {any} */
  let failure = null;
  let isDone = false;
  let wasKilled = false;
  const closeOutput = () => {
    child.stdout?.destroy();
    child.stderr?.destroy();
  };
  const kill = () => {
    closeOutput();
    wasKilled = true;
    child.kill(killSignal);
  };
  const timer = timeout > 0 ? setTimeout(kill, timeout) : undefined;
  const outputs = ['stdout', 'stderr'].map((name) =>
    collect(child[name], encoding, maxBuffer, () => {
      const message = `${name} maxBuffer length exceeded`;
      failure ??= codedError(RangeError, 'ERR_CHILD_PROCESS_STDIO_MAXBUFFER', message);
      kill();
    }),
  );

  /** @type {(code?: number | null, signal?: string | null) => void} */
  const finish = (code, signalName) => {
    if (isDone) return;
    isDone = true;
    clearTimeout(timer);
    if (!callback) return;
    const [stdout, stderr] = outputs.map((join) => join());
    if (!failure && code === 0) return callback(null, stdout, stderr);
    const cmd = [file, ...args].join(' ');
    failure ??= Object.assign(new Error(`Command failed: ${cmd}\n${stderr}`), {
      code: code && code < 0 ? errorName(code) : code,
      killed: child.killed || wasKilled,
      signal: signalName,
    });
    callback(Object.assign(failure, { cmd }), stdout, stderr);
  };
  child.on('close', finish);
  child.on('error', (/** @type {Error} */ error) => {
    failure = error;
    closeOutput();
    finish();
  });
  return child;
}

/** @type {(command: string, options?: any, callback?: any) => Child} */
export function exec(command, options, callback) {
  return execFile(command, ...readExecArguments(command, options, callback));
}

for (const run of [exec, execFile]) {
  /** @param {any[]} args */
  const promised = (...args) => {
    const { promise, resolve, reject } = Promise.withResolvers();
    /** @type {(error: Error | null, stdout: unknown, stderr: unknown) => void} */
    const settle = (error, stdout, stderr) => {
      if (error) reject(Object.assign(error, { stdout, stderr }));
      else resolve({ stdout, stderr });
    };
    return Object.assign(promise, { child: Reflect.apply(run, undefined, [...args, settle]) });
  };
  Object.defineProperty(promised, 'name', { value: run.name });
  Object.defineProperty(run, kCustomPromisify, { value: promised });
}

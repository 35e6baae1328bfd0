// Checks the arguments of `spawn` and its relatives, and fills in their defaults.

import { Buffer } from '../buffer/globals.js';
import { codedError, invalidArgType, invalidArgValue } from '../errors.js';
import { signalName, signals } from '../os/constants.js';
import defer * as permission from '../process/permission.js';
import { process } from '../process/object.js';
import defer * as urls from '../url/file.js';
import {
  validateBoolean,
  validateInt32,
  validateInteger,
  validateNumber,
  validateObject,
  validateString,
} from '../validators.js';

/** @typedef {Record<string, any>} Options */

let hasWarnedOfShellArguments = false;

/** @param {unknown} value */
export const isGiven = (value) => value !== undefined && value !== null;

/** @type {(value: unknown, name: string) => void} */
export function refuseNul(value, name) {
  if (typeof value === 'string' && value.includes('\0')) {
    throw invalidArgValue(name, value, 'must be a string without null bytes');
  }
}

/** @type {(value: unknown, name: string) => void} */
export function validateText(value, name) {
  validateString(value, name);
  refuseNul(value, name);
}

/** @type {(value: any, name: string) => string} */
export function toPathText(value, name) {
  if (value instanceof Uint8Array) value = Buffer.from(value).toString();
  else if (value?.href && value.protocol) value = urls.fileURLToPath(value);
  if (typeof value !== 'string') throw invalidArgType(name, ['string', 'Buffer', 'URL'], value);
  refuseNul(value, name);
  return value;
}

/**
 * @param {unknown} signal A name or a number.
 * @returns {number}
 */
export function toSignalNumber(signal) {
  if (typeof signal === 'number' && signalName(signal) !== undefined) return signal;
  const number = typeof signal === 'string' ? signals[signal.toUpperCase()] : undefined;
  if (number !== undefined) return number;
  throw codedError(TypeError, 'ERR_UNKNOWN_SIGNAL', `Unknown signal: ${String(signal)}`);
}

/**
 * Checks `timeout`, `maxBuffer` and `killSignal`.
 * @param {Options} options
 */
export function readLimits({ timeout, maxBuffer, killSignal }) {
  if (isGiven(timeout)) validateInteger(timeout, 'timeout', 0);
  if (isGiven(maxBuffer)) validateNumber(maxBuffer, 'options.maxBuffer', 0);
  if (isGiven(killSignal) && typeof killSignal !== 'string' && typeof killSignal !== 'number') {
    throw invalidArgType('options.killSignal', ['string', 'number'], killSignal);
  }
  return {
    timeout: timeout ?? 0,
    maxBuffer: maxBuffer ?? undefined,
    killSignal: toSignalNumber(killSignal ?? 'SIGTERM'),
  };
}

/** @param {Options} options */
function validateOptions(options) {
  for (const name of ['detached', 'windowsHide', 'windowsVerbatimArguments']) {
    if (isGiven(options[name])) validateBoolean(options[name], `options.${name}`);
  }
  for (const name of ['uid', 'gid']) {
    if (isGiven(options[name])) validateInt32(options[name], `options.${name}`);
  }
  const { shell, argv0 } = options;
  if (isGiven(shell) && typeof shell !== 'boolean' && typeof shell !== 'string') {
    throw invalidArgType('options.shell', ['boolean', 'string'], shell);
  }
  refuseNul(shell, 'options.shell');
  if (isGiven(argv0)) validateText(argv0, 'options.argv0');
}

/**
 * Inherited variables count too.
 * @param {Options} env
 */
function toPairs(env) {
  const pairs = [];
  for (const name in env) {
    const value = env[name];
    if (value === undefined) continue;
    const pair = `${name}=${value}`;
    if (pair.includes('\0')) refuseNul(pair, `options.env['${name}']`);
    pairs.push(pair);
  }
  return pairs;
}

function warnOfShellArguments() {
  if (hasWarnedOfShellArguments) return;
  hasWarnedOfShellArguments = true;
  process.emitWarning(
    'Passing args to a child process with shell option true can lead to security ' +
      'vulnerabilities, as the arguments are not escaped, only concatenated.',
    'DeprecationWarning',
    'DEP0190',
  );
}

/**
 * The options for `ChildProcess.prototype.spawn`, with `file`, `args` and `envPairs`.
 * @type {(file: string, args?: any, options?: any) => Options}
 */
export function normalizeSpawn(file, args, options) {
  validateText(file, 'file');
  if (file === '') throw invalidArgValue('file', file, 'cannot be empty');
  if (isGiven(args) && !Array.isArray(args)) {
    if (typeof args !== 'object') throw invalidArgType('args', 'object', args);
    [args, options] = [[], args];
  }
  args = Array.from(args ?? [], (argument, index) => {
    const text = `${argument}`;
    if (text.includes('\0')) refuseNul(text, `args[${index}]`);
    return text;
  });
  if (options !== undefined) validateObject(options, 'options');
  options = { __proto__: null, ...options };
  if (isGiven(options.cwd)) options.cwd = toPathText(options.cwd, 'options.cwd');
  validateOptions(options);

  if (options.shell) {
    if (args.length > 0) warnOfShellArguments();
    args = ['-c', [file, ...args].join(' ')];
    file = options.shell === true ? '/bin/sh' : options.shell;
  }
  options.file = file;
  options.args = [options.argv0 ?? file, ...args];
  const env = options.env || process.env;
  options.envPairs = toPairs(
    process.permission ? permission.withInheritedPermissions(env, args) : env,
  );
  return options;
}

/**
 * @param {Options} options
 * @param {number[]} stdio
 * @returns {import('native:child_process').Command}
 */
export function toCommand({ args = [], envPairs, cwd, uid, gid, detached }, stdio) {
  envPairs ??= toPairs(process.env);
  return { args, envPairs, cwd: cwd ?? '', stdio, uid, gid, detached: Boolean(detached) };
}

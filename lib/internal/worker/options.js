// Reads the arguments of `new Worker`.

import * as resolver from 'native:resolver';
import * as native from 'native:worker';
import { codedError, invalidArgType, invalidArgValue } from '../errors.js';
import { process } from '../process/object.js';
import defer * as fileUrls from '../url/file.js';
import { validateArray, validateString } from '../validators.js';
import { SHARE_ENV } from './thread.js';

const MEGABYTE = 1024 * 1024;
const DEFAULT_STACK_MEGABYTES = 4;

/** @param {string} filename */
function pathError(filename) {
  let message =
    "The worker script or module filename must be an absolute path or a relative path starting with './' or '../'.";
  if (filename.startsWith('file://')) message += ' Wrap file:// URLs with `new URL`.';
  if (filename.startsWith('data:text/javascript')) message += ' Wrap data: URLs with `new URL`.';
  return codedError(TypeError, 'ERR_WORKER_PATH', `${message} Received "${filename}"`);
}

/**
 * @param {any} filename
 * @param {unknown} isCode
 * @returns {{ kind: 'file' | 'url' | 'code', entry: string }}
 */
export function readProgram(filename, isCode) {
  if (isCode) {
    if (typeof filename === 'string') return { kind: 'code', entry: filename };
    throw invalidArgValue('options.eval', isCode, "must be false when 'filename' is not a string");
  }
  if (typeof filename === 'string') {
    if (!/^\.{0,2}\//.test(filename)) throw pathError(filename);
    return { kind: 'file', entry: resolver.absolutePath(filename) };
  }
  if (!filename?.href || !filename.protocol)
    throw invalidArgType('filename', ['string', 'URL'], filename);
  if (filename.protocol === 'data:') return { kind: 'url', entry: filename.href };
  return { kind: 'file', entry: fileUrls.fileURLToPath(filename) };
}

/**
 * @param {string[]} flags
 * @param {string} description
 */
function validateFlags(flags, description) {
  let problems;
  try {
    problems = native.processWideFlags(flags);
  } catch (error) {
    problems = [/** @type {Error} */ (error).message];
  }
  if (problems.length === 0) return;
  const message = `Initiated Worker with invalid ${description}: ${problems.join(', ')}`;
  throw codedError(Error, 'ERR_WORKER_INVALID_EXEC_ARGV', message);
}

/** @param {any} env */
function readVariables(env) {
  if (env === undefined || env === null || env === SHARE_ENV) return undefined;
  if (typeof env !== 'object') {
    throw invalidArgType(
      'options.env',
      ['object', 'undefined', 'null', 'worker_threads.SHARE_ENV'],
      env,
    );
  }
  return Object.entries(env).flatMap(([name, value]) => [name, `${value}`]);
}

/**
 * The flags that the worker's environment gives it.
 * @param {any} env
 */
function flagsOfVariables(env) {
  const inherited = process.env.NODE_OPTIONS;
  const text = typeof env === 'object' && env !== null ? env.NODE_OPTIONS : inherited;
  if (!text) return [];
  const flags = native.splitNodeOptions(`${text}`);
  if (text !== inherited) validateFlags(flags, 'NODE_OPTIONS env variable');
  return flags;
}

/**
 * The limits that were given, in megabytes.
 * @param {any} given
 */
export function readResourceLimits(given) {
  /** @type {Record<string, number>} */
  const limits = {
    ...native.defaultLimits(),
    codeRangeSizeMb: 0,
    stackSizeMb: DEFAULT_STACK_MEGABYTES,
  };
  for (const name of Object.keys(limits)) {
    if (Number.isFinite(given?.[name]) && given[name] > 0) limits[name] = given[name];
  }
  return limits;
}

/** @param {number} megabytes */
const toBytes = (megabytes) => Math.min(Math.ceil(megabytes * MEGABYTE), 2 ** 40);

/**
 * @param {Record<string, any>} options
 * @param {Record<string, number>} limits
 * @param {string[]} leadingArguments
 * @returns {import('native:worker').ThreadOptions & { execArgv: string[] }}
 */
export function readThreadOptions(
  { argv = [], execArgv, env, name = '' },
  limits,
  leadingArguments,
) {
  validateArray(argv, 'options.argv');
  validateString(name, 'options.name');
  if (execArgv) validateArray(execArgv, 'options.execArgv');
  const flags = execArgv ? execArgv.map(String) : process.execArgv;
  if (execArgv) validateFlags(flags, 'execArgv flags');
  return {
    args: [...leadingArguments, ...argv.map(String)],
    execArgv: flags,
    flags: [...flagsOfVariables(env), ...flags],
    variables: readVariables(env),
    sharesVariables: env === SHARE_ENV,
    oldGeneration: toBytes(limits.maxOldGenerationSizeMb),
    youngGeneration: toBytes(limits.maxYoungGenerationSizeMb),
    stackSize: toBytes(limits.stackSizeMb),
  };
}

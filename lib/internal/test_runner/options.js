// Reads the arguments of `test`, `suite` and the hooks.

import defer * as os from '../../os.js';
import defer * as urls from '../../url.js';
import { invalidArgType, invalidArgValue } from '../errors.js';
import { TIMEOUT_MAX } from '../loop/timers.js';
import { process } from '../process/object.js';
import { callSitesAbove } from '../util/call_sites.js';
import {
  validateAbortSignal,
  validateNumber,
  validateStringArray,
  validateUint32,
} from '../validators.js';

/** @typedef {{ line: number, column: number, file: string }} Location */
/** @typedef {{ name: string, options: Record<string, any>, body?: Function, location?: Location }} Definition */

let hasWarnedOfTags = false;

/**
 * Where the program called `callee`.
 * @param {Function} callee
 * @returns {Location | undefined}
 */
function locationOfCall(callee) {
  const [site] = callSitesAbove(callee, 1);
  const name = site?.getFileName();
  if (!name) return undefined;
  const file = name.startsWith('file:') ? urls.default.fileURLToPath(name) : name;
  return { line: site.getLineNumber(), column: site.getColumnNumber(), file };
}

/**
 * Each of the name, the options and the function may be left out.
 * @type {(args: any[], callee: Function, overrides?: object) => Definition}
 */
export function toDefinition(args, callee, overrides) {
  const given = args.find((value) => typeof value === 'object' && value !== null);
  const options = { ...given, ...overrides };
  const body = options.fn ?? args.find((value) => typeof value === 'function');
  const title = options.name ?? args[0];
  const name = (typeof title === 'string' && title) || body?.name || '<anonymous>';
  return {
    name,
    options,
    body: typeof body === 'function' ? body : undefined,
    location: locationOfCall(callee),
  };
}

/** @param {{ timeout?: any, signal?: unknown }} options */
export function validateLimits({ timeout, signal }) {
  validateAbortSignal(signal, 'options.signal');
  if (timeout !== undefined && timeout !== null && timeout !== Infinity) {
    validateNumber(timeout, 'options.timeout', 0, TIMEOUT_MAX);
  }
}

/** @param {any} value */
export function validateExpectedFailure(value) {
  if (value?.constructor === Object && Object.keys(value).length === 0)
    throw invalidArgValue('options.expectFailure', value, 'must not be an empty object');
}

/**
 * @param {unknown} value
 * @param {boolean} [isOfProcesses] Whether `true` means one for each spare core, and not all.
 * @returns {number | undefined}
 */
export function toConcurrency(value, isOfProcesses = false) {
  if (value === undefined || value === null) return undefined;
  if (value === false) return 1;
  if (value === true)
    return isOfProcesses ? Math.max(1, os.default.availableParallelism() - 1) : Infinity;
  if (typeof value !== 'number')
    throw invalidArgType('options.concurrency', ['boolean', 'number'], value);
  validateUint32(value, 'options.concurrency', 1);
  return value;
}

/** @type {(tags: unknown, name: string) => string[]} */
export function toTags(tags, name) {
  if (tags === undefined) return [];
  validateStringArray(tags, name);
  if (tags.includes(''))
    throw invalidArgValue(`${name}[${tags.indexOf('')}]`, '', 'must not be an empty string');
  if (tags.length > 0 && !hasWarnedOfTags) {
    hasWarnedOfTags = true;
    process.emitWarning(
      'Test tags is an experimental feature and might change at any time',
      'ExperimentalWarning',
    );
  }
  return tags.map((tag) => tag.toLowerCase());
}

/**
 * Reads a pattern that may be written as a literal, with slashes and flags.
 * @type {(pattern: unknown, name: string) => RegExp}
 */
export function toPattern(pattern, name) {
  if (pattern instanceof RegExp) return pattern;
  if (typeof pattern !== 'string') throw invalidArgType(name, ['string', 'RegExp'], pattern);
  const [, source = pattern, flags] = /^\/(.*)\/([a-z]*)$/.exec(pattern) ?? [];
  try {
    return new RegExp(source, flags);
  } catch (error) {
    throw invalidArgValue(
      name,
      pattern,
      `is an invalid regular expression. ${Object(error).message}`,
    );
  }
}

// The options of a `Utf8Stream`, checked and completed.

import defer * as fs from '../../fs.js';
import { invalidArgValue } from '../errors.js';
import { validateFunction, validateObject, validateOneOf, validateUint32 } from '../validators.js';
import { toBoolean } from './arguments.js';

export const USUAL_MAX_WRITE = 16 * 1024;

/** The functions of node:fs that `options.fs` can replace. */
const CALLS = [
  'open',
  'openSync',
  'write',
  'writeSync',
  'fsync',
  'fsyncSync',
  'close',
  'mkdir',
  'mkdirSync',
];

/** @param {unknown} options */
export function toSettings(options) {
  validateObject(options, 'options');
  const { minLength = 0, maxLength = 0, maxWrite = USUAL_MAX_WRITE, periodicFlush = 0 } = options;
  const { contentMode = 'utf8', retryEAGAIN = () => true, mode, fs: overrides = {} } = options;
  const sizes = { minLength, maxLength, maxWrite, periodicFlush };
  for (const [name, size] of Object.entries(sizes)) validateUint32(size, `options.${name}`);
  if (minLength >= maxWrite) {
    throw invalidArgValue(
      'minLength',
      minLength,
      `should be smaller than maxWrite (${maxWrite})`,
      RangeError,
    );
  }
  validateOneOf(contentMode, 'options.contentMode', ['buffer', 'utf8']);
  validateFunction(retryEAGAIN, 'options.retryEAGAIN');
  validateObject(overrides, 'options.fs');
  const calls = Object.fromEntries(
    CALLS.map((name) => [name, overrides[name] ?? fs.default[name]]),
  );
  for (const name of CALLS) validateFunction(calls[name], `options.fs.${name}`);
  return {
    ...sizes,
    contentMode,
    retryEAGAIN,
    mode,
    calls,
    append: toBoolean(options.append, 'options.append', true),
    fsync: toBoolean(options.fsync, 'options.fsync'),
    mkdir: toBoolean(options.mkdir, 'options.mkdir'),
    sync: toBoolean(options.sync, 'options.sync'),
  };
}

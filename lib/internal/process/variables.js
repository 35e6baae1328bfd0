// The parts of `process.env` that are rarely needed.

import defer * as fs from '../../fs.js';
import defer * as util from '../../util.js';
import { codedError } from '../errors.js';
import { isPendingDeprecationOn } from './deprecation.js';
import { process } from './object.js';

let hasWarned = false;

/**
 * The text that a value other than a string is stored as.
 * @param {unknown} value
 */
export function toVariable(value) {
  const isExpected = typeof value === 'number' || typeof value === 'boolean';
  if (!isExpected && !hasWarned && isPendingDeprecationOn()) {
    hasWarned = true;
    process.emitWarning(
      'Assigning any value other than a string, number, or boolean to a process.env property is ' +
        'deprecated. Please make sure to convert the value to a string before setting ' +
        'process.env with it.',
      'DeprecationWarning',
      'DEP0104',
    );
  }
  return `${value}`;
}

/** @param {boolean} isAccessor */
export function descriptorError(isAccessor) {
  const message = isAccessor
    ? "'process.env' does not accept an accessor(getter/setter) descriptor"
    : "'process.env' only accepts a configurable, writable, and enumerable data descriptor";
  return codedError(TypeError, 'ERR_INVALID_OBJECT_DEFINE_PROPERTY', message);
}

/** @param {any} [path] */
export function loadEnvFile(path) {
  const text = `${fs.default.readFileSync(path ?? '.env', 'utf8')}`;
  for (const [name, value] of Object.entries(util.default.parseEnv(text))) {
    if (!Object.hasOwn(process.env, name)) process.env[name] = value;
  }
}

/**
 * A clone of `process.env` is a plain object.
 * @param {object} variables
 */
export const reviveVariables = (variables) => variables;

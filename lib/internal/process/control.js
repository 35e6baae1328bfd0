// The members of `process` that act on the process as a whole.

import * as native from 'native:process';
import { invalidArgValue, notImplemented } from '../errors.js';
import { validateArray, validateObject, validateString, validateUint32 } from '../validators.js';
import { process } from './object.js';

/** @param {number | string} [mask] */
export function umask(mask) {
  if (mask === undefined) return native.readUmask();
  if (typeof mask === 'string' && !/^[0-7]+$/.test(mask)) {
    throw invalidArgValue('mask', mask, 'must be a 32-bit unsigned integer or an octal string');
  }
  const number = typeof mask === 'string' ? Number.parseInt(mask, 8) : mask;
  validateUint32(number, 'mask');
  return native.setUmask(number);
}

export const abort = () => native.abort();

/** @param {unknown} value */
const isCString = (value) => typeof value === 'string' && !value.includes('\0');

/**
 * @param {string} execPath
 * @param {string[]} [args]
 * @param {Record<string, string>} [env]
 */
export function execve(execPath, args = [], env = process.env) {
  validateString(execPath, 'execPath');
  validateArray(args, 'args');
  for (const [index, argument] of args.entries()) {
    if (isCString(argument)) continue;
    throw invalidArgValue(`args[${index}]`, argument, 'must be a string without null bytes');
  }
  validateObject(env, 'env');
  const variables = Object.entries(env).map(([name, value]) => {
    if (isCString(name) && isCString(value)) return `${name}=${value}`;
    const reason = 'must be an object with string keys and values without null bytes';
    throw invalidArgValue('env', env, reason);
  });
  native.replace(execPath, args, variables);
}

/** @type {(target: any, name: string) => void} */
function callRefMethod(target, name) {
  const method = target?.[Symbol.for(`nodejs.${name}`)] ?? target?.[name];
  if (typeof method === 'function') method.call(target);
}

/** @param {unknown} target */
export const ref = (target) => callRefMethod(target, 'ref');

/** @param {unknown} target */
export const unref = (target) => callRefMethod(target, 'unref');

export function dlopen() {
  throw notImplemented('Loading a native addon');
}

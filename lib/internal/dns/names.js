import defer * as url from '../../url.js';
import { invalidArgValue } from '../errors.js';
import { validateString } from '../validators.js';

/** @type {(value: unknown, name: string) => asserts value is string} */
export function validateHostname(value, name) {
  validateString(value, name);
  if (value.includes('\0'))
    throw invalidArgValue(name, value, 'must be a string without null bytes');
}

/**
 * An international name in the form that DNS carries.
 * @param {string} name
 * @returns {string}
 */
export function toAscii(name) {
  return /[^\0-\x7f]/.test(name) ? url.default.domainToASCII(name) || name : name;
}

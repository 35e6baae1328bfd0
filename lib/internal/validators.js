// Checks of arguments, which throw Node's errors.

import { invalidArgType, invalidArgValue, outOfRange } from './errors.js';

/** @type {(value: unknown, name: string) => asserts value is string} */
export function validateString(value, name) {
  if (typeof value !== 'string') throw invalidArgType(name, 'string', value);
}

/** @type {(value: unknown, name: string) => asserts value is boolean} */
export function validateBoolean(value, name) {
  if (typeof value !== 'boolean') throw invalidArgType(name, 'boolean', value);
}

/** @type {(value: unknown, name: string) => asserts value is (...args: any[]) => any} */
export function validateFunction(value, name) {
  if (typeof value !== 'function') throw invalidArgType(name, 'Function', value);
}

/**
 * Accepts an object that is neither null, an array nor a function.
 * @type {(value: unknown, name: string) => asserts value is Record<PropertyKey, any>}
 */
export function validateObject(value, name) {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) {
    throw invalidArgType(name, 'Object', value);
  }
}

/** @type {(value: unknown, name: string) => asserts value is any[]} */
export function validateArray(value, name) {
  if (!Array.isArray(value)) throw invalidArgType(name, 'Array', value);
}

/** @type {(value: unknown, name: string) => asserts value is string[]} */
export function validateStringArray(value, name) {
  validateArray(value, name);
  for (let index = 0; index < value.length; index++) {
    if (typeof value[index] !== 'string') validateString(value[index], `${name}[${index}]`);
  }
}

/** @type {(value: unknown, name: string) => asserts value is ArrayBufferView} */
export function validateBuffer(value, name) {
  if (!ArrayBuffer.isView(value)) {
    throw invalidArgType(name, ['Buffer', 'TypedArray', 'DataView'], value);
  }
}

/**
 * NaN passes only if there is no bound.
 * @type {(value: unknown, name: string, min?: number, max?: number) => asserts value is number}
 */
export function validateNumber(value, name, min, max) {
  if (typeof value !== 'number') throw invalidArgType(name, 'number', value);
  if ((min === undefined || value >= min) && (max === undefined || value <= max)) return;
  const bounds = [min !== undefined && `>= ${min}`, max !== undefined && `<= ${max}`];
  throw outOfRange(name, bounds.filter(Boolean).join(' && '), value);
}

/** @type {(value: unknown, name: string, min?: number, max?: number) => asserts value is number} */
export function validateInteger(
  value,
  name,
  min = Number.MIN_SAFE_INTEGER,
  max = Number.MAX_SAFE_INTEGER,
) {
  if (typeof value !== 'number') throw invalidArgType(name, 'number', value);
  if (!Number.isInteger(value)) throw outOfRange(name, 'an integer', value);
  if (value < min || value > max) throw outOfRange(name, `>= ${min} && <= ${max}`, value);
}

/** @type {(value: unknown, name: string, min?: number, max?: number) => asserts value is number} */
export function validateInt32(value, name, min = -(2 ** 31), max = 2 ** 31 - 1) {
  validateInteger(value, name, min, max);
}

/** @type {(value: unknown, name: string, min?: number) => asserts value is number} */
export function validateUint32(value, name, min = 0) {
  validateInteger(value, name, min, 2 ** 32 - 1);
}

/** @type {(value: unknown, name: string, choices: readonly unknown[]) => void} */
export function validateOneOf(value, name, choices) {
  if (choices.includes(value)) return;
  const shown = choices.map((choice) => (typeof choice === 'string' ? `'${choice}'` : `${choice}`));
  throw invalidArgValue(name, value, `must be one of: ${shown.join(', ')}`);
}

/**
 * Accepts undefined too.
 * @type {(value: unknown, name: string) => void}
 */
export function validateAbortSignal(value, name) {
  if (value === undefined) return;
  if (value === null || typeof value !== 'object' || !('aborted' in value)) {
    throw invalidArgType(name, 'AbortSignal', value);
  }
}

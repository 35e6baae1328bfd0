// The built-in modules as programs name them.

import * as native from 'native:library';
import { codedError } from '../errors.js';
import { load } from '../library.js';
import { validateString } from '../validators.js';

/** @type {Map<string, string>} Each specifier with its module's id. */
const idsBySpecifier = new Map();

/** The preferred name of each of Node's modules. @type {string[]} */
export const builtinNames = [];

const NEEDS_PREFIX = /^(ffi|test|sea|sqlite)(\/|$)/;

for (const id of native.moduleIds()) {
  if (id.startsWith('devir/')) {
    idsBySpecifier.set(id.replace('/', ':'), id);
  } else if (!id.startsWith('internal/')) {
    const name = NEEDS_PREFIX.test(id) ? `node:${id}` : id;
    idsBySpecifier.set(`node:${id}`, id).set(name, id);
    builtinNames.push(name);
  }
}

/** @type {Map<string, unknown>} */
const hostModules = new Map();

/**
 * Lets programs require and import `exports` by `specifier`.
 * @param {string} specifier
 * @param {object} exports
 */
export function defineHostModule(specifier, exports) {
  hostModules.set(specifier, exports);
}

/** @param {any} specifier */
export function isBuiltin(specifier) {
  return idsBySpecifier.has(specifier) || hostModules.has(specifier);
}

/**
 * The one name that all specifiers of a built-in module share.
 * @param {string} specifier
 */
export function builtinUrl(specifier) {
  return specifier.includes(':') ? specifier : `node:${specifier}`;
}

/** @param {string} specifier */
export function loadBuiltin(specifier) {
  const id = idsBySpecifier.get(specifier);
  if (id !== undefined) return load(id).default;
  const exports = hostModules.get(specifier) ?? hostModules.get(specifier.replace(/^node:/, ''));
  if (exports !== undefined) return exports;
  throw codedError(Error, 'ERR_UNKNOWN_BUILTIN_MODULE', `No such built-in module: ${specifier}`);
}

/** @param {string} id */
export function getBuiltinModule(id) {
  validateString(id, 'id');
  return idsBySpecifier.has(id) ? loadBuiltin(id) : undefined;
}

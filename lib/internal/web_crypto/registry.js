// Finds an algorithm by its name, and reads its parameters.

import { CIPHERS } from './ciphers.js';
import { DERIVATIONS } from './derivations.js';
import { notSupported } from './errors.js';
import { HASHES } from './hashes.js';
import { readMembers, required, string } from './idl.js';
import { KEY_PAIRS } from './key_pairs.js';
import { MACS } from './macs.js';

/** @import { Definition, Params } from './types.js' */

/** By the usual spelling, and in lower case. @type {Map<string, Definition>} */
const definitions = new Map();
for (const definition of [...HASHES, ...CIPHERS, ...MACS, ...DERIVATIONS, ...KEY_PAIRS]) {
  definitions.set(definition.name, definition).set(definition.name.toLowerCase(), definition);
}

const algorithmName = required(string);
const NO_MEMBERS = Object.create(null);

/** @param {string} name */
export function findDefinition(name) {
  return (
    definitions.get(name) ?? definitions.get(name.replace(/[A-Z]+/g, (run) => run.toLowerCase()))
  );
}

/**
 * @param {any} algorithm A name, or an object with a name and parameters.
 * @param {string} operation
 * @returns {Params}
 */
export function normalize(algorithm, operation) {
  const isName = typeof algorithm === 'string';
  const definition = findDefinition(
    isName ? algorithm : algorithmName(algorithm.name, 'algorithm.name'),
  );
  const members = definition?.operations[operation];
  if (definition === undefined || members === undefined)
    throw notSupported('Unrecognized algorithm name');
  return readMembers(
    { name: definition.name, definition },
    isName ? NO_MEMBERS : algorithm,
    members,
    'algorithm',
  );
}

/**
 * Wrapping is encryption, unless the algorithm does nothing else.
 * @param {any} algorithm
 * @param {boolean} wraps
 */
export function normalizeWrapping(algorithm, wraps) {
  try {
    return normalize(algorithm, wraps ? 'wrapKey' : 'unwrapKey');
  } catch {
    return normalize(algorithm, wraps ? 'encrypt' : 'decrypt');
  }
}

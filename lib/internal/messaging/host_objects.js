// Takes the objects of lib/ apart for a structured clone, and puts them together again.

import { codedError } from '../errors.js';
import defer * as exceptions from '../events/dom_exception.js';
import { load } from '../library.js';
import { process } from '../process/object.js';
import { kClone, kTransfer } from '../symbols.js';

/** @typedef {{ module: string, revive: string, data: unknown, transfer?: object[] }} Parts */
/** @typedef {[module: string, revive: string, data: unknown]} Description */

/** @param {string} message */
export function dataCloneError(message) {
  return new exceptions.DOMException(message, 'DataCloneError');
}

/** @type {(parts: Parts) => Description} */
const describe = ({ module, revive, data }) => [module, revive, data];

/** @type {(object: any) => Description} */
export function describeClone(object) {
  if (kClone in object) return describe(object[kClone]());
  if (object === process.env)
    return ['internal/process/variables', 'reviveVariables', { ...object }];
  if (!(kTransfer in object)) throw dataCloneError('Cannot clone object of unsupported type.');
  throw dataCloneError(
    'Object that needs transfer was found in message but not listed in transferList',
  );
}

/**
 * @param {any[]} objects
 * @returns {[descriptions: Description[], transfers: object[]]}
 */
export function describeTransfers(objects) {
  /** @type {Parts[]} */
  const all = objects.map((object) => object[kTransfer]());
  return [all.map(describe), all.flatMap((parts) => parts.transfer ?? [])];
}

/** @param {Description} description */
export function revive([module, name, data]) {
  const make = load(module)[name];
  if (typeof make === 'function') return make(data);
  throw codedError(Error, 'ERR_MESSAGE_TARGET_CONTEXT_UNAVAILABLE', 'The message cannot be read');
}

/** @param {Description[]} descriptions */
export function reviveAll(descriptions) {
  return descriptions.map(revive);
}

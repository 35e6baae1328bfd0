// Checks what a program asks to transfer, before anything is cloned or moved.

import { codedError } from '../errors.js';
import { kTransfer } from '../symbols.js';
import { isArrayBuffer } from '../util/types.js';
import { dataCloneError } from './host_objects.js';
import { kTransferObstacle } from './port_events.js';
import { isMarkedAsUntransferable } from './untransferable.js';

/** @param {any} value */
const isIterable = (value) =>
  Object(value) === value && typeof value[Symbol.iterator] === 'function';

/** @param {string} message */
const wrongType = (message) => codedError(TypeError, 'ERR_INVALID_ARG_TYPE', message);

/**
 * @param {any} item
 * @param {boolean} isRepeated
 * @returns {string | undefined}
 */
function obstacleTo(item, isRepeated) {
  if (isMarkedAsUntransferable(item)) return 'Cannot transfer object of unsupported type.';
  const isBuffer = isArrayBuffer(item);
  if (!isBuffer && !(Object(item) === item && kTransfer in item)) {
    return 'Found invalid object in transferList.';
  }
  if (isRepeated) {
    return `Transfer list contains duplicate ${isBuffer ? 'ArrayBuffer' : item.constructor.name}`;
  }
  if (!isBuffer) return item[kTransferObstacle]?.();
  return item.detached ? 'Cannot transfer object of unsupported type.' : undefined;
}

/** @param {Iterable<any>} list */
export function checkTransfers(list) {
  const items = [...list];
  const seen = items.length > 1 ? new Set() : undefined;
  for (const item of items) {
    const obstacle = obstacleTo(item, seen?.has(item) ?? false);
    if (obstacle !== undefined) throw dataCloneError(obstacle);
    seen?.add(item);
  }
  return items;
}

/**
 * Reads the second argument of `postMessage`: a list, or options that hold one.
 * @param {any} argument
 */
export function transfersOfMessage(argument) {
  if (Object(argument) !== argument) {
    throw wrongType('Optional transferList argument must be an iterable');
  }
  const list = isIterable(argument) ? argument : argument.transfer;
  if (list === undefined) return undefined;
  const name = list === argument ? 'transferList' : 'options.transfer';
  const iterator = isIterable(list) ? list[Symbol.iterator]() : undefined;
  if (typeof iterator?.next !== 'function') {
    throw wrongType(`Optional ${name} argument must be an iterable`);
  }
  return checkTransfers({ [Symbol.iterator]: () => iterator });
}

/**
 * Reads the second argument of `structuredClone`.
 * @param {any} options
 */
export function transfersOfClone(options) {
  const prefix = "Failed to execute 'structuredClone':";
  if (Object(options) !== options) {
    throw wrongType(`${prefix} Options cannot be converted to a dictionary`);
  }
  const list = options.transfer;
  if (list === undefined) return undefined;
  if (!isIterable(list)) {
    throw wrongType(`${prefix} transfer in Options cannot be converted to sequence.`);
  }
  const items = [...list];
  const index = items.findIndex((item) => Object(item) !== item);
  if (index !== -1) throw wrongType(`${prefix} transfer in Options[${index}] is not an object.`);
  return checkTransfers(items);
}

import * as native from 'native:messaging';
import { missingArgs } from '../errors.js';
import { cloneInPlace } from './clone_in_place.js';
import defer * as transferList from './transfer_list.js';

/**
 * @template T
 * @param {T} value
 * @param {{ transfer?: Iterable<object> } | null} [options]
 * @returns {T}
 */
export function structuredClone(value, options = undefined) {
  if (arguments.length === 0) throw missingArgs('value');
  if (options === undefined || options === null) return cloneInPlace(value);
  return native.clone(value, transferList.transfersOfClone(options));
}

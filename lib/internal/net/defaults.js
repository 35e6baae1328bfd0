// How `connect` chooses among the addresses of a host, unless it is told.

import { flagValue, isFlagOn } from '../flags.js';
import { validateBoolean, validateInt32 } from '../validators.js';

const SHORTEST_ATTEMPT = 10;
const USUAL_ATTEMPT = 500;

let autoSelectFamily = isFlagOn('--network-family-autoselection', true);
let attemptTimeout =
  Number(flagValue('--network-family-autoselection-attempt-timeout')) || USUAL_ATTEMPT;

/** @type {(value: unknown, name: string) => number} */
export function toAttemptTimeout(value, name) {
  validateInt32(value, name, 1);
  return Math.max(value, SHORTEST_ATTEMPT);
}

export const getDefaultAutoSelectFamily = () => autoSelectFamily;
export const getDefaultAutoSelectFamilyAttemptTimeout = () => attemptTimeout;

/** @param {boolean} value */
export function setDefaultAutoSelectFamily(value) {
  validateBoolean(value, 'value');
  autoSelectFamily = value;
}

/** @param {number} value */
export function setDefaultAutoSelectFamilyAttemptTimeout(value) {
  attemptTimeout = toAttemptTimeout(value, 'value');
}

// The collector sees a few bytes of each key, certificate or unfinished cipher, and OpenSSL holds
// kilobytes for it. Left alone, it would let garbage of that kind pile up.

import * as native from 'native:hash';

const STEP = 8 * 2 ** 20;
let unseen = 0;
let nextCheck = STEP;

/** @param {number} kilobytes About how much OpenSSL has just allocated for a new object. */
export function countNativeMemory(kilobytes) {
  unseen += Math.round(kilobytes * 1024);
  if (unseen < nextCheck) return;
  if (native.collectIfWorthIt(unseen)) unseen = 0;
  nextCheck = unseen + STEP;
}

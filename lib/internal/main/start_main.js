import { flagValue } from '../flags.js';

/** Starts what the command line names. */
export function startMain() {
  Reflect.apply(eval, globalThis, [flagValue('--eval')]);
}

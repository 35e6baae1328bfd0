// Gives `process` its members.

import { nextTick } from '../loop/ticks.js';
import { defineExitMembers } from './exit.js';
import { process } from './object.js';
import { defineUncaughtMembers } from './uncaught.js';

/** Defines what is the same for every instance. Runs while the snapshot is built. */
export function defineProcessMembers() {
  process.nextTick = nextTick;
  defineExitMembers();
  defineUncaughtMembers();
}

/**
 * Defines what is this instance's own.
 * @param {{ argv0: string, args: string[], execArgv: string[], ownsProcess: boolean }} facts
 */
export function startProcess({ argv0, args, execArgv }) {
  process.argv0 = argv0;
  process.argv = [argv0, ...args];
  process.execArgv = execArgv;
}

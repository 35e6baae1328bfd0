// Runs the ES module that a program starts with.

import * as native from 'native:runtime';
import { isFlagOn } from '../flags.js';
import defer * as report from '../process/error_report.js';
import { setLastCheck } from '../process/exit.js';
import { process } from '../process/object.js';
import { raiseUncaught } from '../process/uncaught.js';
import { evaluateGraph } from './loader.js';

/** @typedef {import('./loader.js').Entry} Entry */

/** Node's exit code for a top-level await that never settles. */
const UNSETTLED_AWAIT = 13;

/** @param {Entry | undefined} entry */
function reportUnsettled(entry) {
  if (process.exitCode !== undefined) return;
  process.exitCode = UNSETTLED_AWAIT;
  if (!isFlagOn('--warnings', true)) return;
  for (const position of entry?.record.stalledAwaits() ?? []) {
    native.printError(
      `Warning: Detected unsettled top-level await at ${report.excerpt(position)}\n`,
    );
  }
}

/**
 * Evaluates the module that `find` gives, if any. The program fails if that does.
 * @param {() => Entry | undefined | Promise<Entry | undefined>} find
 */
export async function runEntry(find) {
  /** @type {Entry | undefined} */
  let entry;
  const withdraw = setLastCheck(() => reportUnsettled(entry));
  try {
    entry = await find();
    if (entry !== undefined) await evaluateGraph(entry);
    withdraw();
  } catch (error) {
    withdraw();
    raiseUncaught(error, 'unhandledRejection');
  }
}

// The session that `test()` adds to. A file that is run by itself gets one from the flags.

import { flagValue, flagValues, isFlagOn } from '../flags.js';
import { process } from '../process/object.js';
import defer * as channel from './channel.js';
import { toPattern } from './options.js';
import { connectReporters } from './reporters/connect.js';
import { Session } from './session.js';
import { runningTest } from './test.js';

/** @type {Session | undefined} */
let session;

/** @param {Session | undefined} replacement */
export function setSession(replacement) {
  session = replacement;
}

/** The options of `run` that the command line gives. */
export function optionsFromFlags() {
  /** @param {string} flag */
  const patterns = (flag) => flagValues(flag).map((text) => toPattern(text, flag));
  return {
    testNamePatterns: patterns('--test-name-pattern'),
    testSkipPatterns: patterns('--test-skip-pattern'),
    testTagFilters: flagValues('--experimental-test-tag-filter').map((tag) => tag.toLowerCase()),
    only: isFlagOn('--test-only'),
    forceExit: isFlagOn('--test-force-exit'),
    timeout: Number(flagValue('--test-timeout')) || undefined,
  };
}

function sessionFromFlags() {
  const { testNamePatterns, testSkipPatterns, testTagFilters, only, forceExit, timeout } =
    optionsFromFlags();
  const isChild = process.env.NODE_TEST_CONTEXT === 'child-devir';
  // A program that a test starts reports for itself.
  if (isChild) process.env.NODE_TEST_CONTEXT = 'child';
  const reporters = isChild ? undefined : connectReporters();
  return new Session({
    criteria: {
      namePatterns: testNamePatterns,
      skipPatterns: testSkipPatterns,
      tagFilters: testTagFilters,
      only: only || (isChild ? false : undefined),
    },
    timeout,
    endsWhenIdle: forceExit,
    emit: reporters?.write ?? channel.openChannel(),
    async onEnd(success) {
      if (!success) process.exitCode ||= 1;
      await reporters?.end();
      if (forceExit) process.exit();
    },
  });
}

/** The test or suite whose function is running, or else the root. */
export function currentParent() {
  session ??= sessionFromFlags();
  const test = runningTest.getStore();
  return test?.session === session ? test : session.root;
}

// `devir --test`.

import { invalidArgValue } from '../errors.js';
import { AbortController } from '../events/abort.js';
import { flagValue, isFlagOn } from '../flags.js';
import { afterPreloads } from '../main/run.js';
import { process } from '../process/object.js';
import { optionsFromFlags } from './current.js';
import { connectReporters } from './reporters/connect.js';
import { findTestFiles, kPreload, runTests } from './run.js';

function shardFromFlag() {
  const text = flagValue('--test-shard');
  if (text === undefined) return undefined;
  const [, index, total] = /^(\d+)\/(\d+)$/.exec(text) ?? [];
  if (index === undefined)
    throw invalidArgValue('--test-shard', text, 'must be in the form of <index>/<total>');
  return { index: Number(index), total: Number(total) };
}

/** Aborts on the first signal to end, so that no test process outlives the runner. */
function interruption() {
  const controller = new AbortController();
  for (const name of ['SIGINT', 'SIGTERM'])
    process.once(name, () => controller.abort(`interrupted by ${name}`));
  return controller.signal;
}

/** @param {string[]} patterns Files or globs. Without any, the usual names of tests are looked for. */
export async function runTestCommand(patterns) {
  const files = findTestFiles(patterns, process.cwd());
  if (
    files.length === 0 &&
    patterns.length > 0 &&
    !patterns.some((pattern) => /[*?[{]/.test(pattern))
  ) {
    process.stderr.write(`Could not find '${patterns.join(', ')}'\n`);
    process.exitCode = 1;
    return;
  }
  const options = {
    ...optionsFromFlags(),
    [kPreload]: () => new Promise((resolve) => afterPreloads(() => resolve(undefined))),
    files,
    shard: shardFromFlag(),
    concurrency: Number(flagValue('--test-concurrency')) || true,
    isolation: flagValue('--test-isolation') ?? flagValue('--experimental-test-isolation'),
    globalSetupPath: flagValue('--test-global-setup'),
    coverage: isFlagOn('--experimental-test-coverage'),
  };
  const signal = options.isolation === 'none' ? undefined : interruption();
  const reporters = connectReporters();
  await runTests({ ...options, signal }, (event) => {
    if (event.type === 'test:summary' && !event.data.success) process.exitCode = 1;
    reporters.write(event);
  });
  await reporters.end();
  if (options.forceExit) process.exit();
}

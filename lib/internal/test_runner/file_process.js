// Runs one test file in a process of its own.

import defer * as childProcess from '../../child_process.js';
import { resolve } from '../path/posix.js';
import { now } from '../process/clock.js';
import { process } from '../process/object.js';
import { receive } from './channel.js';
import { testFailure } from './failure.js';
import { watchLimits } from './steps.js';

/** @typedef {import('./run.js').Settings} Settings */
/** @typedef {import('./run.js').Emit} Emit */
/** @typedef {import('./failure.js').TestFailure} TestFailure */

/** Flags that speak to the runner, or that `argumentsFor` passes in its own way. */
const RUNNER_FLAG =
  /^(?:--test(?!-update-snapshots)(?:-.*)?|--experimental-test-(?:isolation|tag-filter)|--eval|--print|--input-type|--watch.*|-[ep]|-pe)$/;

/** This process's own flags, such as `--import`, without the runner's and their values. */
function inheritedFlags() {
  /** @type {string[]} */
  const kept = [];
  let isDropping = false;
  for (const argument of process.execArgv) {
    if (argument.startsWith('-')) isDropping = RUNNER_FLAG.test(argument.split('=')[0]);
    if (!isDropping) kept.push(argument);
  }
  return kept;
}

/** @type {(file: string, settings: Settings) => string[]} */
function argumentsFor(file, { criteria, timeout, forceExit, execArgv, argv }) {
  return [
    ...inheritedFlags(),
    ...criteria.namePatterns.map((pattern) => `--test-name-pattern=${pattern}`),
    ...criteria.skipPatterns.map((pattern) => `--test-skip-pattern=${pattern}`),
    ...criteria.tagFilters.map((tag) => `--experimental-test-tag-filter=${tag}`),
    ...(criteria.only ? ['--test-only'] : []),
    ...(forceExit ? ['--test-force-exit'] : []),
    ...(Number.isFinite(timeout) ? [`--test-timeout=${timeout}`] : []),
    ...execArgv,
    file,
    ...argv,
  ];
}

/** @type {(output: any, onLine: (line: string) => void) => void} */
function readLines(output, onLine) {
  let unfinished = '';
  output.setEncoding('utf8').on('data', (/** @type {string} */ text) => {
    for (const piece of text.split(/(?<=\n)/)) {
      unfinished += piece;
      if (!piece.endsWith('\n')) return;
      onLine(unfinished);
      unfinished = '';
    }
  });
  output.on('end', () => unfinished !== '' && onLine(`${unfinished}\n`));
}

/** Passes on what one file reports, and keeps what is needed to judge the file itself. */
class FileReport {
  hasResults = false;
  hasFailures = false;
  #isClosing = false;
  #emit;
  #file;

  /**
   * @param {string} file
   * @param {Emit} emit
   */
  constructor(file, emit) {
    this.#file = file;
    this.#emit = emit;
  }

  /** @type {(type: string, message: string) => void} */
  addOutput(type, message) {
    if (message !== '') this.#emit({ type, data: { file: this.#file, message } });
  }

  /** @param {import('./tally.js').TestEvent} event */
  addEvent(event) {
    const { type, data } = event;
    this.hasResults ||= type === 'test:pass' || type === 'test:fail';
    this.hasFailures ||= type === 'test:fail' && !data.todo;
    this.#isClosing ||= type === 'test:plan' && data.nesting === 0;
    const isTotal =
      type === 'test:plan' || (type === 'test:diagnostic' && /^\w+ [\d.]+$/.test(data.message));
    if (!(this.#isClosing && isTotal))
      this.#emit({ type, data: { ...data, entryFile: this.#file } });
  }
}

/** @type {(file: string, workerId: number, settings: Settings, report: FileReport) => Promise<TestFailure | undefined>} */
function runProcess(file, workerId, settings, report) {
  const { cwd, signal } = settings;
  if (signal?.aborted) return Promise.resolve(testFailure(signal.reason, 'testAborted'));
  const env = {
    ...(settings.env ?? process.env),
    NODE_TEST_CONTEXT: 'child-devir',
    NODE_TEST_WORKER_ID: `${workerId}`,
  };
  const options = { cwd, env, stdio: ['ignore', 'pipe', 'pipe'] };
  const child = childProcess.default.spawn(process.execPath, argumentsFor(file, settings), options);
  readLines(child.stderr, (line) => report.addOutput('test:stderr', line));
  readLines(child.stdout, (line) => {
    const { text, event } = receive(line);
    report.addOutput('test:stdout', text);
    if (event !== undefined) report.addEvent(event);
  });

  /** @type {TestFailure | undefined} */
  let failure;
  const limits = watchLimits({ signal }, (cause) => {
    failure = cause;
    child.kill();
  });
  return new Promise((settle) => {
    child.on(
      'error',
      (/** @type {Error} */ error) => (failure = testFailure(error, 'testCodeFailure')),
    );
    child.on(
      'close',
      (/** @type {number | null} */ exitCode, /** @type {string | null} */ endedBy) => {
        limits[Symbol.dispose]();
        if (exitCode !== 0 && !(exitCode === 1 && report.hasFailures)) {
          failure ??= Object.assign(testFailure('test failed', 'testCodeFailure'), {
            exitCode,
            signal: endedBy,
          });
        }
        settle(failure);
      },
    );
  });
}

/**
 * The file counts as a test itself if it has none, or fails in a way that none of them explains.
 * @type {(name: string, workerId: number, settings: Settings, emit: Emit) => Promise<void>}
 */
export async function runFile(name, workerId, settings, emit) {
  const file = resolve(settings.cwd, name);
  const identity = { name, nesting: 0, tags: [], file, line: 1, column: 1 };
  for (const type of ['test:enqueue', 'test:dequeue'])
    emit({ type, data: { ...identity, type: 'test' } });

  const startedAt = now();
  const report = new FileReport(file, emit);
  const error = await runProcess(file, workerId, settings, report);
  const duration = Number((now() - startedAt).toFixed(6));
  const details = { duration_ms: duration, type: 'test', ...(error && { error }) };
  emit({
    type: 'test:complete',
    data: { ...identity, details: { ...details, passed: !error && !report.hasFailures } },
  });
  if (report.hasResults && error === undefined) return;
  emit({ type: 'test:start', data: identity });
  emit({ type: error ? 'test:fail' : 'test:pass', data: { ...identity, details } });
}

// `run()`: runs test files and gives their events as a stream.

import defer * as fs from '../../fs.js';
import stream from '../../stream.js';
import defer * as urls from '../../url.js';
import { invalidArgValue, notImplemented } from '../errors.js';
import { importModule } from '../modules/loader.js';
import * as path from '../path/posix.js';
import { now } from '../process/clock.js';
import { process } from '../process/object.js';
import * as validators from '../validators.js';
import { setSession } from './current.js';
import { runFile } from './file_process.js';
import { toConcurrency, toPattern, toTags, validateLimits } from './options.js';
import { Session } from './session.js';
import { Tally } from './tally.js';

/** @typedef {import('./tally.js').TestEvent} TestEvent */
/** @typedef {ReturnType<typeof toSettings>} Settings */
/** @typedef {(event: TestEvent) => void} Emit */

const DEFAULT_PATTERNS = ['test', 'test/**/*', 'test-*', '*[._-]test'].map(
  (name) => `**/${name}.{js,mjs,cjs,ts,mts,cts}`,
);
const UNSUPPORTED = ['coverage', 'inspectPort', 'randomize', 'rerunFailuresFilePath', 'watch'];

/** An option: runs `--import` and `--require` if the tests are to run in this process. */
export const kPreload = Symbol('preload');

/** @param {Record<string, any>} options */
function toSettings(options) {
  validators.validateObject(options, 'options');
  const { files, globPatterns = [], cwd = process.cwd(), isolation = 'process', shard } = options;
  const { execArgv = [], argv = [], only = false, forceExit = false, setup, env } = options;
  const { timeout, signal, globalSetupPath } = options;
  if (files !== undefined) validators.validateStringArray(files, 'options.files');
  for (const [name, list] of Object.entries({ globPatterns, execArgv, argv })) {
    validators.validateStringArray(list, `options.${name}`);
  }
  if (files !== undefined && globPatterns.length > 0) {
    throw invalidArgValue(
      'options.globPatterns',
      globPatterns,
      "is not supported when specifying 'options.files'",
    );
  }
  validators.validateString(cwd, 'options.cwd');
  if (globalSetupPath !== undefined)
    validators.validateString(globalSetupPath, 'options.globalSetupPath');
  validators.validateOneOf(isolation, 'options.isolation', ['process', 'none']);
  validators.validateBoolean(only, 'options.only');
  validators.validateBoolean(forceExit, 'options.forceExit');
  if (setup !== undefined) validators.validateFunction(setup, 'options.setup');
  if (env !== undefined) validators.validateObject(env, 'options.env');
  validateLimits(options);
  if (shard !== undefined) {
    validators.validateObject(shard, 'options.shard');
    validators.validateInteger(shard.total, 'options.shard.total', 1);
    validators.validateInteger(shard.index, 'options.shard.index', 1, shard.total);
  }
  for (const name of UNSUPPORTED)
    if (options[name]) throw notImplemented(`The test runner's "${name}" option`);

  /** @param {string} name */
  const patterns = (name) =>
    [options[name] ?? []].flat().map((each, index) => toPattern(each, `options.${name}[${index}]`));
  const criteria = {
    namePatterns: patterns('testNamePatterns'),
    skipPatterns: patterns('testSkipPatterns'),
    tagFilters: toTags([options.testTagFilters ?? []].flat(), 'options.testTagFilters'),
    only: only || undefined,
  };
  const concurrency = toConcurrency(options.concurrency, true) ?? 1;
  const directory = path.resolve(cwd);
  return {
    files,
    globPatterns,
    cwd: directory,
    isolation,
    shard,
    execArgv,
    argv,
    forceExit,
    setup,
    env,
    timeout,
    signal,
    globalSetupPath,
    criteria,
    concurrency,
    preload: options[kPreload],
  };
}

/** @type {(patterns: string[], cwd: string) => string[]} */
export function findTestFiles(patterns, cwd) {
  const { globSync, statSync } = fs.default;
  /** @param {string} name */
  const exclude = (name) => path.basename(name) === 'node_modules';
  /** @type {(pattern: string) => string[]} */
  const expand = (pattern) =>
    statSync(path.resolve(cwd, pattern), { throwIfNoEntry: false })
      ? [pattern]
      : globSync(pattern, { cwd, exclude });
  const found =
    patterns.length > 0 ? patterns.flatMap(expand) : globSync(DEFAULT_PATTERNS, { cwd, exclude });
  return [...new Set(/** @type {string[]} */ (found))].sort();
}

/** @param {string} file */
function importFile(file) {
  const { href } = urls.default.pathToFileURL(file);
  return importModule(href, href);
}

/** @type {(files: string[], settings: Settings, emit: Emit) => Promise<void>} */
async function runInThisProcess(files, { criteria, timeout, cwd, preload }, emit) {
  const { promise, resolve } = Promise.withResolvers();
  const session = new Session({ criteria, timeout, emit, endsWhenIdle: true, onEnd: resolve });
  session.isHeld = true;
  setSession(session);
  process.env.NODE_TEST_WORKER_ID = '1';
  await preload?.();
  for (const name of files) {
    const file = path.resolve(cwd, name);
    session.file = file;
    await importFile(file).catch((error) => {
      const body = () => Promise.reject(error);
      session.define(session.root, 'test', {
        name,
        options: {},
        body,
        location: { file, line: 1, column: 1 },
      });
    });
  }
  session.file = undefined;
  session.isHeld = false;
  session.start();
  await promise;
  setSession(undefined);
}

/**
 * Runs the files side by side, and reports them one after another.
 * @type {(files: string[], settings: Settings, emit: Emit) => Promise<void>}
 */
async function runInProcesses(files, settings, emit) {
  const startedAt = now();
  const tally = new Tally();
  const runs = files.map((file) => ({
    file,
    held: /** @type {TestEvent[]} */ ([]),
    isDone: false,
  }));
  let shown = 0;

  function flush() {
    for (; shown < runs.length; shown++) {
      for (const event of runs[shown].held.splice(0)) {
        tally.add(event);
        const isResult = event.type === 'test:pass' || event.type === 'test:fail';
        if (isResult && event.data.nesting === 0) event.data.testNumber = tally.counts.topLevel;
        emit(event);
      }
      if (!runs[shown].isDone) return;
    }
  }

  const waiting = runs.values();
  /** @param {number} workerId */
  async function work(workerId) {
    for (const run of waiting) {
      await runFile(run.file, workerId, settings, (event) => {
        run.held.push(event);
        flush();
      });
      run.isDone = true;
      flush();
    }
  }
  await Promise.all(runs.slice(0, settings.concurrency).map((_, index) => work(index + 1)));
  tally.summary(Number((now() - startedAt).toFixed(6)), []).forEach(emit);
}

/** @type {(settings: Settings, emit: Emit) => Promise<void>} */
async function runAll(settings, emit) {
  const { shard, cwd, globalSetupPath, isolation } = settings;
  /** @type {string[]} */
  const all = settings.files ?? findTestFiles(settings.globPatterns, cwd);
  const files = shard ? all.filter((_, index) => index % shard.total === shard.index - 1) : all;
  const hooks =
    globalSetupPath === undefined ? {} : await importFile(path.resolve(cwd, globalSetupPath));
  const { globalSetup, globalTeardown } = { ...hooks.default, ...hooks };
  for (const [name, hook] of Object.entries({ globalSetup, globalTeardown })) {
    if (hook !== undefined) validators.validateFunction(hook, `globalSetupModule.${name}`);
  }
  await globalSetup?.();
  await (isolation === 'none' ? runInThisProcess : runInProcesses)(files, settings, emit);
  await globalTeardown?.();
}

/** @type {(options: Record<string, any>, emit: Emit) => Promise<void>} */
export const runTests = (options, emit) => runAll(toSettings(options), emit);

/** @param {Record<string, any>} [options] */
export function run(options = {}) {
  const settings = toSettings(options);
  const events = new stream.Readable({ objectMode: true, read() {} });
  /** @type {Emit} */
  const emit = (event) => {
    events.emit(event.type, event.data);
    events.push(event);
  };
  Promise.resolve(settings.setup?.(events))
    .then(() => runAll(settings, emit))
    .then(
      () => events.push(null),
      (error) => events.destroy(error),
    );
  return events;
}

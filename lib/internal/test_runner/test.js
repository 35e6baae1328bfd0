// A test or a suite: a node in the tree of tests, and how it runs.

import asyncHooks from '../../async_hooks.js';
import defer * as aborting from '../events/abort.js';
import { now } from '../process/clock.js';

import { asTestFailure, causeOf, testFailure } from './failure.js';
import { toConcurrency, toTags, validateExpectedFailure, validateLimits } from './options.js';
import { callBody, runHook, watchLimits } from './steps.js';
import defer * as assert from '../../assert.js';

/** @typedef {import('./failure.js').TestFailure} TestFailure */
/** @typedef {import('./steps.js').Hook} Hook */
/** @typedef {'before' | 'after' | 'beforeEach' | 'afterEach'} HookKind */

/** @type {{ run<T>(test: Test, work: () => T): T, getStore(): Test | undefined }} */
export const runningTest = new asyncHooks.AsyncLocalStorage();

/** @param {unknown} value */
const toDirective = (value) => (typeof value === 'string' ? value || true : Boolean(value));

export class Test {
  /** @type {Test[]} */
  children = [];
  /** @type {Record<HookKind, Hook[]>} */
  hooks = { before: [], after: [], beforeEach: [], afterEach: [] };
  /** @type {string[]} */
  diagnostics = [];
  /** @type {TestFailure | undefined} */
  failure = undefined;
  /** @type {'queued' | 'running' | 'done'} */
  state = 'queued';
  /** Set if the filters leave the test out. It then neither runs nor shows. */
  isLeftOut = false;
  runsOnlyMarked = false;
  nesting = 0;
  concurrency = 1;
  /** @type {readonly string[]} */
  tags = [];
  /** @type {string | boolean} */
  todo = false;
  duration = 0;
  /** @type {import('./plan.js').Plan | undefined} */
  plan = undefined;
  /** @type {(() => void)[]} What undoes the test's mocks. */
  cleanups = [];
  /** @type {object} What the test's function is given. */
  context = {};

  #startedAt = 0;
  #startedChildren = 0;
  #runningChildren = 0;
  /** @type {import('../events/abort.js').AbortController | undefined} */
  #controller = undefined;
  /** @type {PromiseWithResolvers<void>} */
  #stopped = Promise.withResolvers();
  #isStopped = false;
  /** @type {PromiseWithResolvers<void>} */
  #finished = Promise.withResolvers();
  /** @type {Promise<unknown> | undefined} A suite's function, which may still be adding tests. */
  #building = undefined;

  /**
   * @param {import('./session.js').Session} session
   * @param {Test | undefined} parent
   * @param {'test' | 'suite'} type
   * @param {import('./options.js').Definition} definition
   */
  constructor(session, parent, type, { name, options, body, location }) {
    validateLimits(options);
    validateExpectedFailure(options.expectFailure);
    this.session = session;
    this.parent = parent;
    this.type = type;
    this.name = name;
    this.body = body;
    this.location = location;
    this.options = options;
    this.id = session.nextId();
    this.nesting = parent === undefined ? -1 : parent.nesting + 1;
    this.concurrency = toConcurrency(options.concurrency) ?? parent?.concurrency ?? 1;
    /** @type {number | undefined} */
    this.timeout = options.timeout ?? parent?.timeout;
    this.tags = Object.freeze([
      ...new Set([...(parent?.tags ?? []), ...toTags(options.tags, 'options.tags')]),
    ]);
    /** @type {string | boolean} */
    this.skip = toDirective(options.skip);
    this.todo = toDirective(options.todo) || Boolean(parent?.todo);
    /** @type {any} */
    this.expectedFailure = options.expectFailure ?? parent?.expectedFailure;
  }

  get signal() {
    this.#controller ??= new aborting.AbortController();
    if (this.#isStopped) this.#controller.abort();
    return this.#controller.signal;
  }

  /** Settles when the test and all its hooks have ended, whatever the outcome. */
  get finished() {
    return this.#finished.promise;
  }

  /** @returns {Test[]} From the outermost suite to this test. */
  get lineage() {
    return this.parent === undefined ? [] : [...this.parent.lineage, this];
  }

  get isIdle() {
    return this.#runningChildren === 0 && this.#startedChildren === this.children.length;
  }

  /** Runs a suite's function, which defines its tests. */
  build() {
    if (this.skip) return;
    const define = async () => this.body?.call(this.context, this.context);
    this.#building = runningTest
      .run(this, define)
      .catch((error) => this.stop(asTestFailure(error, 'testCodeFailure')));
  }

  /** @type {(kind: HookKind, hook: Hook) => void} */
  addHook(kind, hook) {
    this.hooks[kind].push(hook);
    if (kind === 'before' && this.state === 'running') {
      this.#runBeforeHooks().catch((failure) => this.fail(failure));
    }
  }

  /** @param {TestFailure} failure */
  fail(failure) {
    this.failure ??= failure;
  }

  /**
   * Fails the test and stops waiting for its function.
   * @param {TestFailure} [failure]
   */
  stop(failure) {
    if (failure !== undefined) this.fail(failure);
    this.#isStopped = true;
    this.#stopped.resolve();
    this.#controller?.abort();
  }

  /**
   * Ends the test and those in it at once, without their hooks.
   * @param {string} reason
   */
  cancel(reason) {
    if (this.state === 'done') return;
    this.#cancelChildren(reason);
    this.stop(
      this.state === 'queued' && this.skip ? undefined : testFailure(reason, 'cancelledByParent'),
    );
    this.#finish();
  }

  /** @param {string} reason */
  #cancelChildren(reason) {
    this.#startedChildren = this.children.length;
    for (const child of this.children) child.cancel(reason);
  }

  /** Starts as many queued children as may run together. */
  startChildren() {
    while (
      this.#runningChildren < this.concurrency &&
      this.#startedChildren < this.children.length
    ) {
      const child = this.children[this.#startedChildren++];
      if (child.state !== 'queued') continue;
      this.#runningChildren++;
      runningTest.run(child, () => child.#run());
      child.finished.then(() => {
        this.#runningChildren--;
        this.startChildren();
      });
    }
    if (this.parent === undefined && this.isIdle) this.session.onIdle();
  }

  async #run() {
    if (this.#building !== undefined) await this.#building;
    if (this.state !== 'queued') return;
    this.isLeftOut = !this.session.filter.admits(this);
    if (this.isLeftOut) return this.#finish();
    this.state = 'running';
    this.#startedAt = now();
    this.session.reporter.started(this);

    if (!this.skip) {
      const { signal } = this.options;
      if (signal?.aborted) this.stop(testFailure(signal.reason, 'testAborted'));
      const limits = watchLimits({ timeout: this.timeout, signal }, (failure) =>
        this.stop(failure),
      );
      if (!this.#isStopped) await Promise.race([this.#stopped.promise, this.#perform()]);
      limits[Symbol.dispose]();
      if (this.state !== 'running') return;
      this.#cancelChildren('test did not finish before its parent and was cancelled');
      await this.tearDown();
    }
    this.#finish();
  }

  async #perform() {
    try {
      if (this.parent?.hooks.before.length) await this.parent.#runBeforeHooks();
      if (this.type === 'suite') {
        await this.#runBeforeHooks();
        this.startChildren();
      } else {
        for (const hook of this.#inherited('beforeEach')) await this.#runHook(hook);
        if (this.#isStopped) return;
        if (this.body)
          await callBody(this.body, this.context, (error) =>
            this.session.onStrayError(error, this),
          );
      }
      for (const child of this.children) await child.finished;
      await this.plan?.check();
    } catch (error) {
      if (this.state === 'running') this.fail(asTestFailure(error, 'testCodeFailure'));
    }
  }

  async #runBeforeHooks() {
    for (const hook of this.hooks.before) {
      if (!hook.hasRun) {
        hook.hasRun = true;
        hook.outcome = this.#runHook(hook);
      }
      if (hook.outcome) await hook.outcome;
    }
  }

  /** @param {Hook} hook */
  #runHook(hook) {
    return runningTest.run(hook.owner, () => runHook(hook, this.context));
  }

  /** @type {(kind: HookKind) => Hook[]} The hooks of the tests around, from the outermost in. */
  #inherited(kind) {
    const { parent } = this;
    if (parent === undefined) return [];
    const [outer, own] = [parent.#inherited(kind), parent.hooks[kind]];
    return kind === 'afterEach' ? [...own, ...outer] : [...outer, ...own];
  }

  /** Runs every hook that cleans up, even if one fails. */
  async tearDown() {
    const eachHooks = this.type === 'test' ? this.#inherited('afterEach') : [];
    for (const hook of [...eachHooks, ...this.hooks.after.splice(0)]) {
      await this.#runHook(hook)?.catch((failure) => this.fail(failure));
    }
  }

  #applyExpectedFailure() {
    const expected = this.expectedFailure;
    if (!expected || this.skip || this.type === 'suite') return;
    if (this.failure === undefined) {
      this.failure = testFailure('test was expected to fail but passed', 'expectedFailure');
      return;
    }
    const cause = causeOf(this.failure);
    const isLabelled = Object.hasOwn(expected, 'label') || Object.hasOwn(expected, 'match');
    const pattern = isLabelled ? expected.match : expected;
    this.failure = undefined;
    try {
      if (Object(pattern) !== pattern) return;
      /** @type {any} */ (assert.default).throws(() => {
        throw cause;
      }, pattern);
    } catch (mismatch) {
      this.failure = testFailure(mismatch, 'testCodeFailure');
    }
  }

  #finish() {
    if (this.state === 'done') return;
    if (this.state === 'running') {
      this.duration = now() - this.#startedAt;
      this.#applyExpectedFailure();
    }
    this.state = 'done';
    const failed = this.children.filter(
      (child) => child.failure !== undefined && !child.todo,
    ).length;
    if (failed > 0)
      this.fail(testFailure(`${failed} subtest${failed > 1 ? 's' : ''} failed`, 'subtestsFailed'));
    for (const cleanup of this.cleanups) cleanup();
    this.stop();
    this.session.reporter.finished(this);
    this.#finished.resolve();
  }
}

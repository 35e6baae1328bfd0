// One tree of tests, from its first definition to its summary.

import { setImmediate } from '../loop/immediates.js';
import { queueMicrotask } from '../loop/ticks.js';
import { now } from '../process/clock.js';
import { process } from '../process/object.js';
import defer * as inspection from '../util/inspect.js';
import { SuiteContext, TestContext } from './context.js';
import { asTestFailure, testFailure } from './failure.js';
import { Filter } from './filter.js';
import { Tally } from './tally.js';
import { runningTest, Test } from './test.js';
import { TreeReporter } from './tree_reporter.js';

/**
 * @typedef {object} SessionSettings
 * @property {import('./filter.js').Criteria} criteria
 * @property {(event: import('./tally.js').TestEvent) => void} emit
 * @property {(success: boolean) => void} onEnd
 * @property {number} [timeout]
 * @property {boolean} [endsWhenIdle] Otherwise it ends when the event loop does.
 */

const NEVER_SETTLED = 'Promise resolution is still pending but the event loop has already resolved';

export class Session {
  /** @type {string | undefined} The file whose tests are being defined. */
  file = process.argv[1];
  /** While set, tests are collected but not started. */
  isHeld = false;
  #settings;
  #tally = new Tally();
  #lastId = -1;
  #startedAt = now();
  #hasEnded = false;
  #isTearingDown = false;
  /** @type {Record<string, (error: unknown) => void>} */
  #processListeners = {
    uncaughtException: (error) =>
      this.onStrayError(error, runningTest.getStore(), 'uncaughtException'),
    unhandledRejection: (error) =>
      this.onStrayError(error, runningTest.getStore(), 'unhandledRejection'),
    beforeExit: () => this.#onLoopEmpty(),
    exit: () => this.#end('the process exited before the test finished'),
  };

  /** @param {SessionSettings} settings */
  constructor(settings) {
    this.#settings = settings;
    this.filter = new Filter(settings.criteria);
    this.reporter = new TreeReporter((type, data) => {
      this.#tally.add({ type, data });
      settings.emit({ type, data });
    });
    /** @type {Test} */
    this.root = new Test(this, undefined, 'suite', {
      name: '<root>',
      options: { timeout: settings.timeout },
    });
    this.root.context = new TestContext(this.root);
    this.root.state = 'running';
    for (const [name, listener] of Object.entries(this.#processListeners))
      process.on(name, listener);
  }

  nextId() {
    return ++this.#lastId;
  }

  /** @type {(parent: Test, type: 'test' | 'suite', definition: import('./options.js').Definition) => Promise<void>} */
  define(parent, type, definition) {
    const isLate = parent.state === 'done';
    const owner = isLate ? this.root : parent;
    const test = new Test(this, owner, type, definition);
    test.context = type === 'suite' ? new SuiteContext(test) : new TestContext(test);
    owner.children.push(test);
    this.filter.note(test);
    this.reporter.queued(test);
    if (isLate) {
      test.stop(
        testFailure(
          'test could not be started because its parent finished',
          'parentAlreadyFinished',
        ),
      );
    } else if (type === 'suite') {
      test.build();
    }

    // The tests of a file wait for its end, as a later one may be marked `only`.
    if (owner === this.root) queueMicrotask(() => this.start());
    else if (owner.state === 'running') owner.startChildren();
    return owner.state === 'running' ? test.finished : Promise.resolve();
  }

  start() {
    if (!this.isHeld) this.root.startChildren();
  }

  /** The root's `after` hooks may close what keeps the event loop alive, so they cannot wait for it. */
  onIdle() {
    const { endsWhenIdle } = this.#settings;
    if (this.root.hooks.after.length === 0 && !endsWhenIdle) return;
    setImmediate(async () => {
      if (!this.root.isIdle || this.#isTearingDown) return;
      this.#isTearingDown = true;
      await this.root.tearDown();
      this.#isTearingDown = false;
      if (endsWhenIdle) this.#end(NEVER_SETTLED);
    });
  }

  #onLoopEmpty() {
    const stuck = this.root.children.find((test) => test.state === 'running');
    if (stuck === undefined && this.root.hooks.after.length === 0) return this.#end(NEVER_SETTLED);
    // The tests after one that can never end still get their turn.
    setImmediate(() => (stuck ? stuck.cancel(NEVER_SETTLED) : this.root.tearDown()));
  }

  /**
   * Blames an error that no test function threw on the test whose work caused it.
   * @type {(error: unknown, test: Test | undefined, event?: string) => void}
   */
  onStrayError(error, test, event = 'uncaughtException') {
    if (test !== undefined && test !== this.root && test.state !== 'done') {
      test.stop(asTestFailure(error, event));
      return;
    }
    const text = error instanceof Error ? String(error) : inspection.inspect(error);
    const { file, line, column } = test?.location ?? {};
    this.root.diagnostics.push(
      file
        ? `Error: Test "${test?.name}" at ${file}:${line}:${column} generated asynchronous activity after the test ended. This activity created the error "${text}" and would have caused the test to fail, but instead triggered an ${event} event.`
        : `Error: A resource generated asynchronous activity outside any test, and triggered an ${event} event: ${inspection.inspect(error)}`,
    );
    this.#tally.success = false;
  }

  /** @param {string} reason Why the tests that are left could not finish. */
  #end(reason) {
    if (this.#hasEnded) return;
    this.#hasEnded = true;
    for (const [name, listener] of Object.entries(this.#processListeners))
      process.off(name, listener);
    const { root } = this;
    for (const test of root.children) test.cancel(reason);
    if (root.failure !== undefined) {
      const hooks = new Test(this, root, 'test', { name: this.file ?? root.name, options: {} });
      root.children.push(hooks);
      hooks.fail(root.failure);
      hooks.cancel(reason);
    }
    const duration = Number((now() - this.#startedAt).toFixed(6));
    this.#tally.summary(duration, root.diagnostics, this.file).forEach(this.#settings.emit);
    this.#settings.onEnd(this.#tally.success);
  }
}

// What the function of a test or of a suite is given.

import defer * as assert from '../../assert.js';
import { clearTimeout, setTimeout, TIMEOUT_MAX } from '../loop/timers.js';
import { process } from '../process/object.js';
import { validateFunction, validateNumber, validateObject, validateString } from '../validators.js';
import defer * as falsy from '../assert/assertions.js';
import { testFailure } from './failure.js';
import defer * as mocking from './mock/tracker.js';
import { toDefinition, validateLimits } from './options.js';
import { Plan } from './plan.js';
import defer * as snapshots from './snapshots.js';

/** @typedef {import('./test.js').Test} Test */

const NOT_ASSERTIONS = ['AssertionError', 'Assert', 'strict'];

/** @type {Map<string, Function>} */
const customAssertions = new Map();

/** @type {(name: string, assertion: Function) => void} */
export function register(name, assertion) {
  validateString(name, 'name');
  validateFunction(assertion, 'fn');
  customAssertions.set(name, assertion);
}

/** @type {(test: Test, kind: import('./test.js').HookKind, body: unknown, options?: object) => void} */
export function addHook(test, kind, body, options = {}) {
  validateFunction(body, 'fn');
  validateLimits(options);
  test.addHook(kind, { ...options, body, owner: test });
}

/** @type {(test: Test, context: TestContext) => Record<string, Function>} */
function countedAssertions(test, context) {
  const standard = Object.entries(assert.default).filter(
    ([name]) => !NOT_ASSERTIONS.includes(name),
  );
  /** @type {Record<string, Function>} */
  const all = {
    ...Object.fromEntries(standard),
    ok: (/** @type {unknown[]} */ ...args) =>
      void (args[0] || falsy.failFalsy(undefined, counted.ok, args)),
    snapshot: (/** @type {unknown} */ value, options = {}) =>
      snapshots.checkSnapshot(context, value, options),
    fileSnapshot: snapshots.checkFileSnapshot,
    ...Object.fromEntries(customAssertions),
  };
  /** @type {Record<string, Function>} */
  const counted = Object.create(null);
  for (const [name, assertion] of Object.entries(all)) {
    counted[name] = (/** @type {unknown[]} */ ...args) => {
      test.plan?.count();
      return assertion.apply(context, args);
    };
  }
  return counted;
}

export class SuiteContext {
  #test;

  /** @param {Test} test */
  constructor(test) {
    this.#test = test;
  }

  get name() {
    return this.#test.name;
  }

  get fullName() {
    return this.#test.lineage.map(({ name }) => name).join(' > ') || this.name;
  }

  get filePath() {
    return this.#test.session.file;
  }

  get signal() {
    return this.#test.signal;
  }

  get tags() {
    return this.#test.tags;
  }

  get passed() {
    return this.#test.failure === undefined;
  }

  get error() {
    return this.#test.failure ?? null;
  }

  get attempt() {
    return 0;
  }

  get workerId() {
    return Number(process.env.NODE_TEST_WORKER_ID) || undefined;
  }

  /** @param {string} message */
  diagnostic(message) {
    this.#test.diagnostics.push(message);
  }

  /** @type {(message: string, data?: unknown) => void} */
  log(message, data) {
    validateString(message, 'message');
    this.#test.session.reporter.logged(this.#test, message, data);
  }
}

export class TestContext extends SuiteContext {
  #test;
  /** @type {Record<string, Function> | undefined} */
  #assert = undefined;
  /** @type {mocking.MockTracker | undefined} */
  #mock = undefined;

  /** @param {Test} test */
  constructor(test) {
    super(test);
    this.#test = test;
    if (test.options.plan !== undefined) this.plan(test.options.plan);
  }

  get assert() {
    this.#assert ??= countedAssertions(this.#test, this);
    return this.#assert;
  }

  get mock() {
    if (this.#mock === undefined) {
      this.#mock = new mocking.MockTracker();
      this.#test.cleanups.push(() => this.#mock?.reset());
    }
    return this.#mock;
  }

  /** @type {(count: number, options?: { wait?: boolean | number }) => void} */
  plan(count, options = {}) {
    if (this.#test.plan) throw testFailure('cannot set plan more than once', 'testCodeFailure');
    validateObject(options, 'options');
    this.#test.plan = new Plan(count, options.wait);
  }

  /** @param {boolean} isOn */
  runOnly(isOn) {
    this.#test.runsOnlyMarked = Boolean(isOn);
  }

  /** @param {string} [reason] */
  skip(reason) {
    this.#test.skip = reason || true;
  }

  /** @param {string} [reason] */
  todo(reason) {
    this.#test.todo = reason || true;
  }

  /** @param {unknown[]} args */
  test(...args) {
    this.#test.plan?.count();
    return this.#test.session.define(
      this.#test,
      'test',
      toDefinition(args, TestContext.prototype.test),
    );
  }

  /** @type {(body: Function, options?: object) => void} */
  before(body, options) {
    addHook(this.#test, 'before', body, options);
  }

  /** @type {(body: Function, options?: object) => void} */
  after(body, options) {
    addHook(this.#test, 'after', body, options);
  }

  /** @type {(body: Function, options?: object) => void} */
  beforeEach(body, options) {
    addHook(this.#test, 'beforeEach', body, options);
  }

  /** @type {(body: Function, options?: object) => void} */
  afterEach(body, options) {
    addHook(this.#test, 'afterEach', body, options);
  }

  /**
   * Calls `condition` until it does not throw, and gives what it then returns.
   * @type {(condition: () => unknown, options?: { interval?: number, timeout?: number }) => Promise<unknown>}
   */
  waitFor(condition, options = {}) {
    validateFunction(condition, 'condition');
    validateObject(options, 'options');
    const { interval = 50, timeout = 1000 } = options;
    validateNumber(interval, 'options.interval', 0, TIMEOUT_MAX);
    validateNumber(timeout, 'options.timeout', 0, TIMEOUT_MAX);

    const { promise, resolve, reject } = Promise.withResolvers();
    /** @type {ErrorOptions | undefined} */
    let lastFailure;
    /** @type {unknown} */
    let retry;
    let isOver = false;
    const deadline = setTimeout(() => {
      isOver = true;
      clearTimeout(retry);
      reject(new Error('waitFor() timed out', lastFailure));
    }, timeout);
    async function poll() {
      try {
        resolve(await condition());
        clearTimeout(deadline);
      } catch (cause) {
        lastFailure = { cause };
        if (!isOver) retry = setTimeout(poll, interval);
      }
    }
    poll();
    return promise;
  }
}

import { defineLazyProperty } from './internal/lazy_property.js';
import { addHook, register } from './internal/test_runner/context.js';
import { currentParent } from './internal/test_runner/current.js';
import defer * as mocking from './internal/test_runner/mock/tracker.js';
import { toDefinition } from './internal/test_runner/options.js';
import defer * as running from './internal/test_runner/run.js';
import defer * as snapshots from './internal/test_runner/snapshots.js';
import { runningTest } from './internal/test_runner/test.js';

/** @type {(type: 'test' | 'suite', overrides?: object) => (...args: unknown[]) => Promise<void>} */
function definer(type, overrides) {
  return function test(...args) {
    const parent = currentParent();
    return parent.session.define(parent, type, toDefinition(args, test, overrides));
  };
}

/** @param {'test' | 'suite'} type */
function withShorthands(type) {
  const marks = ['expectFailure', 'skip', 'todo', 'only'];
  return Object.assign(
    definer(type),
    Object.fromEntries(marks.map((mark) => [mark, definer(type, { [mark]: true })])),
  );
}

/** @type {(kind: import('./internal/test_runner/test.js').HookKind) => (body: Function, options?: object) => void} */
const hook = (kind) => (body, options) => addHook(currentParent(), kind, body, options);

const test = withShorthands('test');
const suite = withShorthands('suite');

Object.assign(test, {
  after: hook('after'),
  afterEach: hook('afterEach'),
  before: hook('before'),
  beforeEach: hook('beforeEach'),
  describe: suite,
  getTestContext: () => runningTest.getStore()?.context,
  it: test,
  run: (/** @type {object} */ options) => running.run(options),
  suite,
  test,
  assert: { register },
});
defineLazyProperty(test, 'mock', () => new mocking.MockTracker());
defineLazyProperty(test, 'snapshot', () => ({
  setDefaultSnapshotSerializers: snapshots.setDefaultSnapshotSerializers,
  setResolveSnapshotPath: snapshots.setResolveSnapshotPath,
}));

export default test;

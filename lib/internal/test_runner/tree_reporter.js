// Turns what happens to tests into events. Results come in the order of definition.

/** @typedef {import('./test.js').Test} Test */
/** @typedef {{ next: number, shown: number, isAnnounced: boolean }} Progress */

/** @param {Test} test */
const identityOf = ({ name, nesting, id, parent, tags, location }) => ({
  name,
  nesting,
  testId: id,
  parentId: parent?.id,
  tags,
  ...location,
});

/** @type {(test: Test, testNumber: number) => Record<string, any>} */
function resultOf(test, testNumber) {
  const { failure, skip, todo, expectedFailure, type } = test;
  const classname = test.lineage
    .slice(0, -1)
    .map(({ name }) => name)
    .join('.');
  const owner = classname && { classname };
  const details = {
    duration_ms: Number(test.duration.toFixed(6)),
    type,
    ...(failure && { error: failure }),
    ...owner,
  };
  const label = expectedFailure?.label ?? expectedFailure;
  const expectation = expectedFailure &&
    type === 'test' && { expectFailure: typeof label === 'string' ? label : true };
  return {
    ...identityOf(test),
    testNumber,
    details,
    ...owner,
    ...(skip ? { skip } : todo ? { todo } : expectation),
  };
}

export class TreeReporter {
  /** @type {WeakMap<Test, Progress>} */
  #progress = new WeakMap();
  /** @type {WeakMap<Test, number>} */
  #positions = new WeakMap();
  #emit;

  /** @param {(type: string, data: Record<string, any>) => void} emit */
  constructor(emit) {
    this.#emit = emit;
  }

  /** @param {Test} test */
  queued(test) {
    this.#positions.set(test, test.parent?.children.length ?? 0);
    this.#emit('test:enqueue', { ...identityOf(test), type: test.type });
  }

  /** @param {Test} test */
  started(test) {
    this.#emit('test:dequeue', { ...identityOf(test), type: test.type });
  }

  /** @type {(test: Test, message: string, data: unknown) => void} */
  logged(test, message, data) {
    this.#emit('test:log', { ...identityOf(test), message, data });
  }

  /** @param {Test} test */
  finished(test) {
    if (!test.isLeftOut) {
      const result = resultOf(test, this.#positions.get(test) ?? 0);
      result.details.passed = test.failure === undefined;
      this.#emit('test:complete', result);
    }
    this.#reportChildren(test.session.root);
  }

  /** @param {Test} test */
  #progressOf(test) {
    let progress = this.#progress.get(test);
    if (progress === undefined) {
      progress = { next: 0, shown: 0, isAnnounced: false };
      this.#progress.set(test, progress);
    }
    return progress;
  }

  /** @param {Test} parent */
  #reportChildren(parent) {
    const progress = this.#progressOf(parent);
    while (progress.next < parent.children.length) {
      const child = parent.children[progress.next];
      if (!child.isLeftOut) this.#reportChildren(child);
      if (child.state !== 'done') return;
      progress.next++;
      if (!child.isLeftOut) this.#report(child, ++progress.shown);
    }
  }

  /** @type {(test: Test, testNumber: number) => void} */
  #report(test, testNumber) {
    for (const each of test.lineage) {
      const progress = this.#progressOf(each);
      if (!progress.isAnnounced) this.#emit('test:start', identityOf(each));
      progress.isAnnounced = true;
    }
    const { nesting, location } = test;
    const count = this.#progressOf(test).shown;
    if (count > 0) this.#emit('test:plan', { nesting: nesting + 1, count, ...location });
    this.#emit(test.failure ? 'test:fail' : 'test:pass', resultOf(test, testNumber));
    for (const message of test.diagnostics) {
      this.#emit('test:diagnostic', { nesting, message, level: 'info', ...location });
    }
  }
}

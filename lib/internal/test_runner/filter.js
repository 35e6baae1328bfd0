// Which tests run: by name, by tag and by the `only` mark.

/** @typedef {import('./test.js').Test} Test */
/** @typedef {{ namePatterns: RegExp[], skipPatterns: RegExp[], tagFilters: string[], only?: boolean }} Criteria */

/** @type {(test: Test, patterns: RegExp[]) => boolean} */
function matchesName(test, patterns) {
  let fullName = '';
  return test.lineage.some(({ name }) => {
    fullName = `${fullName} ${name}`.trim();
    return patterns.some((pattern) => name.search(pattern) >= 0 || fullName.search(pattern) >= 0);
  });
}

export class Filter {
  #criteria;
  /** @type {WeakSet<Test>} The suites that have a test marked `only` somewhere in them. */
  #holdsMarked = new WeakSet();

  /** @param {Criteria} criteria With `only` unset, the marks count as soon as there is one. */
  constructor(criteria) {
    this.#criteria = criteria;
  }

  /** @param {Test} test */
  note(test) {
    if (!test.options.only) return;
    for (let outer = test.parent; outer?.type === 'suite'; outer = outer.parent)
      this.#holdsMarked.add(outer);
  }

  /** @param {Test} test */
  #passesOnly(test) {
    const { only } = this.#criteria;
    const { parent } = test;
    if (only === false || parent === undefined || test.options.only || this.#holdsMarked.has(test))
      return true;
    return !(
      parent.runsOnlyMarked ||
      this.#holdsMarked.has(parent) ||
      (only && test.nesting === 0)
    );
  }

  /** @type {(test: Test) => boolean} */
  admits(test) {
    const { namePatterns, skipPatterns, tagFilters } = this.#criteria;
    if (test.failure !== undefined) return true;
    if (!this.#passesOnly(test) || (skipPatterns.length > 0 && matchesName(test, skipPatterns)))
      return false;
    const isChosen =
      (namePatterns.length === 0 || matchesName(test, namePatterns)) &&
      tagFilters.every((tag) => test.tags.includes(tag));
    return isChosen || test.children.some((child) => this.admits(child));
  }
}

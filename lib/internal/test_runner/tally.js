// Counts results, and words the summary that ends a run.

import { isCancellation } from './failure.js';

/** @typedef {{ type: string, data: Record<string, any> }} TestEvent */

export class Tally {
  counts = {
    tests: 0,
    failed: 0,
    passed: 0,
    cancelled: 0,
    skipped: 0,
    todo: 0,
    topLevel: 0,
    suites: 0,
  };
  success = true;

  /** @param {TestEvent} event */
  add({ type, data }) {
    if (type !== 'test:pass' && type !== 'test:fail') return;
    const { counts } = this;
    if (data.nesting === 0) counts.topLevel++;
    if (type === 'test:fail' && !data.todo) this.success = false;
    if (data.details.type === 'suite') {
      counts.suites++;
      return;
    }
    counts.tests++;
    if (data.skip) counts.skipped++;
    else if (data.todo) counts.todo++;
    else if (type === 'test:pass') counts.passed++;
    else if (isCancellation(data.details.error)) counts.cancelled++;
    else counts.failed++;
  }

  /** @type {(duration: number, notes: string[], file?: string) => TestEvent[]} */
  summary(duration, notes, file) {
    const { counts, success } = this;
    const { tests, suites, passed: pass, failed: fail, cancelled, skipped, todo } = counts;
    const figures = { tests, suites, pass, fail, cancelled, skipped, todo, duration_ms: duration };
    const lines = [...notes, ...Object.entries(figures).map((figure) => figure.join(' '))];
    return [
      { type: 'test:plan', data: { nesting: 0, count: counts.topLevel } },
      ...lines.map((message) => ({
        type: 'test:diagnostic',
        data: { nesting: 0, message, level: 'info' },
      })),
      { type: 'test:summary', data: { success, counts, duration_ms: duration, file } },
    ];
  }
}

import assert from 'node:assert/strict';
import { createHistogram, timerify } from 'node:perf_hooks';
import { test } from 'node:test';
import { runDevir } from '../support/program.js';

function nextEntries(type) {
  return new Promise((resolve) => {
    new PerformanceObserver((list, observer) => {
      observer.disconnect();
      resolve(list.getEntries());
    }).observe({ type });
  });
}

test('a measure spans its marks and reaches observers', async () => {
  const observed = nextEntries('measure');
  performance.mark('from', { startTime: 2 });
  performance.mark('to', { startTime: 7 });
  const measure = performance.measure('span', 'from', 'to');
  assert.deepEqual([measure.startTime, measure.duration], [2, 5]);
  assert.equal((await observed)[0], measure);
  performance.clearMarks();
  assert.throws(() => performance.measure('span', 'from'), { name: 'SyntaxError' });
});

test('a timed function keeps its result and reports its arguments', async () => {
  const observed = nextEntries('function');
  assert.equal(timerify(Math.max)(1, 2), 2);
  assert.deepEqual((await observed)[0].detail, [1, 2]);
});

test('a garbage collection reaches observers', async () => {
  const code = `new PerformanceObserver((list, observer) => {
    observer.disconnect();
    console.log(list.getEntries()[0].entryType);
  }).observe({ type: 'gc' });
  gc();`;
  assert.equal((await runDevir(['--expose-gc', '-e', code])).stdout, 'gc\n');
});

test('a histogram keeps three significant figures over a wide range', () => {
  const histogram = createHistogram();
  for (let rank = 1; rank <= 1000; rank++) histogram.record(rank ** 4);
  assert.deepEqual([histogram.count, histogram.min, histogram.max], [1000, 1, 1e12]);
  for (const percentile of [1, 50, 99.9]) {
    assert.ok(Math.abs(histogram.percentile(percentile) / (percentile * 10) ** 4 - 1) < 0.001);
  }
});

// What tracing and metrics libraries do for each request.
'use strict';
const { AsyncLocalStorage, AsyncResource } = require('node:async_hooks');
const channels = require('node:diagnostics_channel');
const fs = require('node:fs');
const { createHistogram } = require('node:perf_hooks');
const { inFlight, repeat } = require('../harness.cjs');

module.exports = {
  'async-context/bind': () => () => repeat(200_000, (i) => AsyncResource.bind(() => i & 1)()),
  'diagnostics/trace': () => {
    const channel = channels.tracingChannel('query');
    let seen = 0;
    channel.subscribe({ start: () => seen++, asyncEnd: () => seen++ });
    return () => inFlight(400_000, 1, () => channel.tracePromise(async () => seen & 1, {}));
  },
  'performance/measure': () => () =>
    repeat(40_000, (i) => {
      performance.mark('start');
      const { name } = performance.measure('request', 'start');
      if (i % 100 === 99) {
        performance.clearMarks();
        performance.clearMeasures();
      }
      return name.length;
    }),
  'performance/histogram': () => () => {
    const histogram = createHistogram();
    for (let i = 0; i < 4_000_000; i++) histogram.record(1 + (i % 5000));
    return histogram.count;
  },
  'async-context/across-io': (dir) => {
    const storage = new AsyncLocalStorage();
    const handle = () =>
      new Promise((resolve) => fs.stat(dir, () => setImmediate(() => resolve(storage.getStore()))));
    return () => inFlight(20_000, 16, (i) => storage.run(i & 1, handle));
  },
};

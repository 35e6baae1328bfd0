import * as native from 'native:v8';

/** @type {Record<number, string>} */
const GC_TYPES = {
  1: 'Scavenge',
  2: 'MinorMarkSweep',
  4: 'MarkSweepCompact',
  8: 'IncrementalMarking',
  16: 'ProcessWeakCallbacks',
};

/** What each running profiler has seen. @type {Set<import('native:v8').Collection[]>} */
const logs = new Set();

/** @param {boolean} keepsRecording */
function collect(keepsRecording) {
  for (const collection of native.recordCollections(keepsRecording)) {
    for (const log of logs) log.push(collection);
  }
}

/** @param {import('native:v8').Figures} figures */
const camelCased = (figures) =>
  Object.fromEntries(
    figures.map(([name, value]) => [
      name.replace(/_(.)/g, (_, first) => first.toUpperCase()),
      value,
    ]),
  );

/** @param {import('native:v8').Heap} heap */
const describeHeap = ([totals, spaces]) => ({
  heapStatistics: camelCased(totals),
  heapSpaceStatistics: spaces.map(([spaceName, figures]) => ({
    spaceName,
    ...camelCased(figures),
  })),
});

export class GCProfiler {
  /** @type {import('native:v8').Collection[] | undefined} */
  #log;
  #startTime = 0;

  start() {
    if (this.#log) return;
    collect(true);
    this.#log = [];
    this.#startTime = Date.now();
    logs.add(this.#log);
  }

  stop() {
    const log = this.#log;
    if (!log) return undefined;
    collect(logs.size > 1);
    logs.delete(log);
    this.#log = undefined;
    const statistics = log.map(([type, cost, before, after]) => ({
      gcType: GC_TYPES[type],
      beforeGC: describeHeap(before),
      cost,
      afterGC: describeHeap(after),
    }));
    return { version: 1, startTime: this.#startTime, statistics, endTime: Date.now() };
  }

  [Symbol.dispose]() {
    this.stop();
  }
}

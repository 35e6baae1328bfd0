import { defineLazyProperty } from './internal/lazy_property.js';
import { load } from './internal/library.js';
import { Performance, performance } from './internal/performance/globals.js';

/** Each module with the exports of it that are members. */
const LAZY_MEMBERS = {
  entries: ['PerformanceEntry', 'PerformanceMark', 'PerformanceMeasure'],
  observers: ['PerformanceObserver', 'PerformanceObserverEntryList'],
  resources: ['PerformanceResourceTiming'],
  histogram: ['createHistogram', 'monitorEventLoopDelay'],
  loop_timing: ['eventLoopUtilization'],
  timerify: ['timerify'],
};

/** V8's numbers for the kinds of garbage collection and their flags. */
const constants = {
  NODE_PERFORMANCE_GC_MINOR: 1,
  NODE_PERFORMANCE_GC_MINOR_MARK_SWEEP: 2,
  NODE_PERFORMANCE_GC_MAJOR: 4,
  NODE_PERFORMANCE_GC_INCREMENTAL: 8,
  NODE_PERFORMANCE_GC_WEAKCB: 16,
  NODE_PERFORMANCE_GC_FLAGS_NO: 0,
  NODE_PERFORMANCE_GC_FLAGS_CONSTRUCT_RETAINED: 2,
  NODE_PERFORMANCE_GC_FLAGS_FORCED: 4,
  NODE_PERFORMANCE_GC_FLAGS_SYNCHRONOUS_PHANTOM_PROCESSING: 8,
  NODE_PERFORMANCE_GC_FLAGS_ALL_AVAILABLE_GARBAGE: 16,
  NODE_PERFORMANCE_GC_FLAGS_ALL_EXTERNAL_MEMORY: 32,
  NODE_PERFORMANCE_GC_FLAGS_SCHEDULE_IDLE: 64,
};

const perfHooks = { Performance, performance, constants };
for (const [module, names] of Object.entries(LAZY_MEMBERS)) {
  for (const name of names) {
    defineLazyProperty(perfHooks, name, () => load(`internal/performance/${module}`)[name]);
  }
}

export default perfHooks;

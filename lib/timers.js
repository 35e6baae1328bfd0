import { defineLazyProperty } from './internal/lazy_property.js';
import { clearImmediate, setImmediate } from './internal/loop/immediates.js';
import { clearInterval, clearTimeout, setInterval, setTimeout } from './internal/loop/timers.js';
import defer * as promises from './timers/promises.js';

const timers = {
  setTimeout,
  clearTimeout,
  setImmediate,
  clearImmediate,
  setInterval,
  clearInterval,
};
defineLazyProperty(timers, 'promises', () => promises.default);

export default timers;

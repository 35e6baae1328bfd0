import { unavailable } from './internal/unavailable.js';

export default {
  ...unavailable('inspector', ['Session', 'open', 'waitForDebugger']),
  // No inspector is ever active, which is what these two mean in Node too.
  url: () => undefined,
  close() {},
};

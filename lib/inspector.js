import { Session } from './internal/inspector/session.js';
import { unavailable } from './internal/unavailable.js';

export default {
  Session,
  ...unavailable('inspector', ['open', 'waitForDebugger']),
  // No inspector is ever active, which is what these two mean in Node too.
  url: () => undefined,
  close() {},
};

import { unavailable } from './internal/unavailable.js';

export default unavailable('trace_events', ['createTracing', 'getEnabledCategories']);

import { unavailable } from './internal/unavailable.js';

export default unavailable('sqlite', ['DatabaseSync', 'StatementSync', 'Session', 'backup']);

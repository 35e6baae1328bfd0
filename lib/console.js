import { console } from './internal/console/global.js';

export default console;

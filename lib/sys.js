import { process } from './internal/process/object.js';
import util from './util.js';

process.emitWarning('sys is deprecated. Use `node:util` instead.', 'DeprecationWarning', 'DEP0025');

export default util;

import { unavailable } from './internal/unavailable.js';

export default unavailable('wasi', ['WASI']);

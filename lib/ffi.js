import { unavailable } from './internal/unavailable.js';

export default unavailable('ffi', ['DynamicLibrary', 'dlopen', 'dlclose', 'dlsym']);

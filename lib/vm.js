import * as native from 'native:vm';
import { isFlagOn } from './internal/flags.js';
import { clearInterval, setInterval } from './internal/loop/timers.js';
import { process } from './internal/process/object.js';
import { validateObject, validateOneOf } from './internal/validators.js';
import {
  contextOf,
  createContext,
  createContextForRun,
  DONT_CONTEXTIFY,
  isContext,
} from './internal/vm/contexts.js';
import defer * as modules from './internal/vm/module.js';
import { compileFunction, Script } from './internal/vm/script.js';
import { USE_MAIN_CONTEXT_DEFAULT_LOADER } from './internal/vm/source.js';

/** @typedef {string | Record<string, any>} Options A string is the filename. */

/** @param {Options} [options] */
const asObject = (options) => (typeof options === 'string' ? { filename: options } : options);

/** @type {(code: string, options?: Options) => Script} */
function createScript(code, options) {
  return new Script(code, options);
}

/** @type {(code: string, options?: Options) => any} */
function runInThisContext(code, options) {
  return new Script(code, options).runInThisContext(asObject(options));
}

/** @type {(code: string, sandbox: object, options?: Options) => any} */
function runInContext(code, sandbox, options) {
  contextOf(sandbox, 'contextifiedObject');
  return new Script(code, options).runInContext(sandbox, asObject(options));
}

/** @type {(code: string, sandbox?: object, options?: Options) => any} */
function runInNewContext(code, sandbox, options) {
  return runInContext(code, createContextForRun(sandbox, asObject(options)), options);
}

let hasWarned = false;

/** @param {{ mode?: string, execution?: string }} [options] */
function measureMemory(options = {}) {
  if (!hasWarned) {
    process.emitWarning(
      'vm.measureMemory is an experimental feature and might change at any time',
      'ExperimentalWarning',
    );
  }
  hasWarned = true;
  validateObject(options, 'options');
  const { mode = 'summary', execution = 'default' } = options;
  validateOneOf(mode, 'options.mode', ['summary', 'detailed']);
  validateOneOf(execution, 'options.execution', ['default', 'eager']);
  const measured = native.measureMemory(mode === 'detailed', execution === 'eager');
  if (execution === 'default') return measured;
  // V8's tasks do not keep the loop alive.
  const keepAlive = setInterval(() => {}, 1000);
  return measured.finally(() => clearInterval(keepAlive));
}

const vm = {
  Script,
  createContext,
  createScript,
  runInContext,
  runInNewContext,
  runInThisContext,
  isContext,
  compileFunction,
  measureMemory,
  constants: Object.freeze({ __proto__: null, USE_MAIN_CONTEXT_DEFAULT_LOADER, DONT_CONTEXTIFY }),
};

// Test runners choose how to load ES modules by whether these exist.
if (isFlagOn('--experimental-vm-modules')) {
  const { Module, SourceTextModule, SyntheticModule } = modules;
  Object.assign(vm, { Module, SourceTextModule, SyntheticModule });
}

export default vm;

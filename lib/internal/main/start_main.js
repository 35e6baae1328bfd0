import * as resolver from 'native:resolver';
import defer * as output from '../console/global.js';
import defer * as diagnostics from '../diagnostics/start.js';
import { flagValue, isFlagOn } from '../flags.js';
import { enableCodeCache } from '../modules/code_cache.js';
import { Module } from '../modules/module_class.js';
import { process } from '../process/object.js';
import { afterPreloads, exposeBuiltins, runText } from './run.js';

const DIAGNOSTIC_FLAGS = ['--trace-loop', '--virtual-time', '--warn-blocked', '--why-alive'];

/**
 * @param {string} source
 * @param {string} name
 */
function runCode(source, name) {
  exposeBuiltins();
  const value = runText(source, name, flagValue('--input-type'));
  if (isFlagOn('--print')) output.console.log(value);
}

/** Starts what the command line names. */
export function startMain() {
  enableCodeCache();
  if (DIAGNOSTIC_FLAGS.some((flag) => isFlagOn(flag))) diagnostics.startDiagnostics();
  const code = flagValue('--eval');
  const file = process.argv[1];
  if (code !== undefined) {
    afterPreloads(() => runCode(code, '[eval]'));
  } else if (file !== undefined && file !== '-') {
    process.argv[1] = resolver.absolutePath(file);
    afterPreloads(() => Module.runMain(process.argv[1]));
  } else {
    afterPreloads(() => runCode(resolver.readSource('/dev/stdin'), '[stdin]'));
  }
}

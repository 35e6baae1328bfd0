import * as resolver from 'native:resolver';
import { isTerminal } from 'native:runtime';
import defer * as output from '../console/global.js';
import defer * as diagnostics from '../diagnostics/start.js';
import { flagValue, isFlagOn } from '../flags.js';
import { enableCodeCache } from '../modules/code_cache.js';
import { Module } from '../modules/module_class.js';
import { process } from '../process/object.js';
import defer * as stdio from '../process/stdio.js';
import defer * as repl from '../repl/standalone.js';
import defer * as tests from '../test_runner/command.js';
import defer * as check from './check.js';
import defer * as profile from './cpu_profile.js';
import defer * as failure from './fail.js';
import defer * as help from './help.js';
import { afterPreloads, exposeBuiltins, runText } from './run.js';
import defer * as scripts from './run_script.js';
import defer * as watcher from './watch.js';
import defer * as watched from './watched.js';

const STDIN = 0;
const STDOUT = 1;

const GRANT_FLAGS = [
  '--allow-child-process',
  '--allow-fs-read',
  '--allow-fs-write',
  '--allow-net',
  '--allow-worker',
];
const DIAGNOSTIC_FLAGS = ['--trace-loop', '--virtual-time', '--warn-blocked', '--why-alive'];

/**
 * @param {string} source
 * @param {string} name
 */
function runCode(source, name) {
  const inputType = flagValue('--input-type');
  if (isFlagOn('--check')) return check.checkSource(source, name, inputType);
  exposeBuiltins();
  const value = runText(source, name, inputType);
  if (!isFlagOn('--print')) return;
  // A promise is shown as it is in the end.
  if (value instanceof Promise) process.once('exit', () => output.console.log(value));
  else output.console.log(value);
}

async function runStandardInput() {
  let source = '';
  for await (const text of process.stdin.setEncoding('utf8')) source += text;
  process.nextTick(runCode, source.replace(/^\uFEFF/, ''), '[stdin]');
}

/** What the command line asks about devir itself, if anything. */
function answer() {
  if (isFlagOn('--version')) return help.version();
  if (isFlagOn('--help')) return help.HELP;
  const shell = isFlagOn('--completion-bash') ? 'bash' : flagValue('--completion');
  return shell && help.completions(shell);
}

function startProgram() {
  const code = flagValue('--eval');
  const file = process.argv[1];
  if (code === undefined && file !== undefined && file !== '-') {
    if (isFlagOn('--check')) check.checkFile(file);
    else Module.runMain(file);
  } else if (isFlagOn('--interactive') || (code === undefined && !file && isTerminal(STDIN))) {
    repl.startStandalone(() => code !== undefined && runCode(code, '[eval]'));
  } else if (code !== undefined) runCode(code, '[eval]');
  else runStandardInput();
}

/** Starts what the command line names. */
export function startMain() {
  const text = answer();
  if (text !== undefined) return stdio.writeOutput(STDOUT, text);
  // Whoever passes one of these takes all the rest to be denied.
  const grant = GRANT_FLAGS.find((flag) => isFlagOn(flag));
  if (grant && !isFlagOn('--permission')) failure.fail(`--permission is required for ${grant}`, 1);
  enableCodeCache();
  const script = flagValue('--run');
  if (script !== undefined) return scripts.runScript(script, process.argv.slice(1));

  const watchFd = process.env.DEVIR_WATCH_FD;
  if (watchFd !== undefined) watched.reportLoadsTo(Number(watchFd));
  else if (isFlagOn('--watch') || flagValue('--watch-path')) return watcher.watch();

  if (isFlagOn('--test')) return tests.runTestCommand(process.argv.slice(1));
  if (DIAGNOSTIC_FLAGS.some((flag) => isFlagOn(flag))) diagnostics.startDiagnostics();
  if (isFlagOn('--cpu-prof')) profile.profileUntilExit();
  const file = process.argv[1];
  if (file !== undefined && file !== '-' && flagValue('--eval') === undefined) {
    process.argv[1] = resolver.absolutePath(file);
  }
  afterPreloads(startProgram);
}

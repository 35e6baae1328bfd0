// The REPL that `devir` starts when it has no program.

import { beat } from 'native:interrupt_key';
import { printError } from 'native:runtime';
import { flagValue } from '../flags.js';
import { setInterval } from '../loop/timers.js';
import { loadBuiltin } from '../modules/builtins.js';
import { atExit } from '../process/exit.js';
import { process } from '../process/object.js';
import { interruption, REPL_MODE_SLOPPY, REPL_MODE_STRICT } from './evaluator.js';
import defer * as persistence from './persistence.js';
import { kSession, kStandalone, REPLServer } from './server.js';
import defer * as sharing from './shared_terminal.js';

const HISTORY_SIZE = 1000;
const BEAT_MS = 100;

/** @param {any} repl */
function ownTerminal(repl) {
  const streams = [process.stdout, process.stderr].filter((stream) => stream.isTTY);
  const terminal = new sharing.SharedTerminal(repl, streams);
  atExit(() => terminal.release());
  repl.on('close', () => repl.clearLine());
  for (const signal of ['SIGTERM', 'SIGHUP']) {
    process.on(signal, function restoreAndDie() {
      if (process.listenerCount(signal) > 1) return;
      terminal.release();
      repl._setRawMode(false);
      process.off(signal, restoreAndDie).kill(process.pid, signal);
    });
  }

  // An input has its own way to be interrupted. This is for what runs later, such as a timer.
  const { evaluator } = repl[kSession];
  evaluator.onRunning = (/** @type {boolean} */ isRunning) => beat(!isRunning);
  setInterval(() => {
    if (!beat(true)) return;
    if (repl[kSession].isBusy) repl[kSession].abandon();
    else throw interruption();
  }, BEAT_MS).unref();
}

/** @param {() => void} runFirst The code of `--eval`. */
export function startStandalone(runFirst) {
  if (flagValue('--input-type') !== undefined) {
    printError('Cannot specify --input-type for REPL\n');
    process.exit(9);
  }
  const { env, stdin, stdout } = process;
  stdout.write(`Welcome to devir ${process.versions.devir}.\nType ".help" for more information.\n`);
  const historySize = Number(env.NODE_REPL_HISTORY_SIZE);
  const repl = new REPLServer({
    [kStandalone]: true,
    useGlobal: true,
    breakEvalOnSigint: true,
    terminal: Boolean(stdin.isTTY && stdout.isTTY && env.TERM !== 'dumb' && !env.NODE_NO_READLINE),
    historySize: historySize > 0 ? historySize : HISTORY_SIZE,
    replMode:
      env.NODE_REPL_MODE?.trim().toLowerCase() === 'strict' ? REPL_MODE_STRICT : REPL_MODE_SLOPPY,
  });
  Object.assign(loadBuiltin('repl'), { repl });
  // With its terminal gone, a REPL has nobody to report to, and trying would fail for ever.
  for (const emitter of [repl, stdout]) emitter.on('error', () => process.exit(1));
  repl.on('exit', () => process.exit());
  process.on('SIGINT', () => process.listenerCount('SIGINT') === 1 && repl[kSession].interrupt());
  if (repl.terminal) {
    ownTerminal(repl);
  }
  runFirst();
  // `--eval` brings a `module` of its own.
  repl.createContext();
  repl.displayPrompt();
  if (repl.terminal) persistence.persistHistory(repl, env.NODE_REPL_HISTORY, '.devir_history');
}

// Starts the diagnostics that the command line asks for.

import * as native from 'native:diagnostics';
import * as resolver from 'native:resolver';
import * as runtime from 'native:runtime';
import { flagValue, isFlagOn } from '../flags.js';
import { watchers } from '../loop/tasks.js';
import { setTimeout } from '../loop/timers.js';
import { addWatcher } from '../loop/watch_tasks.js';
import { atExit, reallyExit, ruleOutSuccess } from '../process/exit.js';
import { process } from '../process/object.js';
import defer * as alive from './alive.js';
import { originWatcher } from './origins.js';

const DEFAULT_BLOCKED_MS = 100;
const BAD_OPTION = 9;
const TRACE_FLAG = /^--trace[-_]loop$/;

/** @param {string} problem */
function refuse(problem) {
  runtime.printError(`devir: ${problem}\n`);
  return reallyExit(BAD_OPTION);
}

/**
 * Undefined if the flag has no value.
 * @param {string} flag
 * @param {string} unit
 */
function positiveValue(flag, unit) {
  const text = flagValue(flag);
  if (!text) return undefined;
  const value = Number(text);
  if (value > 0 && Number.isFinite(value)) return value;
  return refuse(`${flag} takes a positive number of ${unit}, not "${text}"`);
}

function writeTrace() {
  try {
    native.writeTrace();
  } catch (error) {
    runtime.printError(`devir: cannot write the trace: ${/** @type {Error} */ (error).message}\n`);
    ruleOutSuccess();
  }
}

/** A child that inherited the flag would write over this process's file. */
function hideTraceFlag() {
  process.execArgv = process.execArgv.filter(
    (/** @type {string} */ word, /** @type {number} */ index, /** @type {string[]} */ words) =>
      !/^--trace[-_]loop(=|$)/.test(word) && !TRACE_FLAG.test(words[index - 1]),
  );
}

/**
 * In `devir --trace-loop app.js` the program stands where the trace's name belongs, and would be
 * written over.
 * @param {string} file
 */
function checkTraceName(file) {
  const isApart = process.execArgv.some((/** @type {string} */ word) => TRACE_FLAG.test(word));
  if (!isApart || /\.(html|json)$/.test(file)) return;
  refuse(`--trace-loop needs a name for the trace, as in --trace-loop=trace.html ${file}`);
}

function keepCatchingSignals() {
  /** @param {unknown} event */
  const onChange = (event) => (event === 'SIGINT' || event === 'SIGTERM') && native.catchSignals();
  process.on('newListener', onChange).on('removeListener', onChange);
}

/**
 * In a chain of ticks V8 may take every interrupt in the loop's own code. While the next tick is
 * scheduled, the program is certain to be on the stack.
 */
function offerStackOfTicks() {
  const ignore = () => {};
  watchers.push({
    onSchedule: native.offerStack,
    onBegin: ignore,
    onEnd: ignore,
    onRetire: ignore,
  });
}

export function startDiagnostics() {
  const traceFile = flagValue('--trace-loop');
  if (traceFile !== undefined) checkTraceName(traceFile);
  const explainsLife = flagValue('--why-alive') !== undefined;
  const seconds = positiveValue('--why-alive', 'seconds');
  const blockedLimit = positiveValue('--warn-blocked', 'milliseconds') ?? DEFAULT_BLOCKED_MS;
  try {
    native.start(
      traceFile === undefined ? undefined : resolver.absolutePath(traceFile),
      flagValue('--warn-blocked') === undefined ? undefined : blockedLimit,
      explainsLife,
      isFlagOn('--virtual-time'),
    );
  } catch (error) {
    refuse(`cannot write the trace: ${/** @type {Error} */ (error).message}`);
  }

  if (flagValue('--warn-blocked') !== undefined) offerStackOfTicks();
  if (seconds !== undefined) setTimeout(() => alive.reportAlive(), seconds * 1000).unref();
  if (traceFile !== undefined) {
    hideTraceFlag();
    atExit(writeTrace);
  }
  if (traceFile !== undefined || explainsLife) {
    keepCatchingSignals();
    addWatcher(originWatcher);
  }
}

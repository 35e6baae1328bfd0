// How a program ends.

import * as native from 'native:runtime';
import { validateInteger } from '../validators.js';
import { process } from './object.js';

/** @type {number | undefined} */
let exitCode;
let mustFail = false;

/** @type {(() => void)[]} */
const cleanUps = [];

/** @type {(() => void) | undefined} */
let lastCheck;

/**
 * Registers what must happen however the program ends, after its 'exit' listeners: flushing
 * output, restoring the terminal. The last one registered runs first.
 * @param {() => void} cleanUp
 */
export function atExit(cleanUp) {
  cleanUps.push(cleanUp);
}

/**
 * Sets what runs when the loop has ended by itself, before the 'exit' listeners. Returns a
 * function that withdraws it.
 * @param {() => void} check
 */
export function setLastCheck(check) {
  lastCheck = check;
  return () => {
    if (lastCheck === check) lastCheck = undefined;
  };
}

/** Turns what would have been a successful end into exit code 1. */
export function ruleOutSuccess() {
  mustFail = true;
}

/**
 * Ends the instance without telling the program.
 * @param {number} code
 * @returns {never}
 */
export function reallyExit(code) {
  while (cleanUps.length > 0) cleanUps.pop()?.();
  native.stop(code | 0 || Number(mustFail));
  // V8 acts on the request to stop at the next turn of a loop.
  for (;;);
}

/** Emits 'exit', the first time only. */
export function announceExit() {
  if (process._exiting) return;
  process._exiting = true;
  process.emit('exit', exitCode ?? 0);
}

/** @param {number | string | null} [code] */
function exit(code) {
  lastCheck = undefined;
  if (code !== undefined) process.exitCode = code;
  announceExit();
  process.reallyExit(exitCode ?? 0);
}

export function onLoopIdle() {
  process.emit('beforeExit', exitCode ?? 0);
}

export function onLoopEnd() {
  lastCheck?.();
  announceExit();
  native.runMicrotasks();
  reallyExit(exitCode ?? 0);
}

/** The end of a host's `run`, after which the instance lives on. Returns the exit code. */
export function finishRun() {
  lastCheck?.();
  announceExit();
  process._exiting = false;
  return exitCode || Number(mustFail);
}

export function defineExitMembers() {
  Object.assign(process, { _exiting: false, exit, reallyExit });
  Object.defineProperty(process, 'exitCode', {
    enumerable: true,
    get: () => exitCode,
    set(code) {
      if (code === undefined || code === null) {
        exitCode = undefined;
        return;
      }
      const isNumeral = typeof code === 'string' && code !== '' && !Number.isNaN(Number(code));
      const number = isNumeral ? Number(code) : code;
      validateInteger(number, 'code');
      exitCode = number | 0;
    },
  });
}

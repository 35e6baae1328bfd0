import * as native from 'native:signals';
import { codedError, invalidArgType } from '../errors.js';
import { signals } from '../os/constants.js';
import { errnoError } from '../system_errors.js';
import { process } from './object.js';

/**
 * Some signals have two names.
 * @param {number} number
 */
const namesOf = (number) => Object.keys(signals).filter((name) => signals[name] === number);

/** @param {string} name */
export function startListening(name) {
  if (!(name in signals)) return;
  const status = native.watch(signals[name]);
  if (status !== 0) throw errnoError(status, 'uv_signal_start');
}

/** @param {string} name */
export function stopIfUnheard(name) {
  if (!(name in signals)) return;
  const isHeard = namesOf(signals[name]).some((alias) => process.listenerCount(alias) > 0);
  if (!isHeard) native.unwatch(signals[name]);
}

/** @param {number} number */
export function onSignal(number) {
  for (const name of namesOf(number)) process.emit(name, name, number);
}

/** @type {(pid: number, signal: number) => number} */
export const _kill = (pid, signal) => native.send(pid | 0, signal);

/**
 * @param {any} pid A number, or a string that holds one.
 * @param {any} [signal]
 */
export function kill(pid, signal) {
  const isNumeric = pid !== null && Number(pid) === (pid | 0);
  if (!isNumeric) throw invalidArgType('pid', 'number', pid);
  const number = signal === (signal | 0) ? signal : signals[signal || 'SIGTERM'];
  if (number === undefined) {
    throw codedError(TypeError, 'ERR_UNKNOWN_SIGNAL', `Unknown signal: ${signal}`);
  }
  const status = process._kill(pid, number);
  if (status) throw errnoError(status, 'kill');
  return true;
}

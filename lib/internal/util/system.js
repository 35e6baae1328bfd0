// The members of `util` that are about the operating system.

import defer * as dotenv from 'native:dotenv';
import defer * as os from '../../os.js';
import { notImplemented, outOfRange } from '../errors.js';
import { errnoError, errorMessage, errorName, systemErrors } from '../system_errors.js';
import { validateNumber, validateOneOf, validateString } from '../validators.js';

/** A shell reports an end by a signal as this plus the signal's number. */
const SIGNAL_EXIT_BASE = 128;

/** @param {number} errno */
function checked(errno) {
  validateNumber(errno, 'err');
  if (errno >= 0 || !Number.isSafeInteger(errno))
    throw outOfRange('err', 'a negative integer', errno);
  return errno;
}

/** @param {number} errno */
export const getSystemErrorName = (errno) => errorName(checked(errno));

/** @param {number} errno */
export const getSystemErrorMessage = (errno) => errorMessage(checked(errno));

export const getSystemErrorMap = () => new Map(systemErrors);

/** @type {(errno: number, syscall: string, detail?: string) => Error} */
export const _errnoException = (errno, syscall, detail) =>
  errnoError(checked(errno), syscall, detail);

/** @type {(errno: number, syscall: string, address?: string, port?: number, local?: string) => Error} */
export function _exceptionWithHostPort(errno, syscall, address, port, local) {
  const parts = [port ? `${address}:${port}` : address, local && `- Local (${local})`];
  const error = errnoError(checked(errno), syscall, parts.filter(Boolean).join(' '));
  Error.captureStackTrace(error, _exceptionWithHostPort);
  return Object.assign(error, { address }, port && { port });
}

/** @param {string} signalCode */
export function convertProcessSignalToExitCode(signalCode) {
  const { signals } = os.default.constants;
  validateOneOf(signalCode, 'signalCode', Object.keys(signals));
  return SIGNAL_EXIT_BASE + signals[signalCode];
}

/** @param {string} content */
export function parseEnv(content) {
  validateString(content, 'content');
  return dotenv.parse(content);
}

export function setTraceSigInt() {
  throw notImplemented('util.setTraceSigInt()');
}

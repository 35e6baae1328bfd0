import * as native from 'native:runtime';
import defer * as fs from '../../fs.js';
import defer * as output from '../console/global.js';
import { invalidArgType } from '../errors.js';
import { flagValue, flagValues } from '../flags.js';
import { nextTick } from '../loop/ticks.js';
import defer * as util from '../../util.js';
import { validateString } from '../validators.js';
import { process } from './object.js';

/** @typedef {Error & { code?: string, detail?: string }} Warning */

let hasExplainedTracing = false;

/**
 * @param {string | Warning} warning
 * @param {any} [type] A name, the options, or the function to leave out of the stack.
 * @param {any} [code]
 * @param {any} [callee]
 */
export function emitWarning(warning, type, code, callee) {
  let detail;
  if (typeof type === 'object' && type !== null && !Array.isArray(type)) {
    ({ code, detail, ctor: callee } = type);
    type = type.type || 'Warning';
  } else if (typeof type === 'function') {
    [type, code, callee] = ['Warning', undefined, type];
  }
  if (type !== undefined) validateString(type, 'type');
  if (typeof code === 'function') [code, callee] = [undefined, code];
  if (code !== undefined) validateString(code, 'code');

  if (typeof warning === 'string') {
    warning = Object.assign(new Error(warning), { name: type || 'Warning' });
    if (code !== undefined) warning.code = code;
    if (typeof detail === 'string') warning.detail = detail;
    Error.captureStackTrace(warning, callee ?? process.emitWarning);
  } else if (!(warning instanceof Error)) {
    throw invalidArgType('warning', ['Error', 'string'], warning);
  }

  const isDeprecation = warning.name === 'DeprecationWarning';
  if (isDeprecation && process.noDeprecation) return;
  const isFatal = isDeprecation && process.throwDeprecation;
  nextTick(() => {
    if (isFatal) throw warning;
    process.emit('warning', warning);
  });
}

/** @param {Warning} warning */
function isSilenced({ name, code }) {
  if (process.noProcessWarnings || process.env.NODE_NO_WARNINGS === '1') return true;
  if (name === 'DeprecationWarning' && process.noDeprecation) return true;
  return flagValues('--disable-warning').some((disabled) => disabled === name || disabled === code);
}

/** @param {Warning} warning */
function describe(warning) {
  const isDeprecation = warning.name === 'DeprecationWarning';
  const isTraced = process.traceProcessWarnings || (isDeprecation && process.traceDeprecation);
  const { toString: show = Error.prototype.toString } = warning;
  const summary = (typeof show === 'function' ? show : Error.prototype.toString).call(warning);

  let text = `(node:${process.pid}) ${warning.code ? `[${warning.code}] ` : ''}`;
  text += (isTraced && warning.stack) || summary;
  if (typeof warning.detail === 'string') text += `\n${warning.detail}`;
  if (!isTraced && !hasExplainedTracing) {
    hasExplainedTracing = true;
    const program = process.argv0.split('/').at(-1);
    const flag = isDeprecation ? '--trace-deprecation' : '--trace-warnings';
    text += `\n(Use \`${program} ${flag} ...\` to show where the warning was created)`;
  }
  return text;
}

/**
 * What becomes of a warning unless the program removes this listener.
 * @param {unknown} warning
 */
export function printWarning(warning) {
  if (!(warning instanceof Error) || isSilenced(warning)) return;
  const text = describe(warning);
  const file = flagValue('--redirect-warnings') ?? process.env.NODE_REDIRECT_WARNINGS;
  try {
    if (file) return fs.default.appendFileSync(file, `${text}\n`);
  } catch {
    // A warning that the file cannot take goes to stderr.
  }
  output.console.error('%s', text);
}

/** @param {unknown[]} values */
export function _rawDebug(...values) {
  native.printError(`${util.default.format(...values)}\n`);
}

// The methods of a console, over any pair of outputs.

import defer * as channels from '../../diagnostics_channel.js';
import { isLoaded } from '../library.js';
import defer * as clock from '../process/clock.js';
import { process } from '../process/object.js';
import defer * as inspection from '../util/inspect.js';
import { validateArray } from '../validators.js';
import defer * as tables from './table.js';

/**
 * Where a console's normal output or its error output goes.
 * @typedef {object} Output
 * @property {(text: string) => void} write
 * @property {() => any} stream
 * @property {() => Record<string, any> | undefined} options For `inspect`.
 */

const CLEAR_SCREEN = ['\x1b[1;1H', '\x1b[0J'];

/** @param {number} milliseconds */
function formatDuration(milliseconds) {
  if (milliseconds < 1000) return `${Number(milliseconds.toFixed(3))}ms`;
  if (milliseconds < 60_000) return `${(milliseconds / 1000).toFixed(3)}s`;
  const clock = new Date(Math.round(milliseconds)).toISOString();
  const hours = Math.floor(milliseconds / 3_600_000);
  if (hours > 0) return `${hours}${clock.slice(13, -1)} (h:mm:ss.mmm)`;
  return `${Number(clock.slice(14, 16))}${clock.slice(16, -1)} (m:ss.mmm)`;
}

/**
 * Joins the most common arguments, plain text and numbers, without loading `inspect`.
 * @type {(args: unknown[], output: Output) => string}
 */
function formatArguments(args, output) {
  const first = args[0];
  if (typeof first === 'string' && args.length === 1) return first;
  const options = output.options();
  if (options !== undefined) return inspection.formatWithOptions(options, ...args);
  const isPlain =
    !isLoaded('internal/util/inspect') &&
    args.every((value) =>
      typeof value === 'string' ? !value.includes('%') : isPlainScalar(value),
    );
  return isPlain ? args.join(' ') : inspection.format(...args);
}

/** @param {unknown} value */
const isPlainScalar = (value) =>
  typeof value === 'boolean' || (typeof value === 'number' && !Object.is(value, -0));

/** @type {Record<string, any> | undefined} */
let channelsByMethod;

/** @type {(method: string, args: unknown[]) => void} */
function publish(method, args) {
  if (channelsByMethod === undefined && !isLoaded('diagnostics_channel')) return;
  channelsByMethod ??= {};
  channelsByMethod[method] ??= channels.default.channel(`console.${method}`);
  if (channelsByMethod[method].hasSubscribers) channelsByMethod[method].publish(args);
}

/**
 * Makes the methods. They need no `this`, and reach one another through `self`, so that replacing
 * one, as programs do with `log`, affects those that build on it.
 * @param {any} self
 * @param {Output} out
 * @param {Output} err
 * @param {number} [groupWidth]
 */
export function createMethods(self, out, err, groupWidth = 2) {
  let indent = '';
  /** @type {Map<string, number>} */
  const counts = new Map();
  /** @type {Map<string, number>} */
  const timers = new Map();
  Object.defineProperty(self, '_times', { value: timers, writable: true, configurable: true });

  /** @type {(output: Output, text: string) => void} */
  function print(output, text) {
    output.write(
      indent === '' ? `${text}\n` : `${indent}${text.replaceAll('\n', `\n${indent}`)}\n`,
    );
  }

  /** @type {(method: string, output: Output, args: unknown[]) => void} */
  function report(method, output, args) {
    publish(method, args);
    print(output, formatArguments(args, output));
  }

  /** @type {(label: string, method: string, data: unknown[]) => void} */
  function reportTimer(label, method, data) {
    const start = timers.get(label);
    if (start === undefined) {
      process.emitWarning(`No such label '${label}' for console.${method}()`);
      return;
    }
    const elapsed = clock.now() - start;
    self.log('%s: %s', label, formatDuration(elapsed), ...data);
  }

  /** @param {unknown[]} args */
  function openGroup(args) {
    if (args.length > 0) self.log(...args);
    indent += ' '.repeat(groupWidth);
  }

  /** @param {any} value */
  function showCell(value) {
    const isWide =
      Object(value) === value && !Array.isArray(value) && Object.keys(value).length > 2;
    const options = { depth: isWide ? -1 : 0, maxArrayLength: 3, breakLength: Infinity };
    return inspection.inspect(value, { ...options, ...out.options() });
  }

  /** @type {Record<string, (...args: any[]) => void>} */
  const methods = {
    log: (...args) => report('log', out, args),
    info: (...args) => report('info', out, args),
    debug: (...args) => report('debug', out, args),
    warn: (...args) => report('warn', err, args),
    error: (...args) => report('error', err, args),
    dir(value, options) {
      print(out, inspection.inspect(value, { customInspect: false, ...out.options(), ...options }));
    },
    time(label = 'default') {
      const name = `${label}`;
      if (timers.has(name))
        process.emitWarning(`Label '${name}' already exists for console.time()`);
      else timers.set(name, clock.now());
    },
    timeEnd(label = 'default') {
      reportTimer(`${label}`, 'timeEnd', []);
      timers.delete(`${label}`);
    },
    timeLog: (label = 'default', ...data) => reportTimer(`${label}`, 'timeLog', data),
    trace(...args) {
      const trace = { name: 'Trace', message: formatArguments(args, err), stack: '' };
      Error.captureStackTrace(trace, methods.trace);
      self.error(trace.stack);
    },
    assert(condition, ...args) {
      if (condition) return;
      if (typeof args[0] === 'string') self.warn(`Assertion failed: ${args[0]}`, ...args.slice(1));
      else self.warn('Assertion failed', ...args);
    },
    clear() {
      if (out.stream().isTTY && process.env.TERM !== 'dumb') CLEAR_SCREEN.forEach(out.write);
    },
    count(label = 'default') {
      const name = `${label}`;
      counts.set(name, (counts.get(name) ?? 0) + 1);
      self.log(`${name}: ${counts.get(name)}`);
    },
    countReset(label = 'default') {
      if (!counts.delete(`${label}`)) process.emitWarning(`Count for '${label}' does not exist`);
    },
    group: (...args) => openGroup(args),
    groupEnd() {
      indent = indent.slice(groupWidth);
    },
    table(data, properties) {
      if (properties !== undefined) validateArray(properties, 'properties');
      const isTabular = typeof data === 'object' && data !== null;
      self.log(isTabular ? tables.renderTable(data, properties, showCell) : data);
    },
    dirxml: (...args) => report('log', out, args),
    groupCollapsed: (...args) => openGroup(args),
  };
  return methods;
}

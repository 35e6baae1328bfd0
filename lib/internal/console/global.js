// The global console. It makes no stream until the program asks for one.

import * as native from 'native:runtime';
import { defineLazyProperty } from '../lazy_property.js';
import { process } from '../process/object.js';
import { hasStream, writeOutput } from '../process/stdio.js';
import defer * as colorSupport from '../util/color_support.js';
import { validateString } from '../validators.js';
import defer * as consoleClass from './console_class.js';
import { createMethods } from './methods.js';
import { kIsConsole, writeTo } from './stream_output.js';

const COLORED = { colors: true };

/** @type {any} As the standard asks, its prototype is an empty object. */
export const console = Object.create({});

/**
 * Also defines `_stdout` or `_stderr`, through which programs redirect the console.
 * @type {(fd: 1 | 2, name: string) => import('./methods.js').Output}
 */
function standardOutput(fd, name) {
  /** @type {any} */
  let replacement;
  /** @type {boolean | undefined} */
  let mayHaveColors;
  const stream = () => replacement ?? process[name];
  Object.defineProperty(console, `_${name}`, {
    configurable: true,
    get: stream,
    set(value) {
      replacement = value;
    },
  });
  return {
    stream,
    write: (text) =>
      replacement ? writeTo(replacement, text, console._ignoreErrors) : writeOutput(fd, text),
    options() {
      mayHaveColors ??= native.isTerminal(fd) || process.env.FORCE_COLOR !== undefined;
      if (!mayHaveColors && !replacement && !(hasStream(fd) && stream().isTTY)) return undefined;
      return colorSupport.shouldColor(stream()) ? COLORED : undefined;
    },
  };
}

const out = standardOutput(1, 'stdout');
const err = standardOutput(2, 'stderr');
Object.assign(console, createMethods(console, out, err));
defineLazyProperty(console, 'Console', () => consoleClass.Console);

// These speak to an attached debugger, and do nothing without one.
Object.assign(console, {
  profile() {},
  profileEnd() {},
  timeStamp() {},
  context() {
    const context = {};
    return Object.assign(context, createMethods(context, out, err));
  },
  /** @param {string} name */
  createTask(name) {
    validateString(name, 'name');
    return { run: (/** @type {() => unknown} */ work) => work() };
  },
});

Object.defineProperties(console, {
  _ignoreErrors: { value: true, writable: true, configurable: true },
  [kIsConsole]: { value: true },
  [Symbol.toStringTag]: { value: 'console', configurable: true },
});

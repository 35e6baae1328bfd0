// The part of an error that comes before its properties: its name, its message and its stack.

import * as native from 'native:types';
import { process } from '../../process/object.js';
import { newLine } from './layout.js';
import { title } from './naming.js';

/** @typedef {import('./printer.js').Printer} Printer */

const FIRST_FRAME = '\n    at';
const BUILT_IN_FRAME = /^ {4}at (?:[^/\\(]+ \(|)node:.+:\d+:\d+\)?$/;
const PACKAGE_NAME = /(?<=[/\\]node_modules[/\\])(?:@[^/\\]+[/\\])?[^/\\]+(?=[/\\])/g;
const SHORTEST_SHARED_RUN = 4;
const SHORTEST_REPEATED_STACK = 11;

/** @param {unknown} value @returns {value is Error} */
export const isError = (value) => native.isNativeError(value) || value instanceof Error;

/**
 * A property of an error, or undefined if its getter throws.
 * @type {(error: any, key: string) => any}
 */
function peek(error, key) {
  try {
    return error[key];
  } catch {
    return undefined;
  }
}

/** @param {Error} error */
function heading(error) {
  try {
    return Error.prototype.toString.call(error);
  } catch {
    return Object.prototype.toString.call(error);
  }
}

/** @type {(printer: Printer, error: Error) => string} */
function stackOf(printer, error) {
  const stack = peek(error, 'stack');
  if (!stack) return heading(error);
  if (typeof stack === 'string') return stack;
  printer.ancestors.push(error);
  printer.indent += 4;
  const shown = printer.show(stack, 0);
  printer.indent -= 4;
  printer.ancestors.pop();
  return `${heading(error)}\n    ${shown}`;
}

/**
 * Puts the name of a subclass in the heading, where V8 has only written that of its parent.
 * @type {(stack: string, errorName: unknown, name: string | null, tag: string) => string}
 */
function withClassName(stack, errorName, name, tag) {
  let written = typeof errorName === 'string' ? errorName : 'Error';
  if (name === null) {
    const match = /^(?:[A-Z][\w ()[\]-]+(?=:|\n {4}at)|[\w-]*Error$)/.exec(stack);
    written = match?.[0] ?? '';
  } else if (!written.endsWith('Error') || !stack.startsWith(written)) {
    return stack;
  } else if (!['', ':', '\n'].includes(stack.charAt(written.length))) {
    return stack;
  }
  const actual = title(name, tag, written || 'Error');
  if (actual.includes(written)) return actual + stack.slice(written.length);
  return `${actual} [${written}]${stack.slice(written.length)}`;
}

/**
 * The first long run of `frames` that `others` has too.
 * @type {(frames: string[], others: string[]) => { start: number, length: number } | undefined}
 */
function sharedRun(frames, others) {
  for (let start = 0; start + SHORTEST_SHARED_RUN <= frames.length; start++) {
    const offset = others.indexOf(frames[start]);
    if (offset < 0) continue;
    let length = 1;
    while (start + length < frames.length && frames[start + length] === others[offset + length]) {
      length++;
    }
    if (length >= SHORTEST_SHARED_RUN) return { start, length };
  }
  return undefined;
}

/** @type {(printer: Printer, frames: string[], cause: unknown) => void} */
function elideCauseFrames(printer, frames, cause) {
  const stack = isError(cause) ? peek(cause, 'stack') : undefined;
  if (typeof stack !== 'string' || !stack.includes(FIRST_FRAME)) return;
  const run = sharedRun(frames, stack.slice(stack.indexOf(FIRST_FRAME) + 1).split('\n'));
  if (run === undefined) return;
  const note = `    ... ${run.length - 2} lines matching cause stack trace ...`;
  frames.splice(run.start + 1, run.length - 2, printer.stylize(note, 'undefined'));
}

/**
 * Folds the rounds of a recursion into the first.
 * @type {(printer: Printer, frames: string[]) => string[]}
 */
function foldRepeats(printer, frames) {
  if (frames.length < SHORTEST_REPEATED_STACK) return frames;
  const folded = [];
  for (let start = 0; start < frames.length; ) {
    const period = frames.indexOf(frames[start], start + 1) - start;
    let length = 0;
    while (period > 0 && frames[start + length] === frames[start + period + length]) length++;
    const rounds = period > 0 ? Math.floor(length / period) : 0;
    if (rounds * period < 3) {
      folded.push(frames[start++]);
      continue;
    }
    const what = rounds > 1 ? `${period} lines ${rounds} times...` : 'lines ...';
    const note = `    ... collapsed ${rounds * period} duplicate lines matching above ${what}`;
    folded.push(...frames.slice(start, start + period), printer.stylize(note, 'undefined'));
    start += (rounds + 1) * period;
  }
  return folded;
}

function workingDirectory() {
  try {
    return process.cwd();
  } catch {
    return undefined;
  }
}

/**
 * Dims what says little, built-in code and the working directory, and underlines packages.
 * @type {(printer: Printer, frame: string, directory?: string) => string}
 */
function colorFrame(printer, frame, directory) {
  /** @param {string} text */
  const dim = (text) => printer.stylize(text, 'undefined');
  if (BUILT_IN_FRAME.test(frame)) return dim(frame);
  const line = frame.replace(PACKAGE_NAME, (name) => printer.stylize(name, 'module'));
  if (directory === undefined) return line;

  const prefix = [`file://${encodeURI(directory)}/`, `${directory}/`].find((form) =>
    line.includes(form),
  );
  if (prefix === undefined) return line;
  const start = line.indexOf(prefix);
  const rest = line.slice(start + prefix.length);
  if (line[start - 1] !== '(' || !rest.endsWith(')'))
    return line.slice(0, start) + dim(prefix) + rest;
  return line.slice(0, start - 1) + dim(`(${prefix}`) + rest.slice(0, -1) + dim(')');
}

/**
 * Describes `error`, and edits `keys` to list what the description leaves out.
 * @type {(printer: Printer, error: Error, name: string | null, tag: string, keys: PropertyKey[]) => string}
 */
export function errorText(printer, error, name, tag, keys) {
  let stack = stackOf(printer, error);
  for (const key of printer.showHidden ? [] : ['name', 'message', 'stack']) {
    if (!keys.includes(key)) continue;
    const text = peek(error, key);
    if (typeof text !== 'string' || stack.includes(text)) keys.splice(keys.indexOf(key), 1);
  }
  if (Object.hasOwn(error, 'cause') && !keys.includes('cause')) keys.push('cause');
  const hasErrors = Object.hasOwn(error, 'errors') && Array.isArray(peek(error, 'errors'));
  if (hasErrors && !keys.includes('errors')) keys.push('errors');

  stack = withClassName(stack, peek(error, 'name'), name, tag);
  const message = peek(error, 'message');
  const messageStart = typeof message === 'string' ? stack.indexOf(message) : -1;
  const framesStart = stack.indexOf(
    FIRST_FRAME,
    messageStart > 0 ? messageStart + message.length : 0,
  );
  if (framesStart < 0) {
    stack = `[${stack}]`;
  } else {
    let frames = stack.slice(framesStart + 1).split('\n');
    elideCauseFrames(printer, frames, peek(error, 'cause'));
    frames = foldRepeats(printer, frames);
    if (printer.colors) {
      const directory = workingDirectory();
      frames = frames.map((frame) => colorFrame(printer, frame, directory));
    }
    stack = `${stack.slice(0, framesStart)}\n${frames.join('\n')}`;
  }
  return printer.indent === 0 ? stack : stack.replaceAll('\n', newLine(printer.indent));
}

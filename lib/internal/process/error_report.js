// Prints the error that ends a program.

import * as native from 'native:runtime';
import { isFlagOn } from '../flags.js';
import defer * as missing from '../main/missing_module.js';
import defer * as inspection from '../util/inspect.js';
import { process } from './object.js';

/** @typedef {import('native:runtime').SourcePosition} SourcePosition */

/** Of a longer line, as in minified code, only the part around the caret is shown. */
const WIDEST_EXCERPT = 160;
const STDERR = 2;

/** @type {WeakMap<object, SourcePosition>} */
const knownPositions = new WeakMap();

/** @type {(position: SourcePosition) => SourcePosition} */
let toOriginal = (position) => position;

/** @param {typeof toOriginal} mapper Lets source maps pick the line that a report shows. */
export function setPositionMapper(mapper) {
  toOriginal = mapper;
}

/**
 * Keeps where a syntax error points, which V8 forgets once the error is thrown again.
 * @param {object} error
 * @param {SourcePosition} position
 */
export function rememberPosition(error, position) {
  knownPositions.set(error, position);
}

/** @param {any} error */
export function positionOf(error) {
  return knownPositions.get(error) ?? native.errorPosition(error);
}

/**
 * The file, the line and a caret under the place.
 * @param {SourcePosition} position
 * @param {(text: string) => string} [highlight]
 */
export function excerpt({ file, line, sourceLine, startColumn, endColumn }, highlight = String) {
  const isLong = sourceLine.length > WIDEST_EXCERPT;
  const from = isLong ? Math.max(0, startColumn - WIDEST_EXCERPT / 2) : 0;
  const text = sourceLine.slice(from, from + WIDEST_EXCERPT);
  const indent = text.slice(0, startColumn - from).replace(/[^\t]/g, ' ');
  const width = Math.max(1, Math.min(endColumn - startColumn, text.length - indent.length));
  return `${file}:${line}\n${text}\n${indent}${highlight('^'.repeat(width))}\n`;
}

function usesColors() {
  return native.isTerminal(STDERR) && process.stderr.hasColors();
}

/**
 * @param {any} error
 * @param {boolean} colors
 */
function describe(error, colors) {
  if (Object(error) !== error) return String(error);
  try {
    return inspection.inspect(error, { colors, customInspect: false, depth: 5 });
  } catch {
    return typeof error.stack === 'string' ? error.stack : Object.prototype.toString.call(error);
  }
}

/**
 * @param {any} error
 * @param {SourcePosition} [thrownAt]
 */
export function printUncaught(error, thrownAt) {
  const colors = usesColors();
  /** @param {string} text */
  const highlight = (text) => (colors ? `\x1b[1;31m${text}\x1b[0m` : text);

  // A line of devir's own would not help the reader.
  const position = [knownPositions.get(error), thrownAt, native.errorPosition(error)].find(
    (candidate) => candidate && !String(candidate.file).startsWith('node:'),
  );
  // Only now, since V8 forgets where an error was made once its stack has been read.
  const description = describe(error, colors);
  const isShown = position && description.startsWith(`${position.file}:${position.line}\n`);
  const heading = position && !isShown ? `${excerpt(toOriginal(position), highlight)}\n` : '';
  native.printError(`${heading}${description}\n`);
  if (thrownAt && isFlagOn('--trace-uncaught')) {
    native.printError(
      `Thrown at:\n    at ${thrownAt.file}:${thrownAt.line}:${thrownAt.startColumn + 1}\n`,
    );
  }
  const advice = /MODULE_NOT_FOUND'/.test(description) && missing.adviceFor(error);
  if (advice) native.printError(`\n${advice}\n`);
}

// Logging that the NODE_DEBUG variable turns on, section by section.

import { process } from '../process/object.js';
import defer * as stdio from '../process/stdio.js';
import defer * as colorSupport from './color_support.js';
import defer * as inspection from './inspect.js';

const STDERR = 2;

/** @param {string} section */
function isSelected(section) {
  const selection = process.env.NODE_DEBUG;
  if (!selection) return false;
  const pattern = selection
    .replace(/[^\w*,]/g, '\\$&')
    .replaceAll('*', '.*')
    .replaceAll(',', '|');
  return new RegExp(`^(?:${pattern})$`, 'i').test(section);
}

/** @type {(section: string, args: unknown[]) => void} */
function write(section, args) {
  const colors = colorSupport.shouldColor(process.stderr);
  const pid = inspection.inspect(process.pid, { colors });
  const text = inspection.formatWithOptions({ colors }, ...args);
  stdio.writeOutput(STDERR, `${section.toUpperCase()} ${pid}: ${text}\n`);
}

/**
 * @param {string} section
 * @param {(log: (...args: unknown[]) => void) => void} [onFirstUse]
 */
export function debuglog(section, onFirstUse) {
  /** @type {boolean | undefined} */
  let isEnabled;
  let isUsed = false;
  const enabled = () => (isEnabled ??= isSelected(section));

  /** @param {unknown[]} args */
  function logger(...args) {
    if (!isUsed) {
      isUsed = true;
      if (typeof onFirstUse === 'function') onFirstUse(logger);
    }
    if (enabled()) write(section, args);
  }
  return Object.defineProperty(logger, 'enabled', {
    get: enabled,
    configurable: true,
    enumerable: true,
  });
}

import { invalidArgType, invalidArgValue } from '../errors.js';
import { process } from '../process/object.js';
import { validateBoolean, validateObject, validateOneOf, validateString } from '../validators.js';
import { shouldColor } from './color_support.js';
import { colors } from './inspect/styles.js';

const HEX_COLOR = /^#(?:[\da-f]{3}){1,2}$/i;
const DEFAULT_FOREGROUND = 39;
const NORMAL_INTENSITY = 22;

/** @param {unknown} format @returns {[open: number | string, close: number]} */
function codesOf(format) {
  if (typeof format === 'string' && format.startsWith('#')) {
    if (!HEX_COLOR.test(format))
      throw invalidArgValue('format', format, 'must be a valid hex color (#RGB or #RRGGBB)');
    const digits = format.length === 4 ? format.replace(/\w/g, '$&$&') : format;
    const channels = [1, 3, 5].map((start) => Number.parseInt(digits.slice(start, start + 2), 16));
    return [`38;2;${channels.join(';')}`, DEFAULT_FOREGROUND];
  }
  const codes = typeof format === 'string' ? colors[format] : undefined;
  if (codes === undefined) validateOneOf(format, 'format', Object.getOwnPropertyNames(colors));
  return /** @type {[number, number]} */ (codes);
}

/**
 * Turns a style on again wherever a nested one would end it early.
 * @type {(text: string, open: string, close: string, keepsClose: boolean) => string}
 */
function reopen(text, open, close, keepsClose) {
  if (!text.includes(close)) return text;
  const ending = text.endsWith(close) ? close : '';
  return (
    text.slice(0, text.length - ending.length).replaceAll(close, keepsClose ? close + open : open) +
    ending
  );
}

/**
 * @param {string | string[]} format
 * @param {string} text
 * @param {{ validateStream?: boolean, stream?: any }} [options]
 */
export function styleText(format, text, options = {}) {
  validateString(text, 'text');
  validateObject(options, 'options');
  const { validateStream = true } = options;
  validateBoolean(validateStream, 'options.validateStream');
  const styles = (Array.isArray(format) ? format : [format])
    .filter((each) => each !== 'none')
    .map(codesOf);
  if (validateStream) {
    const { stream = process.stdout } = options;
    if (
      ['write', 'pipe', 'getReader', 'getWriter'].every(
        (method) => typeof stream?.[method] !== 'function',
      )
    ) {
      throw invalidArgType('stream', ['ReadableStream', 'WritableStream', 'Stream'], stream);
    }
    if (!shouldColor(stream)) return text;
  }

  let [start, body, end] = ['', text, ''];
  for (const [openCode, closeCode] of styles) {
    const [open, close] = [`\x1b[${openCode}m`, `\x1b[${closeCode}m`];
    start += open;
    body = reopen(body, open, close, closeCode === NORMAL_INTENSITY);
    end = close + end;
  }
  return start + body + end;
}

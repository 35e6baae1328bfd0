// Text as a terminal shows it.

import defer * as native from 'native:text_width';
import { validateString } from '../validators.js';

const NOT_PLAIN_ASCII = /[^\x20-\x7e]/;
const SYSTEM_COMMAND = /(?:\x1b\]|\x9d)[^\x07\x1b\x9c]*(?:\x07|\x1b\\|\x9c)/;
const CONTROL_SEQUENCE = /(?:\x1b\[|\x9b)[0-?]*[ -/]*[@-~]/;
const SHORT_ESCAPE = /\x1b[ -/]*[0-Z`-~]/;
const ESCAPES = new RegExp(
  [SYSTEM_COMMAND, CONTROL_SEQUENCE, SHORT_ESCAPE].map((part) => part.source).join('|'),
  'g',
);

/** @param {string} text */
export function stripVTControlCharacters(text) {
  validateString(text, 'str');
  return text.replace(ESCAPES, '');
}

/**
 * The columns that `text` takes. Escape sequences take none.
 * @param {string} text
 */
export function textWidth(text) {
  if (!NOT_PLAIN_ASCII.test(text)) return text.length;
  return native.textWidth(text.replace(ESCAPES, '').normalize());
}

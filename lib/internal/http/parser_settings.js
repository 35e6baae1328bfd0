// How much the parser takes and how strict it is.

import { invalidArgValue } from '../errors.js';
import { flagValue, isFlagOn } from '../flags.js';
import { process } from '../process/object.js';
import { validateBoolean, validateInteger, validateOneOf } from '../validators.js';

/**
 * @typedef {object} ParserSettings
 * @property {number} [maxHeaderSize]
 * @property {number | null} [maxHeadersCount]
 * @property {boolean} [insecureHTTPParser]
 * @property {string} [httpValidation]
 */

/** In the order of `Leniency` in src/bindings/http/message_parser.h. */
const VALIDATIONS = ['strict', 'relaxed', 'insecure'];

export const DEFAULT_MAX_HEADER_SIZE = Number(flagValue('--max-http-header-size') ?? 16 * 1024);
const IS_INSECURE_BY_DEFAULT = isFlagOn('--insecure-http-parser');

let hasWarned = false;

/**
 * Checks the options that servers and requests share, and puts them on `target`.
 * @param {Record<string, any>} target
 * @param {Record<string, any>} options
 */
export function takeParserSettings(target, options) {
  const { maxHeaderSize, insecureHTTPParser, httpValidation, joinDuplicateHeaders } = options;
  if (maxHeaderSize !== undefined) validateInteger(maxHeaderSize, 'maxHeaderSize', 0);
  if (insecureHTTPParser !== undefined)
    validateBoolean(insecureHTTPParser, 'options.insecureHTTPParser');
  if (joinDuplicateHeaders !== undefined)
    validateBoolean(joinDuplicateHeaders, 'options.joinDuplicateHeaders');
  if (httpValidation !== undefined) {
    validateOneOf(httpValidation, 'options.httpValidation', VALIDATIONS);
    if (insecureHTTPParser !== undefined) {
      const reason = 'cannot be used together with options.insecureHTTPParser';
      throw invalidArgValue('options.httpValidation', httpValidation, reason);
    }
  }
  target.maxHeaderSize = maxHeaderSize;
  target.insecureHTTPParser = insecureHTTPParser;
  target.httpValidation = httpValidation;
  target.joinDuplicateHeaders = joinDuplicateHeaders;
}

/**
 * Zero is strict.
 * @param {ParserSettings} settings
 */
export function leniencyOf({ httpValidation, insecureHTTPParser }) {
  if (httpValidation !== undefined) return Math.max(VALIDATIONS.indexOf(httpValidation), 0);
  if (insecureHTTPParser === undefined && IS_INSECURE_BY_DEFAULT && !hasWarned) {
    hasWarned = true;
    process.emitWarning('Using insecure HTTP parsing');
  }
  return (insecureHTTPParser ?? IS_INSECURE_BY_DEFAULT) ? VALIDATIONS.indexOf('insecure') : 0;
}

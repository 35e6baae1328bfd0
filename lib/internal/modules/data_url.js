import querystring from '../../querystring.js';
import { Buffer } from '../buffer/globals.js';
import { codedError } from '../errors.js';
import { isFlagOn } from '../flags.js';

const DATA_URL = /^data:([^/]+\/[^;,]+)[^,]*?(;base64)?,([^#]*)/;

/** @param {string} type */
function formatOfType(type) {
  if (/^(text|application)\/javascript$/i.test(type.trim())) return 'module';
  if (type === 'text/plain' && isFlagOn('--experimental-import-text')) return 'text';
  return { 'application/json': 'json', 'application/wasm': 'wasm' }[type];
}

/**
 * @param {string} url
 * @param {string | null | undefined} givenFormat
 */
export function loadDataUrl(url, givenFormat) {
  const parts = DATA_URL.exec(url);
  if (parts === null) throw codedError(TypeError, 'ERR_INVALID_URL', 'Invalid URL', { input: url });
  const [, type, isBase64, body] = parts;
  const format = givenFormat ?? formatOfType(type);
  if (format === undefined) {
    const message = `Unknown module format: ${type} for URL ${url}`;
    throw codedError(RangeError, 'ERR_UNKNOWN_MODULE_FORMAT', message);
  }
  return { format, source: Buffer.from(querystring.unescape(body), isBase64 ? 'base64' : 'utf8') };
}
